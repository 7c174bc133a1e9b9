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

# bench CHAPTER. The sweep has the default kernel at 4096³ already.
bench() {
  program=$programs/$1
  status=0
  "$program" --size 16 >/dev/null || status=$?
  [ "$status" -ne 77 ] || return 0
  measure "$program" --sweep
  for variant in $(common/variants.sh "$program" | sed 1d); do
    measure "$program" --variant "$variant"
  done
  for k in 16 64 256 1024; do # shallow problems, where memory sets the pace
    measure "$program" --k "$k"
  done
  if "$program" --help | grep -q -e --out-type; then
    measure "$program" --out-type s8 --alpha 0.0001
  fi
  # Whatever else its lesson quotes: the flags of one run on each line.
  [ ! -f "chapters/$1/bench.txt" ] || tr -d '\r' <"chapters/$1/bench.txt" | awk NF | while read -r flags; do
    # shellcheck disable=SC2086 # a line is several flags
    measure "$program" $flags </dev/null
  done
}

for chapter; do
  if [ "$plan" = bench ]; then bench "$chapter"; else measure "$programs/$chapter"; fi
done
[ -f "$draft" ] || { echo "error: no chapter could run here; try BACKEND=cpu" >&2; exit 77; }
mv "$draft" "$results"
