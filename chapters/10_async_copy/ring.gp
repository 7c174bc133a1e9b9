# What each of three stages is doing, iteration by iteration.
load 'docs/picture.gp'
eval canvas(1400, 340)
w = 150; h = 62; x = 150
do for [stage = 0:2] { eval text_right(x - 14, 70 + stage * (h + 10) + h / 2, 'stage '.number(stage)) }
do for [step = 0:5] {
  y = 70 + step % 3 * (h + 10)
  first = step == 1 ? 0 : step
  eval cell(x + first * w, y, (step + 2 - first) * w, h, pale, 'step '.number(step).' on its way')
  eval cell(x + (step + 2) * w, y, w, h, light_blue, 'multiply '.number(step))
  eval box(x + (step + 2) * w - 2, 60, 4, 3 * h + 40, ink).text(x + (step + 2.5) * w, 36, 'iteration '.number(step))
}
eval text(x + w, 36, 'start_loader')
eval text(750, 315, 'Each dark line is a wait and a barrier.')
eval finish
