# A 2 × 2 product, and how its three matrices lie in memory.
load 'docs/picture.gp'
eval canvas(1300, 400)
s = 64
array name[3] = ['A', 'B', 'D']
array values[3] = ['1 2 3 4', '5 6 7 8', '19 22 43 50']
array stored[3] = ['1 2 3 4', '5 7 6 8', '19 22 43 50']
array order[3] = ['row-major', 'column-major', 'row-major']
array dark[3] = [sky, orange, '#66c5ab']
array light[3] = [light_blue, light_orange, light_green]
do for [m = 1:3] {
  x = 240 + (m - 1) * 410
  eval heading(x, 30, name[m])
  do for [i = 0:3] {
    first = m == 2 ? i % 2 == 0 : i < 2
    eval cell(x - s + i % 2 * s, 60 + i / 2 * s, s, s, first ? dark[m] : light[m], word(values[m], i + 1))
    eval cell(x - 2 * s + i * s, 270, s, s, i < 2 ? dark[m] : light[m], word(stored[m], i + 1))
  }
  eval arrow(x, 200, x, 260).text(x, 365, 'in memory: '.order[m])
}
eval heading(445, 124, '·').heading(855, 124, '=')
eval finish
