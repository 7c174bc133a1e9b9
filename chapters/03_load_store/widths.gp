# One warp's first load of A, 16 bytes at a time and one at a time.
load 'docs/picture.gp'
eval canvas(1400, 480)
run = '03_load_store --m 16 --n 8 --k 128'
load panel(20, 0, '16 bytes for each lane', trace(run), 'memory=A')
load panel(740, 0, '1 byte for each lane: narrow', trace(run.' --variant narrow'), 'memory=A')
eval finish
