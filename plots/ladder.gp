# Every chapter at 4096³, beside cuBLASLt.
load 'plots/common.gp'
rows = words(chapters) + 1
eval canvas(1300, 230 + rows * (cards == 1 ? 46 : 66))
set title "INT8 GEMM at 4096 × 4096 × 4096\n".spread_note
set xlabel tops_label.', log scale'
set logscale x
left = 0.1
set xrange [left:5000]
set yrange [rows + 0.6:0.4]
set ytics scale 0 ('cuBLASLt' rows)
set for [i = 1:words(chapters)] ytics add (word(chapters, i) i)
set grid xtics noytics
set key top right

array library[2] # as timed beside the last chapter
do for [card = 1:cards] {
  stats [*:*][*:*] series(card, 'ladder', '', 'default') using (latest = $7) nooutput
  library[card] = latest
}
set samples 2
y(card) = bar_middle(position(strcol(1)), card)
plot for [c = 1:cards] series(c, 'ladder', '', 'default') using 4:(y(c)):(left):4:(y(c) - bar_half):(y(c) + bar_half) \
       with boxxyerror linecolor rgb card_colour(c) title card_name[c], \
     for [c = 1:cards] series(c, 'ladder', '', 'default') using 4:(y(c)):5:6 \
       with xerrorbars pointtype 0 linecolor rgb ink notitle, \
     for [c = 1:cards] series(c, 'ladder', '', 'default') using 6:(y(c)):(figure($4)) \
       with labels left offset 0.6, 0 notitle, \
     for [c = 1:cards] '+' every ::0::0 using (library[c]):(at = bar_middle(rows, c)):(left):(library[c]):(at - bar_half):(at + bar_half) \
       with boxxyerror fillstyle solid 0.45 linecolor rgb card_colour(c) notitle, \
     for [c = 1:cards] '+' every ::0::0 using (library[c]):(bar_middle(rows, c)):(figure(library[c])) \
       with labels left offset 0.6, 0 notitle
