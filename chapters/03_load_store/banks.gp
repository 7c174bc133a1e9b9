# The banks that eight threads touch when each loads the first 16 bytes of its own row.
load 'docs/picture.gp'
eval canvas(1400, 480)
w = 17; h = 36
do for [padded = 0:1] {
  x = 110 + padded * 700; pitch = 128 + 16 * padded
  eval heading(x + 16 * w, 30, sprintf('rows %d bytes apart', pitch)).text_right(x - 12, 80, 'bank')
  do for [row = 0:7] {
    first = row * pitch / 4 % 32
    eval text_right(x - 12, 100 + row * h + h / 2, 'row '.number(row)).small(x + 4 * row * w + w / 2, 80, number(4 * row))
    do for [bank = 0:31] {
      eval box(x + bank * w, 100 + row * h, w, h, bank < first || bank >= first + 4 ? white : padded ? blue : red)
    }
  }
  eval text(x + 16 * w, 430, padded ? 'every bank is asked once: 1 wavefront' : 'four banks are asked eight times: 8 wavefronts')
}
eval finish
