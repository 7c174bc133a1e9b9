# What the book's pictures are drawn with. Each function makes a command for `eval`.
# Positions are in pixels from the top left. PICTURE, in the environment, is the PNG file to write.
load 'plots/colours.gp'
pale = '#f2f2f2'; white = '#ffffff'
light_blue = '#bfe0f5'; light_orange = '#f9dfa6'; light_green = '#b3e2d5'; light_pink = '#ecd0e0'

set encoding utf8
unset border; unset tics; unset key
set margins 0, 0, 0, 0
canvas(w, h) = sprintf('set terminal pngcairo noenhanced size %d,%d font "sans,16"; set output system(''echo "$PICTURE"''); set xrange [0:%d]; set yrange [%d:0]', w, h, w, h)
finish = 'plot NaN'

rectangle(x, y, w, h) = sprintf('set object rectangle from %f,%f to %f,%f ', x, y, x + w, y + h)
box(x, y, w, h, colour) = rectangle(x, y, w, h).sprintf('fillcolor rgb "%s" fillstyle solid border rgb "#b0b0b0"; ', colour)
frame(x, y, w, h) = rectangle(x, y, w, h).sprintf('front fillstyle empty border rgb "%s" linewidth 2.5; ', ink)
words_at(x, y, s, style) = sprintf('set label "%s" at %f,%f front textcolor rgb "%s" %s; ', s, x, y, ink, style)
text(x, y, s) = words_at(x, y, s, 'center')
text_left(x, y, s) = words_at(x, y, s, 'left')
text_right(x, y, s) = words_at(x, y, s, 'right')
small(x, y, s) = words_at(x, y, s, 'center font ",12"')
small_left(x, y, s) = words_at(x, y, s, 'left font ",12"')
small_right(x, y, s) = words_at(x, y, s, 'right font ",12"')
heading(x, y, s) = words_at(x, y, s, 'center font "sans Bold,16"')
cell(x, y, w, h, colour, s) = box(x, y, w, h, colour).text(x + w / 2.0, y + h / 2.0, s)
small_cell(x, y, w, h, colour, s) = box(x, y, w, h, colour).small(x + w / 2.0, y + h / 2.0, s)
arrow(x1, y1, x2, y2) = sprintf('set arrow from %f,%f to %f,%f front filled size screen 0.009,22 fixed linewidth 2 linecolor rgb "%s"; ', x1, y1, x2, y2, ink)
number(n) = sprintf('%d', n)

# Pictures of the running code. trace() runs a chapter under the inspector, and gives the file that
# it wrote; panel() makes something for `load`. plots/panel.awk says what may be picked.
trace(run) = system(sprintf('file=$(mktemp -u "$BOOK/traces/XXXXXX") && "$BOOK"/../inspect/%s --trace "$file" >/dev/null && echo "$file"', run))
panel(x, y, title, file, pick) = sprintf('< awk -f plots/panel.awk -v x=%d -v y=%d -v title="%s" -v pick="%s" "%s" </dev/null', x, y, title, pick, file)
