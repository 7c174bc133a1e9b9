# Where each fragment of eight rows lies, without and with the swizzle.
load 'docs/picture.gp'
eval canvas(1400, 490)
w = 66; h = 38
do for [swizzled = 0:1] {
  x = 120 + swizzled * 690
  eval heading(x + 4 * w, 28, swizzled ? 'swizzled: place = fragment XOR row' : 'plain').text_right(x - 12, 78, 'banks')
  do for [row = 0:7] {
    eval text_right(x - 12, 98 + row * h + h / 2, 'row '.number(row)).small(x + row * w + w / 2, 78, sprintf('%d–%d', 4 * row, 4 * row + 3))
    do for [place = 0:7] {
      fragment = swizzled ? place ^ row : place
      eval cell(x + place * w, 98 + row * h, w, h, fragment != 2 ? white : swizzled ? sky : orange, number(fragment))
    }
  }
  eval text(x + 4 * w, 442, 'fragment 2 of every row: '.(swizzled ? '1 wavefront' : '8 wavefronts'))
}
eval finish
