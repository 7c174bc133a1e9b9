# Speed at every multiple of STEP, from dense.csv. With 96, every row is aligned; with 97, few are.
load 'plots/common.gp'
step = int(system('echo "$STEP"'))
eval canvas(cards == 1 ? 1400 : 1900, 760)
set multiplot layout 1, cards title sprintf('Every multiple of %d: median of 7 rounds', step)
set xlabel "M = N = K\n "
set ylabel tops_label
set xrange [0:5050]
set yrange [0:*]
set xtics 1000
set key below
every(n, card, chapter, variant) = series(card, ''.n, chapter, variant)
library(n, card) = every(n, card, '15_full_gemm', 'default')
ours = 'library(step, card) using 3:4 with linespoints linewidth 2 pointtype 7 linecolor rgb card_colour(card)'
do for [card = 1:cards] {
  set title card_name[card]
  if (step == 96) {
    plot every(96, card, '14_split_k', 'large_tiles') using 3:4 with linespoints pointtype 6 linecolor rgb grey title 'large tiles alone', \
         @ours title 'planned, in the library', \
         library(96, card) using 3:7 with linespoints dashtype 2 pointtype 5 pointsize 0.8 linecolor rgb red title 'cuBLASLt'
  } else {
    plot library(96, card) using 3:4 with lines linecolor rgb grey title 'multiples of 96', \
         @ours title '15_full_gemm', \
         library(step, card) using 3:7 with points pointtype 5 pointsize 1.4 linecolor rgb red title 'cuBLASLt', \
         library(step, card) using 3:(valid(7) ? NaN : 0) with points pointtype 2 pointsize 1.2 linecolor rgb red title 'it refuses'
  }
}
unset multiplot
