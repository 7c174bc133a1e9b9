# Which lane writes each accumulator of four rows to the subtile, and which reads it back.
load 'docs/picture.gp'
eval canvas(1200, 490)
run = trace('06_epilogue --m 64 --n 64 --k 1')
subtile = ' warp=0 rows=4 cols=32 pitch=160 size=4 mark=10'
load panel(40, 0, 'before: a lane has every eighth element', run, 'function=fill_subtile'.subtile)
load panel(40, 270, 'after: a lane has four neighbours, for one wide store', run, 'function=drain_subtile'.subtile)
eval arrow(612, 212, 612, 262).text_left(632, 237, 'through a subtile in shared memory')
eval finish
