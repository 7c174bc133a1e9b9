# Speed against arithmetic intensity, for 4096 x 4096 x K, under the GPU's measured peaks.
load 'plots/common.gp'
eval canvas(gpus == 1 ? 1300 : 1900, 950)
set multiplot layout 1, gpus title 'Roofline, 4096 × 4096 × K for K from 16 to 4096: '.spread_note
set logscale xy
set xlabel "arithmetic intensity (operations per byte of A, B and D), log scale\n "
set ylabel tops_label.', log scale'
set xrange [5:6000]
set yrange [0.1:4000]
set samples 400
set key below maxrows 3
do for [gpu = 1:gpus] {
  set title gpu_name[gpu]
  places = run_on(gpu)
  last = int(word(places, words(places)))
  memory = peak(gpu, 'copy_tb_per_s')
  roof(j) = peak(gpu, word('mad dp4a mma wgmma', j).'_tops')
  array roofs[4]
  set label 1 sprintf('memory, %.2f TB/s', memory) at 60, 60 * memory right offset -1.5, 0.4
  do for [j = 1:4] {
    roofs[j] = roof(j)
    unset label (1 + j)
    if (roofs[j] > 0) { set label (1 + j) word('mad dp4a mma.sync wgmma', j).', '.figure(roofs[j]) at 5800, roofs[j] right offset 0, j == 3 ? -0.6 : 0.6 }
  }
  plot memory * x linecolor rgb ink notitle, \
       for [j = 1:4] (roofs[j] > 0 && memory * x >= roofs[j] ? roofs[j] : NaN) linecolor rgb ink notitle, \
       for [n = 1:words(places)] i = int(word(places, n)), series(gpu, 'depths', word(chapters, i), 'default') using 8:4:5:6 \
         with yerrorlines linewidth (i > words(palette) ? 2.6 : 1) pointtype point_of(i) pointsize 1.3 linecolor rgb colour_of(i) title word(chapters, i), \
       series(gpu, 'depths', word(chapters, last), 'default') using 8:7 \
         with lines dashtype 2 linewidth 1.5 linecolor rgb ink title 'cuBLASLt'
}
unset multiplot
