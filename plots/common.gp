# What the plots share. plots/draw.sh passes everything in through the environment:
#   CHAPTERS            their names
#   FLOATS              those that multiply floats, each followed by its usual type
#   PLOT                the PNG file to write
#   RESULTS1, PEAKS1    the first GPU's CSV files; RESULTS2 and PEAKS2 the second's, or empty
load 'plots/colours.gp'
chapters = system('echo "$CHAPTERS"')
gpus = system('echo "$RESULTS2"') eq '' ? 1 : 2

awk = 'awk -f plots/results.awk '
series(gpu, shape, chapter, variant) = sprintf('< %s -f plots/series.awk -v backend=gpu -v shape=%s -v chapter=%s -v variant=%s "$RESULTS%d"', awk, shape, chapter, variant, gpu)
problems(gpu, which, kernel) = sprintf('< %s -f plots/problems.awk -v which=%s -v kernel=%s "$RESULTS%d"', awk, which, kernel, gpu)
field(file, name) = system(sprintf('%s -f plots/field.awk -v name=%s "$%s"', awk, name, file))
peak(gpu, name) = (text = field('PEAKS'.gpu, name), text eq '' ? 0 : real(text))
array gpu_name[2]
gpu_name[1] = field('RESULTS1', 'device')
gpu_name[2] = gpus == 2 ? field('RESULTS2', 'device').' (yours)' : ''

# An older GPU lacks some chapters, and so does an older file. run_on() lists the places of the rest.
has_run(gpu, chapter) = system(sprintf('grep -cF "%s" "$RESULTS%d" || true', chapter, gpu)) ne '0'
run_on(gpu) = (found = '', sum [j = 1:words(chapters)] (found = found.(has_run(gpu, word(chapters, j)) ? ' '.j : ''), 0), found)
place_in(list, name) = sum [i = 1:words(list)] (word(list, i) eq name ? i : 0)
position(name) = place_in(chapters, name)
floats = system('echo "$FLOATS"')
type_of(name) = place_in(floats, name) ? word(floats, place_in(floats, name) + 1) : 's8'
figure(x) = sprintf(x >= 1000 ? '%.0f' : x >= 10 ? '%.1f' : '%.2f', x)
colour_of(i) = i == 2 * words(palette) + 1 ? yellow : word(palette, (i - 1) % words(palette) + 1) # not grey a third time
point_of(i) = int(word('6 4 8 12 10 14 2 7 5 9 13 11 15 3 1', (i - 1) % 15 + 1)) # open, then solid
gpu_colour(gpu) = gpu == 1 ? blue : orange
tops_label = 'TOPS (10¹² operations a second)'
spread_note = 'median of 7 rounds; whiskers span the slowest to the fastest'

# With two GPUs, each bar gives up half its height.
bar_middle(row, gpu) = row + (gpus == 1 ? 0 : gpu == 1 ? -0.19 : 0.19)
bar_half = gpus == 1 ? 0.32 : 0.17

# noenhanced: an underscore in a name is an underscore.
canvas(width, height) = sprintf('set terminal pngcairo noenhanced size %d,%d font "sans,15" linewidth 1.5; set output system(''echo "$PLOT"'')', width, height)
set encoding utf8
set border 3 linecolor rgb grey
set tics nomirror out scale 0.6, 0.3 textcolor rgb ink
set grid linetype 1 linecolor rgb '#e6e6e6'
set style fill solid 1 noborder
set errorbars 0.8
set key Left reverse samplen 2
