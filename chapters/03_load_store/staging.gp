# The way of a tile from global memory to the multiplier.
load 'docs/picture.gp'
eval canvas(1400, 420)
s = 40
eval heading(190, 35, 'global memory').heading(560, 35, 'staging registers').heading(890, 35, 'shared memory').heading(1250, 35, 'registers')
eval text(190, 70, 'a matrix').text(560, 70, 'of each thread').text(890, 70, 'the Tiles of the block').text(1250, 70, 'of any thread')
array shade[4] = [light_blue, light_orange, light_green, light_pink]
do for [row = 0:5] { do for [col = 0:7] { eval box(30 + col * s, 105 + row * s, s, s, pale) } }
do for [t = 0:15] {
  row = t / 4; col = t % 4
  eval small_cell(110 + col * s, 145 + row * s, s, s, shade[row + 1], number(t))
  eval small_cell(465 + col * 50, 130 + row * 50, s, s, shade[row + 1], number(t))
  eval small_cell(790 + col * s, 145 + row * s, s, s, shade[row + 1], number(t))
  eval box(950, 145 + row * s, s, s, white)
  eval small_cell(1170 + col * s, 130 + row * 50, s, s, shade[col + 1], number(4 * col))
}
eval frame(110, 145, 160, 160).frame(790, 145, 200, 160).small(970, 322, 'padding')
eval arrow(360, 225, 455, 225).small(405, 200, 'load_tiles').arrow(665, 225, 780, 225).small(720, 200, 'store_tiles')
eval arrow(1000, 225, 1160, 225).small(1080, 200, 'barrier, then load')
eval text(700, 385, 'Each square is a 16-byte fragment, marked with the one thread that carries it in. Many threads read it.')
eval finish
