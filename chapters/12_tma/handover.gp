# A ring of four stages between the producer and the consumers.
load 'docs/picture.gp'
eval canvas(1400, 480)
states = '"step 4: filling" "step 1: being finished" "step 2: being multiplied" "step 3: full"'
shades = pale.' '.light_blue.' '.light_blue.' '.light_green
do for [stage = 0:3] {
  x = 130 + stage * 290
  eval box(x, 195, 270, 90, word(shades, stage + 1)).heading(x + 135, 222, 'stage '.number(stage)).text(x + 135, 258, word(states, stage + 1))
}
eval cell(130, 25, 560, 60, light_orange, 'the producer: one thread, and the TMA')
eval arrow(265, 85, 265, 192).text_right(253, 125, 'loads; the bytes').text_right(253, 152, 'count at full[0]')
eval arrow(555, 195, 555, 88).text_left(567, 138, 'waits at empty[1], to begin step 5')
eval cell(420, 395, 850, 60, light_blue, 'the consumers: eight warps')
eval arrow(555, 395, 555, 288).text_right(543, 326, 'each will arrive').text_right(543, 353, 'at empty[1]')
eval arrow(845, 285, 845, 392).text_left(857, 340, 'wgmma reads')
eval arrow(1135, 285, 1135, 392).text_left(1147, 326, 'will wait at full[3],').text_left(1147, 353, 'and pass at once')
eval finish
