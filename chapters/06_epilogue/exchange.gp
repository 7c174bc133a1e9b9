# Which lane holds each sum of four rows, before and after the exchange.
load 'docs/picture.gp'
eval canvas(1400, 540)
s = 40
do for [after = 0:1] {
  y = 60 + after * 290
  eval heading(700, y - 30, after ? 'after: a lane has four neighbours, for one wide store' : 'before: a lane has every eighth sum')
  do for [row = 0:3] {
    do for [col = 0:31] {
      lane = 8 * row + (after ? col / 4 : col % 8)
      eval small_cell(60 + col * s, y + row * s, s, s, lane == 10 ? orange : lane % 2 ? white : light_blue, number(lane))
    }
  }
}
eval arrow(700, 232, 700, 295).text_left(720, 262, 'through a slab of shared memory')
eval finish
