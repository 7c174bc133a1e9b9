# Two ways to lay a warp over D, and the rows of A and columns of B that each one reads.
load 'docs/picture.gp'
eval canvas(1500, 520)
s = 26
do for [map = 0:1] {
  rows = map ? 4 : 1; cols = 32 / rows; shown = map ? 10 : 32
  x = map ? 1190 : 130; y = 230
  eval heading(x + shown * s / 2 - 40, 30, sprintf('a warp of %d × %d', rows, cols))
  eval text(x - 25, 130, 'B').text(x - 65, y - 22, 'A').text(x + shown * s + 20, y + 3 * s, 'D')
  do for [col = 0:shown - 1] {
    do for [k = 0:3] { eval box(x + col * s, 80 + k * s, s, s, col >= cols ? white : k == 0 ? orange : light_orange) }
  }
  do for [row = 0:5] {
    do for [k = 0:3] { eval box(x - 120 + k * s, y + row * s, s, s, row >= rows ? white : k == 0 ? sky : light_blue) }
    do for [col = 0:shown - 1] {
      mine = row < rows && col < cols
      eval small_cell(x + col * s, y + row * s, s, s, mine ? light_green : white, mine ? number(row * cols + col) : '')
    }
  }
  eval text(x + shown * s / 2 - 40, 425, sprintf('%d of A + %d of B = %d sectors', rows, cols, rows + cols))
}
eval text(750, 485, 'Numbers are threads. The darker bytes are read at k = 0, each from a sector of its own.')
eval finish
