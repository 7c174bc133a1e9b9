# A block's tile, a warp's accumulators, and one thread's share of them.
load 'docs/picture.gp'
eval canvas(1400, 600)
s = 14
eval heading(240, 30, 'a block: 2 × 2 warps').text(240, 560, '64 × 64 accumulators')
do for [warp = 0:3] { eval cell(60 + warp % 2 * 180, 120 + warp / 2 * 180, 180, 180, warp == 1 ? light_green : pale, 'warp '.number(warp)) }
eval heading(744, 30, 'a warp: 4 × 8 lanes, repeated 8 × 4 times').text(744, 560, '32 × 32 accumulators')
do for [row = 0:31] {
  do for [col = 0:31] { eval box(520 + col * s, 76 + row * s, s, s, row % 4 == 1 && col % 8 == 2 ? blue : light_green) }
}
eval frame(520, 76, 8 * s, 4 * s).arrow(425, 210, 510, 210).arrow(978, 300, 1110, 300)
eval heading(1220, 30, 'a thread: lane 10').text(1220, 560, '8 × 4 accumulators')
do for [i = 0:31] { eval box(1130 + i % 4 * 45, 120 + i / 4 * 45, 45, 45, blue) }
eval finish
