# Speed at every multiple of 96, where every row is aligned.
# results: dense
step = 96
load 'plots/dense.gp'
library(gpu) = every(step, gpu, '15_full_gemm', 'default')
do for [gpu = 1:gpus] {
  set title gpu_name[gpu]
  plot every(step, gpu, '14_split_k', 'large_tiles') using 3:4 with linespoints pointtype 6 linecolor rgb grey title 'large tiles alone', \
       library(gpu) @ours title 'planned, in the library', \
       library(gpu) using 3:7 with linespoints dashtype 2 pointtype 5 pointsize 0.8 linecolor rgb red title 'cuBLASLt'
}
unset multiplot
