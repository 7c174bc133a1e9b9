# A B of 3 × 4, as it is given and as it is packed.
load 'docs/picture.gp'
eval canvas(1400, 430)
w = 48; x0 = 210
shade(k) = word(light_blue.' '.light_orange.' '.light_green, k + 1)
name(col, k) = word('a b c', k + 1).number(col)
eval text_right(x0 - 20, 76, 'as given').small_left(x0, 30, 'row-major, from any address: each column is scattered')
eval box(x0, 50, w, 52, white)
do for [i = 0:11] { eval cell(x0 + (i + 1) * w, 50, w, 52, shade(i / 4), name(i % 4, i / 4)) }
do for [k = 0:2] { eval frame(x0 + (4 * k + 1) * w, 50, 4 * w, 52) }
eval arrow(x0 + 7 * w, 112, x0 + 7 * w, 160)
eval text_right(x0 - 20, 300, 'packed').small_left(x0, 178, 'each column lies along K, from a multiple of 16')
do for [col = 0:3] {
  y = 198 + col * 52
  do for [k = 0:15] { eval cell(x0 + k * w, y, w, 52, k < 3 ? shade(k) : pale, k < 3 ? name(col, k) : '') }
  eval frame(x0, y, 16 * w, 52).small_left(x0 + 16 * w + 14, y + 26, sprintf('bytes %d–%d of the workspace', 16 * col, 16 * col + 15))
}
eval finish
