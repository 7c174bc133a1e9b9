# The wavefronts of one warp's load of B, with the lanes in plain order and in pairs.
load 'docs/picture.gp'
eval canvas(1460, 220)
run = '16_fp32 --m 128 --n 128 --k 16'
load panel(10, 0, 'plain_seats', trace(run.' --variant plain_seats'), 'operation=shared_load')
load panel(750, 0, 'in pairs', trace(run), 'operation=shared_load')
eval finish
