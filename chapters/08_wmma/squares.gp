# Sixteen rows of a tile, 64 bytes deep: in padded rows, and in squares.
load 'docs/picture.gp'
eval canvas(1400, 470)
shades = light_blue.' '.light_orange.' '.light_green.' '.light_pink
eval heading(330, 28, 'four squares, side by side along K')
do for [square = 0:3] {
  eval cell(90 + square * 120, 55, 120, 120, word(shades, square + 1), sprintf('k = %d', 16 * square))
}
eval text_left(585, 115, '16 rows')
eval heading(700, 215, 'in padded rows: two of the squares begin where wmma cannot load')
do for [row = 0:2] {
  x = 90 + row * 400
  do for [square = 0:3] {
    eval small_cell(x + square * 80, 240, 80, 46, word(shades, square + 1), 'row '.number(row))
    if (row == 0) { eval words_at(x + square * 80, 302, number(16 * square), square % 2 ? 'center font "sans Bold,14"' : 'center font ",12"') }
  }
  eval box(x + 320, 240, 80, 46, pale)
}
eval text_left(1300, 263, '…')
eval heading(700, 350, 'in squares: each begins at a multiple of 32')
do for [square = 0:3] {
  x = 90 + square * 300
  eval small_cell(x, 375, 267, 46, word(shades, square + 1), 'rows 0 to 15').box(x + 267, 375, 33, 46, pale)
  eval small(x, 437, number(288 * square))
}
eval finish
