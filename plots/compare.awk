# Prints the rows of plots/compare.sh as a table. Exits 1 if any count of sectors or passes in
# chapters 1 to 7 is more than 5% from the card's. Those of 8 and 9 are only shown: there the card
# adds passes of its own, more on one run than on another.
BEGIN { FS = ","; line = "%-14s %-16s %-16s %-21s %9s %9s %8s\n" }
NR == 1 { printf line, "chapter", "variant", "shape", "figure", "counted", "measured", "gap"; next }
$7 + $8 > 0 {
  gap = $8 > 0 ? 100 * ($7 - $8) / $8 : 100
  if ($1 ~ /^0[1-7]/ && $6 ~ /sectors|passes/) { ++judged; apart += gap > 5 || gap < -5 }
  printf line, $1, $2, $3 " x " $4 " x " $5, $6, $7, $8, sprintf("%+.1f%%", gap)
}
END {
  printf "\nIn chapters 1 to 7, %d of %d counts of sectors and passes are within 5%% of the card's.\n", judged - apart, judged
  exit apart > 0 || judged == 0
}
