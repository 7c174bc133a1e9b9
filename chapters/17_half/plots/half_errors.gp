# The error of D against K, for each type of operand, of accumulator and of output.
# results: errors
load 'plots/errors.gp'
do for [gpu = 1:gpus] {
  set title gpu_name[gpu]
  plot curve(gpu, '17/half2@f32') @solid red title 'bf16, accumulated in bf16', \
       curve(gpu, '17') @solid orange title 'bf16, accumulated in f32, then rounded', \
       curve(gpu, '17@f32') @solid blue title 'bf16, accumulated in f32', \
       curve(gpu, '16') using 1:2 with lines linewidth 2 linecolor rgb grey title 'chapter 16', \
       curve(gpu, '17/half2@f16@f32') @dashed red title 'f16, accumulated in f16', \
       curve(gpu, '17@f16') @dashed orange title 'f16, accumulated in f32, then rounded', \
       curve(gpu, '17@f16@f32') @dashed blue title 'f16, accumulated in f32'
}
unset multiplot
