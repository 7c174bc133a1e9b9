# Which lane stores each element of a corner of D.
load 'docs/picture.gp'
eval canvas(1400, 480)
load panel(20, 0, 'warp 0 (blue), and the start of warp 1', trace('04_thread_mma --m 64 --n 64 --k 1'), \
           'operation=global_store rows=12 cols=40 mark=10')
eval finish
