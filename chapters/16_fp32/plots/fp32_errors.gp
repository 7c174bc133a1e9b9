# The error of D against K, under its bound.
# results: errors
load 'plots/errors.gp'
do for [gpu = 1:gpus] {
  set title gpu_name[gpu]
  plot curve(gpu, '16') using 1:3 with linespoints dashtype 2 pointtype 4 linecolor rgb red title 'the most that the bound allows', \
       curve(gpu, '16') @solid blue title '16_fp32'
}
unset multiplot
