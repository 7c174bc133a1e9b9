# The jobs of a D of 4096 × 4100, by round: as one piece, and as two.
load 'docs/picture.gp'
eval canvas(1400, 540)
job = 26; top = 64; side = 16 * job
eval heading(330, 26, 'one piece: 272 jobs, five rounds').heading(1030, 26, 'two pieces')
do for [cut = 0:1] {
  x = 110 + cut * 700
  do for [i = 0:255] { eval box(x + i % 16 * job, top + i / 16 * job, job, job, light_blue) }
  if (cut) {
    eval box(x + side + 14, top, 6, side, orange).text_left(x + side + 30, top + side / 2, 'few_rows')
    eval text(x + side / 2, top + side + 32, '256 jobs, four rounds')
  } else {
    do for [i = 0:15] { eval box(x + side, top + i * job, job, job, white) }
    eval box(x + side, top, 6, side, orange).text_left(x + side + job + 10, top + side / 2, '4 columns')
    eval text(x + side / 2, top + side + 32, '16 of them are almost empty')
  }
}
eval finish
