# The work tiles of a D of 4096 × 4100: as one piece, and as two.
load 'docs/picture.gp'
eval canvas(1400, 540)
work = 26; top = 64; side = 16 * work
eval heading(330, 26, 'one piece: 272 work tiles, five waves').heading(1030, 26, 'two pieces')
do for [cut = 0:1] {
  x = 110 + cut * 700
  do for [i = 0:255] { eval box(x + i % 16 * work, top + i / 16 * work, work, work, light_blue) }
  if (cut) {
    eval box(x + side + 14, top, 6, side, orange).text_left(x + side + 30, top + side / 2, 'few_rows')
    eval text(x + side / 2, top + side + 32, '256 work tiles, four waves')
  } else {
    do for [i = 0:15] { eval box(x + side, top + i * work, work, work, white) }
    eval box(x + side, top, 6, side, orange).text_left(x + side + work + 10, top + side / 2, '4 columns')
    eval text(x + side / 2, top + side + 32, '16 of them are almost empty')
  }
}
eval finish
