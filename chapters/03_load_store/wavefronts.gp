# The wavefronts of one warp's loads from the tiles, with and without the padding.
load 'docs/picture.gp'
eval canvas(1460, 830)
run = '03_load_store --m 16 --n 8 --k 128'
padded = trace(run)
load panel(10, 0, 'no padding: a load of B', trace(run.' --variant bank_conflicts'), 'operation=shared_load nth=2')
load panel(740, 0, 'padded: a load of B', padded, 'operation=shared_load nth=2')
load panel(740, 260, 'padded: a load of A', padded, 'operation=shared_load')
eval finish
