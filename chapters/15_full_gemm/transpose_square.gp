# Two steps of picks transpose a square of 4 × 4 bytes.
load 'docs/picture.gp'
eval canvas(1400, 330)
w = 60; top = 70
shade(name) = word(light_blue.' '.light_orange.' '.light_green.' '.light_pink, strstrt('abcd', name[1:1]))
array bytes[3] = ['a0 a1 a2 a3 b0 b1 b2 b3 c0 c1 c2 c3 d0 d1 d2 d3', 'a0 b0 a1 b1 a2 b2 a3 b3 c0 d0 c1 d1 c2 d2 c3 d3', \
                  'a0 b0 c0 d0 a1 b1 c1 d1 a2 b2 c2 d2 a3 b3 c3 d3']
array titles[3] = ['as loaded', 'bytes interleaved', 'halves joined']
do for [stage = 1:3] {
  x = 130 + (stage - 1) * 480
  eval heading(x + 2 * w, 30, titles[stage])
  do for [i = 0:15] { eval cell(x + i % 4 * w, top + i / 4 * w, w, w, shade(word(bytes[stage], i + 1)), word(bytes[stage], i + 1)) }
  do for [row = 0:3] {
    name = stage == 2 ? word('top_left top_right bottom_left bottom_right', row + 1) : sprintf('word[%d]', row)
    eval frame(x, top + row * w, 4 * w, w).small_right(x - 10, top + (row + 0.5) * w, name)
  }
  if (stage < 3) { eval arrow(x + 4 * w + 25, top + 2 * w, x + 4 * w + 115, top + 2 * w) }
}
eval finish
