# The operands and accumulators of two warpgroups.
load 'docs/picture.gp'
eval canvas(1400, 560)
x = 420; y = 190; w = 760; h = 42
eval heading(x + w / 2, 28, 'B, in shared memory: 256 columns')
eval box(x, 50, w, 112, pale).small_cell(x, 50, w, 28, light_green, 'one wgmma reads 32 bytes of every column')
eval text_left(x + w + 14, 106, '128 bytes')
eval heading(300, y - 50, 'A, in shared').heading(300, y - 24, 'memory')
do for [group = 0:1] {
  top = y + group * 4 * h
  shade = group ? light_orange : light_blue
  eval box(244, top, 112, 4 * h, pale).box(244, top, 28, 4 * h, shade).frame(244, top, 112, 4 * h)
  eval text_right(230, top + 2 * h - 14, 'warpgroup '.number(group)).text_right(230, top + 2 * h + 14, '64 rows')
  do for [warp = 0:3] {
    eval cell(x, top + warp * h, w, h, shade, sprintf('warp %d: 16 × 256 accumulators', 4 * group + warp))
  }
  eval frame(x, top, w, 4 * h)
}
eval text_left(x + w + 14, y + 4 * h - 14, 'in registers:').text_left(x + w + 14, y + 4 * h + 14, '128 a thread')
eval finish
