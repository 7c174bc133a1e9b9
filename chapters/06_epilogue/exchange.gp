# Which lane writes each sum of four rows to the slab, and which reads it back.
load 'docs/picture.gp'
eval canvas(1200, 490)
run = trace('06_epilogue --m 64 --n 64 --k 1')
slab = ' warp=0 rows=4 cols=32 pitch=160 size=4 mark=10'
load panel(40, 0, 'before: a lane has every eighth sum', run, 'function=fill_slab'.slab)
load panel(40, 270, 'after: a lane has four neighbours, for one wide store', run, 'function=slab_quad'.slab)
eval arrow(612, 212, 612, 262).text_left(632, 237, 'through a slab of shared memory')
eval finish
