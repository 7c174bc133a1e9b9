# The wavefronts of one warp's store to a tile, under two thread layouts.
load 'docs/picture.gp'
eval canvas(1460, 300)
run = '07_pipeline --m 112 --n 64 --k 64'
load panel(10, 0, 'rows in plain order: store_conflicts', trace(run.' --variant store_conflicts'), 'operation=shared_store')
load panel(740, 0, 'rows in the order 0 4 1 5 2 6 3 7', trace(run), 'operation=shared_store')
eval finish
