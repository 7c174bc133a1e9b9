# Speed at every multiple of 97, where few rows are aligned.
# results: dense
step = 97
load 'plots/dense.gp'
library(n, gpu) = every(n, gpu, '15_full_gemm', 'default')
do for [gpu = 1:gpus] {
  set title gpu_name[gpu]
  plot library(96, gpu) using 3:4 with lines linecolor rgb grey title 'multiples of 96', \
       library(step, gpu) @ours title '15_full_gemm', \
       library(step, gpu) using 3:7 with points pointtype 5 pointsize 1.4 linecolor rgb red title 'cuBLASLt', \
       library(step, gpu) using 3:(valid(7) ? NaN : 0) with points pointtype 2 pointsize 1.2 linecolor rgb red title 'it refuses'
}
unset multiplot
