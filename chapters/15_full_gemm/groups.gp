# Four groups of 200, 0, 40 and 130 rows, in tiles of 128.
load 'docs/picture.gp'
eval canvas(1400, 560)
top = 70; rows = '200 0 40 130'; shades = light_blue.' '.pale.' '.light_orange.' '.light_green
eval heading(110, 30, 'counts').heading(370, 30, 'A').heading(720, 30, 'a B for each').heading(1110, 30, 'D, and its tiles')
first = 0; work = 0
do for [g = 1:4] {
  count = word(rows, g) + 0; shade = word(shades, g)
  eval cell(70, top + (g - 1) * 50, 80, 44, shade, number(count)).cell(650, top + (g - 1) * 96, 140, 84, shade, 'B '.number(g - 1))
  if (count > 0) {
    eval cell(280, top + first, 180, count, shade, 'from row '.number(first)).box(980, top + first, 260, count, shade)
    do for [tile = 0:(count - 1) / 128] {
      height = count - tile * 128 < 128 ? count - tile * 128 : 128
      eval frame(980, top + first + tile * 128, 260, height).text_left(1255, top + first + tile * 128 + (height < 9 ? 14 : height / 2), 'tile '.number(work))
      work = work + 1
    }
  }
  first = first + count
}
eval text(700, 510, 'Tiles 1, 2 and 4 have only 72, 40 and 2 rows. The empty group has no tile.')
eval finish
