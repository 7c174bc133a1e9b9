# The wavefronts of one ldmatrix, without and with the swizzle.
load 'docs/picture.gp'
eval canvas(1400, 830)
run = '09_mma_sync --m 16 --n 32 --k 128'
load panel(0, 0, 'plain rows: no_swizzle', trace(run.' --variant no_swizzle'), 'function=load_operand')
load panel(700, 0, 'swizzled', trace(run), 'function=load_operand')
eval finish
