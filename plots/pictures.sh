#!/bin/sh
# Runs a chapter under the inspector, and draws the first request of each line that loads or stores,
# and who stores which element of D.
#
#     plots/pictures.sh PICTURE_DIR PROGRAM [FLAG...]
set -eu

[ $# -ge 2 ] || { echo "usage: $0 PICTURE_DIR PROGRAM [FLAG...]" >&2; exit 2; }
command -v gnuplot >/dev/null || { echo 'error: the pictures need gnuplot; "make setup" installs it' >&2; exit 1; }
pictures=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$@" --trace "$scratch/trace.csv"
mkdir -p "$pictures"

# draw NAME WIDTH HEIGHT TITLE PICK
draw() {
  { echo "load 'docs/picture.gp'; eval canvas($2, $3)" &&
    awk -f plots/panel.awk -v x=10 -v y=10 -v title="$4" -v pick="$5" "$scratch/trace.csv" &&
    echo 'eval finish'; } | PICTURE=$pictures/$1.png gnuplot
  echo "drew $pictures/$1.png"
}

# The trace's columns 7, 8, 10, 11, 14 and 21 are file, line, operation, warp, memory and cost.
echo
awk -F, 'NR > 1 && !seen[$7, $8, $10]++ { print $7, $8, $10, $11, $21 }' "$scratch/trace.csv" |
  while read -r file line operation warp cost; do
    draw "${file##*/}-$line-$operation" 720 $((140 + 22 * cost)) "${file##*/}:$line, $operation" \
      "file=$file line=$line operation=$operation warp=$warp"
  done
if awk -F, '$10 == "global_store" && $14 == "D" { found = 1 } END { exit !found }' "$scratch/trace.csv"; then
  draw owners 2150 2150 'the lane that stores each element of D, coloured by its warp' 'operation=global_store memory=D rows=64 cols=64'
fi
