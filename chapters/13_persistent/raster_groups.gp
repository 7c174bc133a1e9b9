# The 16 waves of 64 work tiles that cover D at 8192³, in two orders.
load 'docs/picture.gp'
eval canvas(1400, 610)
side = 448; top = 92; tile = side / 32
shade(wave) = wave == 0 ? sky : wave % 2 ? pale : white
eval heading(140 + side / 2, 24, 'along rows').heading(830 + side / 2, 24, 'in zigzag raster groups')
do for [wave = 0:15] {
  eval small_cell(140, top + wave * 2 * tile, side, 2 * tile, shade(wave), 'wave '.number(wave))
  group = wave / 4
  col = group % 2 ? 3 - wave % 4 : wave % 4
  eval cell(830 + col * 8 * tile, top + group * 8 * tile, 8 * tile, 8 * tile, shade(wave), 'wave '.number(wave))
}
do for [grouped = 0:1] {
  x = 140 + grouped * 690
  eval box(x - 40, top, 26, side, white).box(x - 40, top, 26, (grouped ? 8 : 2) * tile, orange).text_right(x - 50, top + 14, 'A')
  eval box(x, top - 40, side, 26, white).box(x, top - 40, (grouped ? 8 : 32) * tile, 26, orange).text_left(x + side + 10, top - 27, 'B')
  eval text(x + side / 2, top + side + 36, 'wave 0 reads '.(grouped ? '16 + 16' : '4 + 64').' MiB (orange)')
}
eval finish
