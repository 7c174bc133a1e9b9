# D at 1024³, in large tiles and in small, and how many of 132 SMs get one.
load 'docs/picture.gp'
eval canvas(1400, 450)
side = 320; top = 70; sm = 26
do for [fine = 0:1] {
  x = 30 + fine * 700; down = fine ? 16 : 8; across = fine ? 8 : 4
  eval heading(x + 320, 26, fine ? 'tiles of 64 × 128' : 'tiles of 128 × 256')
  do for [tile = 0:down * across - 1] {
    eval box(x + tile % across * side / across, top + tile / across * side / down, side / across, side / down, light_blue)
  }
  do for [i = 0:131] {
    eval box(x + side + 30 + i % 11 * sm, top + 4 + i / 11 * sm, sm - 4, sm - 4, i < down * across ? blue : pale)
  }
  eval text(x + side / 2, top + side + 30, 'D is '.number(down * across).' tiles')
  eval text(x + side + 30 + 5.5 * sm, top + side + 30, number(132 - down * across).' of 132 SMs are idle')
}
eval finish
