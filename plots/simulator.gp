# The ladder as the simulator runs it. It never shares a plot with a GPU.
load 'plots/common.gp'
eval canvas(1300, 230 + words(chapters) * 46)
data = '< '.awk.'-f plots/series.awk -v backend=cpu "$RESULTS1"'
set title 'Every chapter verified on the CPU simulator, each at its default size'."\nThese times say nothing about a GPU's speed"
set xlabel 'milliseconds on the simulator (median; whiskers span the rounds)'
stats data using 11 nooutput
set xrange [0:1.15 * STATS_max]
set yrange [words(chapters) + 0.6:0.4]
set grid xtics noytics
unset key
y(unused) = position(strcol(1))
plot data using 9:(y(0)):(0):9:(y(0) - bar_half):(y(0) + bar_half):ytic(1) with boxxyerror linecolor rgb sky, \
     data using 9:(y(0)):10:11 with xerrorbars pointtype 0 linecolor rgb ink, \
     data using 11:(y(0)):(figure($9)) with labels left offset 0.6, 0
