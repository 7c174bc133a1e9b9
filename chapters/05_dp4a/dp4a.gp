# One dp4a, byte by byte.
load 'docs/picture.gp'
eval canvas(1300, 470)
a = '4 -3 2 1'; b = '2 5 -1 10'; c = 100; w = 150
eval text_right(330, 95, 'a = 0x04FD0201').text_right(330, 185, 'b = 0x0205FF0A').text_right(330, 295, 'four products')
do for [i = 0:3] {
  x = 350 + i * w; p = int(word(a, i + 1)); q = int(word(b, i + 1))
  eval text(x + w / 2, 35, 'byte '.number(3 - i))
  eval cell(x, 65, w, 60, light_blue, sprintf('%02X = %d', p & 255, p)).text(x + w / 2, 140, '×')
  eval cell(x, 155, w, 60, light_orange, sprintf('%02X = %d', q & 255, q))
  eval arrow(x + w / 2, 220, x + w / 2, 260).cell(x + 30, 265, w - 60, 60, white, number(p * q))
  eval text(x + w, 295, '+')
}
eval cell(985, 265, 150, 60, light_green, 'c = '.number(c)).arrow(725, 330, 725, 375)
eval cell(640, 380, 170, 60, light_green, 'd = '.number(c + (sum [i = 1:4] int(word(a, i)) * int(word(b, i)))))
eval finish
