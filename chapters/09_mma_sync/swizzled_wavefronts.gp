# The wavefronts of one ldmatrix, without and with the swizzle.
load 'docs/picture.gp'
eval canvas(1460, 830)
run = '09_mma_sync --m 16 --n 32 --k 128'
load panel(10, 0, 'plain rows: no_swizzle', trace(run.' --variant no_swizzle'), 'function=load_operand')
load panel(740, 0, 'swizzled', trace(run), 'function=load_operand')
eval finish
