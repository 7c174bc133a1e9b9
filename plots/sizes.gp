# Speed against size, for every chapter that multiplies bytes. Each GPU has a panel.
load 'plots/common.gp'
eval canvas(gpus == 1 ? 1300 : 1900, 950)
set multiplot layout 1, gpus title 'Speed against size, on bytes: '.spread_note
set logscale xy
set xlabel "M = N = K, log scale\n "
set ylabel tops_label.', log scale'
set xrange [100:10000]
set yrange [0.03:4000]
set xtics (128, 256, 512, 1024, 2048, 4096, 8192)
set key below maxrows 3
do for [gpu = 1:gpus] {
  set title gpu_name[gpu]
  places = run_on(gpu)
  last = int(word(places, words(places)))
  plot for [n = 1:words(places)] i = int(word(places, n)), series(gpu, 'cubes', word(chapters, i), 'default') using 3:4:5:6 \
         with yerrorlines linewidth (i > words(palette) ? 2.6 : 1) pointtype point_of(i) pointsize 1.3 linecolor rgb colour_of(i) title word(chapters, i), \
       series(gpu, 'cubes', word(chapters, last), 'default') using 3:7 \
         with lines dashtype 2 linewidth 1.5 linecolor rgb ink title 'cuBLASLt'
}
unset multiplot
