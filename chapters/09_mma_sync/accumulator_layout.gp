# Which lane holds each accumulator of a subtile: four results of mma.sync, side by side.
load 'docs/picture.gp'
eval canvas(1200, 600)
load panel(40, 0, 'the lane that holds each accumulator; every 8 columns are one mma.sync', trace('09_mma_sync --m 16 --n 32 --k 1'), \
           'function=fill_subtile warp=0 rows=16 cols=32 pitch=160 size=4 mark=6')
do for [i = 0:3] { eval frame(100 + i * 256, 70, 256, 512) }
eval finish
