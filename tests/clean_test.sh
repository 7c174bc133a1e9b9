#!/usr/bin/env bash
# A chapter under the inspector: no false alarm, and the published counts of its default run.
#
#     tests/clean_test.sh BUILD CHAPTER
set -u
. tests/expect.sh
program=$1/inspect/$2 published=plots/data/h100-compare.csv

check "$2 at its default size" prints 'faults +none' "$program" --counts "$scratch/counts.csv"

are_current() {
  awk -f plots/compared.awk "$scratch/counts.csv" | cut -d, -f1,2 | diff - "$scratch/published" >"$err"
}
run=$(sed -n 2p "$scratch/counts.csv" | cut -d, -f1,2,4-6)
grep "^$run," "$published" | cut -d, -f6,7 >"$scratch/published"
if [ -s "$scratch/published" ]; then
  check "$2 gives the published counts" are_current
else
  skip "$2 gives the published counts" 'none are published for its default size'
fi

for variant in $(common/variants.sh "$program"); do
  check "$2, $variant, on a small ragged problem" prints 'faults +none' "$program" --variant "$variant" --m 35 --n 79 --k 150
done

while IFS='|' read -r _ says flags; do
  check "$2 with $flags: $says" eval "prints 'faults +none' $program $flags && grep -q '$says' $out"
done < <(sed 's/ *| */|/g' tests/data/inspected-runs.txt | grep "^$2|")
