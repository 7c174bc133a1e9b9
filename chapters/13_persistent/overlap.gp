# One SM's time over three tiles: with a block for each, and with one block that stays.
load 'docs/picture.gp'
eval canvas(1400, 540)
lead = 40; work = 240; store = 100; h = 46; x0 = 190
eval heading(760, 24, 'a block for each tile').heading(760, 272, 'a persistent block')
do for [stays = 0:1] {
  y = 50 + stays * 248
  eval text_right(x0 - 14, y + h / 2, 'loading').text_right(x0 - 14, y + 8 + 1.5 * h, 'multiplying').text_right(x0 - 14, y + 16 + 2.5 * h, 'storing')
  do for [tile = 0:2] {
    x = x0 + tile * (stays ? work + 6 : lead + work + store)
    shade = word(light_blue.' '.light_orange.' '.light_green, tile + 1)
    name = 'tile '.number(tile)
    eval cell(x, y, work, h, shade, name).cell(x + lead, y + h + 8, work, h, shade, name)
    eval cell(x + lead + work, y + 2 * h + 16, stays && tile < 2 ? 0.8 * work : store, h, shade, name)
  }
}
eval arrow(x0, 505, 1270, 505).text_left(1280, 505, 'time')
eval finish
