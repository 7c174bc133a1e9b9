# Sixteen rows of A as wgmma's first operand, and as its second.
load 'docs/picture.gp'
eval canvas(1400, 440)
u = 2; top = 130
eval heading(330, 30, 'D = A·B').heading(1030, 30, 'Dᵀ = Bᵀ·Aᵀ')
eval box(200, top, 128 * u, 16 * u, light_blue).box(200, top + 16 * u, 128 * u, 48 * u, pale)
eval frame(200, top, 128 * u, 64 * u).small(200 + 64 * u, top - 18, 'one wgmma: 64 × 128')
eval text_right(190, top + 8 * u, '16 rows').text(200 + 64 * u, top + 40 * u, 'wasted')
eval text(330, 400, 'three quarters of the work is on rows that do not exist')
eval box(1010, top - 20, 16 * u, 64 * u, light_blue).box(1010, top - 20 + 64 * u, 16 * u, 64 * u, light_blue)
eval frame(1010, top - 20, 16 * u, 64 * u).text_left(1060, top - 20 + 32 * u, 'one wgmma: 64 × 16')
eval text_right(995, top - 20 + 64 * u, 'the columns of D').small(1026, top - 38, 'its 16 rows')
eval text(1030, 400, 'none is wasted')
eval finish
