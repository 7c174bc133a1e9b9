# Which registers of B one accumulator is multiplied from, with tiles that lie along K and tiles that are transposed.
load 'docs/picture.gp'
eval canvas(1400, 450)
w = 110; h = 52
shade(register) = register % 2 ? light_orange : light_blue
do for [transposed = 0:1] {
  x0 = 190 + transposed * 690
  eval heading(x0 + 1.5 * w, 24, transposed ? 'transposed: a load brings four columns' : 'along K: a load brings four k')
  do for [i = 0:3] {
    eval small(x0 + (i + 0.5) * w, 80, 'column '.number(i)).text_right(x0 - 14, 96 + (i + 0.5) * h, 'k = '.number(i))
    do for [j = 0:3] { eval cell(x0 + (transposed ? j : i) * w, 96 + (transposed ? i : j) * h, w, h, shade(j), 'R'.number(4 * i + j)) }
    eval transposed ? frame(x0, 96 + i * h, 4 * w, h) : frame(x0 + i * w, 96, w, 4 * h)
    eval cell(x0 + i * w, 330, w, h, transposed ? shade(i + 1) : pale, transposed ? (i % 2 ? 'even' : 'odd') : '?')
  }
  eval text_right(x0 - 14, 330 + h / 2, 'accumulator')
  eval text(x0 + 1.5 * w, 416, transposed ? 'each takes the bank that its column does not' : 'either bank clashes at every other k')
}
eval finish
