# The sectors of one step's loads, as the inspector sees them.
load 'docs/picture.gp'
eval canvas(1400, 830)
usual = trace('01_coords --m 32 --n 32 --k 64')
wide = trace('01_coords --m 32 --n 32 --k 64 --variant warp_row')
load panel(20, 0, '4 × 8: the load of A', usual, 'operation=global_load memory=A')
load panel(20, 250, '4 × 8: the load of B', usual, 'operation=global_load memory=B')
load panel(740, 0, '1 × 32: the load of B', wide, 'operation=global_load memory=B')
eval finish
