#!/bin/sh
# Runs the chapters and collects their results in one CSV file.
#
#     plots/measure.sh ladder|bench PROGRAM_DIR RESULTS.csv CHAPTER...
#
# "ladder" is each chapter at its default size. "bench" is everything that the book plots.
# The last results are replaced only when all the new ones are in.
set -eu

[ $# -ge 4 ] || { echo "usage: $0 ladder|bench PROGRAM_DIR RESULTS.csv CHAPTER..." >&2; exit 2; }
plan=$1 programs=$2 results=$3
shift 3
mkdir -p "$(dirname "$results")"
draft=$results.part
rm -f "$draft"

# Status 77 means that this machine cannot run the chapter. It has said why, and the others go on.
measure() {
  "$@" --csv "$draft" || [ $? -eq 77 ]
  echo
}

bench() {
  program=$1
  measure "$program" --sweep
  for variant in $(common/variants.sh "$program"); do
    # Shallow problems, where memory sets the pace. The sweep has the default's deep one already.
    [ "$variant" = default ] || measure "$program" --variant "$variant"
    measure "$program" --variant "$variant" --k 64
    if "$program" --help | grep -q -e --out-type; then
      measure "$program" --variant "$variant" --out-type s8 --alpha 0.0001
      measure "$program" --variant "$variant" --out-type f32 --alpha 0.5 --beta 0.5
    fi
  done
  for k in 16 32 128 256 1024; do
    measure "$program" --k "$k"
  done
}

for chapter; do
  if [ "$plan" = bench ]; then bench "$programs/$chapter"; else measure "$programs/$chapter"; fi
done
[ -f "$draft" ] || { echo "error: no chapter could run here; try BACKEND=cpu" >&2; exit 77; }
mv "$draft" "$results"
