#!/usr/bin/env bash
# A chapter under the inspector: no false alarm, and the counts that the book publishes.
#
#     tests/clean_test.sh BUILD CHAPTER
set -u
. tests/expect.sh
program=$1/inspect/$2 published=plots/data/h100-compare.csv

# Whether the published counts of this run, if there are any, are the ones just made.
are_published() {
  local run
  run=$(sed -n '2s/^\([^,]*,[^,]*,\)[^,]*,\([0-9]*,[0-9]*,[0-9]*\),.*/\1\2/p' "$scratch/counts.csv")
  awk -f plots/compared.awk "$scratch/counts.csv" | cut -d, -f1,2 >"$out"
  ! grep "^$run," "$published" | cut -d, -f6,7 | grep -vxFf "$out" >"$err"
}

is_clean() {
  rm -f "$scratch/counts.csv"
  prints 'faults +none' "$program" "$@" --counts "$scratch/counts.csv" && are_published
}

check "$2 at its default size" is_clean
for variant in $(common/variants.sh "$program"); do
  check "$2, $variant, on a small ragged problem" is_clean --variant "$variant" --m 35 --n 79 --k 150
done
