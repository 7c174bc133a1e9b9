# One element of D, from two slices of K.
load 'docs/picture.gp'
eval canvas(1400, 330)
w = 64; y = 120
shade(slice) = slice ? light_orange : light_blue
eval heading(290, 30, 'the batch: a block for each slice').heading(690, 30, 'workspace').heading(1110, 30, 'reduce')
eval text_right(150, y + 26, 'row of A').text_right(150, y + 86, 'column of B')
do for [k = 0:3] {
  x = 165 + k * w + k / 2 * 24
  eval cell(x, y, w, 52, shade(k / 2), number(k + 1)).cell(x, y + 60, w, 52, shade(k / 2), number(k + 5))
}
do for [slice = 0:1] {
  x = 165 + w + slice * (2 * w + 24); to = slice ? 262 : 90
  eval small(x, slice ? y + 132 : y - 20, 'slice '.number(slice))
  eval arrow(x + 45, to, 630, to).cell(640, to - 26, 100, 52, shade(slice), slice ? '53' : '17').arrow(750, to, 890, slice ? 192 : 160)
}
eval cell(900, 150, 100, 52, light_green, '70').small(950, 224, 'the whole sum')
eval arrow(1010, 176, 1210, 176).text(1110, 150, '2·70 + 10').small(1110, 202, 'the epilogue').cell(1220, 150, 100, 52, light_green, '150').small(1270, 224, 'D')
eval finish
