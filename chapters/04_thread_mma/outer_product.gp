# One step along K, for a thread with 3 × 2 accumulators.
load 'docs/picture.gp'
eval canvas(1300, 380)
s = 70; a = '2 -1 3'; b = '4 5'; before = '1 0 0 7 2 2'
eval heading(300, 25, 'b').heading(125, 245, 'a').heading(650, 105, 'c').heading(1000, 105, 'd')
eval heading(475, 245, '+').heading(825, 245, '=')
do for [col = 0:1] { eval cell(230 + col * s, 55, s, s, light_orange, word(b, col + 1)) }
do for [row = 0:2] {
  eval cell(145, 140 + row * s, s, s, light_blue, word(a, row + 1))
  do for [col = 0:1] {
    product = int(word(a, row + 1)) * int(word(b, col + 1)); c = int(word(before, 2 * row + col + 1))
    eval cell(230 + col * s, 140 + row * s, s, s, white, number(product))
    eval cell(580 + col * s, 140 + row * s, s, s, light_green, number(c))
    eval cell(930 + col * s, 140 + row * s, s, s, light_green, number(product + c))
  }
}
eval finish
