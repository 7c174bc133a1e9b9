# The 16 rounds of 64 jobs that cover D at 8192³, in two orders.
load 'docs/picture.gp'
eval canvas(1400, 610)
side = 448; top = 92; job = side / 32
shade(round) = round == 0 ? sky : round % 2 ? pale : white
eval heading(140 + side / 2, 24, 'along rows').heading(830 + side / 2, 24, 'in zigzag bands')
do for [round = 0:15] {
  eval small_cell(140, top + round * 2 * job, side, 2 * job, shade(round), 'round '.number(round))
  band = round / 4
  col = band % 2 ? 3 - round % 4 : round % 4
  eval cell(830 + col * 8 * job, top + band * 8 * job, 8 * job, 8 * job, shade(round), 'round '.number(round))
}
do for [banded = 0:1] {
  x = 140 + banded * 690
  eval box(x - 40, top, 26, side, white).box(x - 40, top, 26, (banded ? 8 : 2) * job, orange).text_right(x - 50, top + 14, 'A')
  eval box(x, top - 40, side, 26, white).box(x, top - 40, (banded ? 8 : 32) * job, 26, orange).text_left(x + side + 10, top - 27, 'B')
  eval text(x + side / 2, top + side + 36, 'round 0 reads '.(banded ? '16 + 16' : '4 + 64').' MiB (orange)')
}
eval finish
