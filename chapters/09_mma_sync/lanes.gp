# Which lane holds which part of an 8 x 8 x 16 mma.sync.
load 'docs/picture.gp'
eval canvas(1400, 490)
h = 40; w = 76; top = 100
titles = '"A: 8 rows of 16 bytes" "B: 8 columns of 16 bytes" "8 × 8 accumulators"'
do for [m = 0:2] {
  x = 110 + m * 460
  eval heading(x + 2 * w, 28, word(titles, m + 1))
  do for [part = 0:3] {
    eval small(x + part * w + w / 2, top - 18, m < 2 ? sprintf('k %d–%d', 4 * part, 4 * part + 3) : sprintf('cols %d, %d', 2 * part, 2 * part + 1))
  }
  do for [r = 0:7] {
    eval text_right(x - 10, top + r * h + h / 2, (m == 1 ? 'col ' : 'row ').number(r))
    do for [part = 0:3] {
      lane = 4 * r + part
      needed = m == 0 ? r == 1 : m == 1 ? r == 4 || r == 5 : 0
      eval cell(x + part * w, top + r * h, w, h, needed ? light_blue : m == 2 && lane == 6 ? light_orange : white, number(lane))
      if (lane == 6) { eval frame(x + part * w, top + r * h, w, h) }
    }
  }
}
eval text(700, 455, 'Each cell names the lane that holds it. The frames are lane 6; its two accumulators (orange) need all that is blue.')
eval finish
