#!/usr/bin/env bash
# Deletes each barrier, wait, commit and fence that a chapter runs, one at a time. The inspector must
# stop the kernel and name a line, unless tests/data/unneeded-barriers.txt says why it cannot.
#
#     tests/barriers_test.sh BUILD CHAPTER
set -u
. tests/expect.sh
build=$(realpath "$1") chapter=$2
excuses=tests/data/unneeded-barriers.txt
statement='^( *)((__sync[a-z]+|cluster_sync|[a-z_]*(wait|commit|fence|publish)[a-z_]*|finish_(multiplying|stores))\(.*\);)'
# Round any ring, with a ragged K; a whole K, and Hopper's other way to store; a block's second tile.
problems=('--m 64 --n 64 --k 700' '--m 64 --n 64 --k 256 --beta 1' '--m 1 --n 600 --k 16')

# The default kernel, and those variants that run statements of their own. The rest are as built.
variants=(default) files=kernel folders='*'
case $chapter in
10_*) variants+=(no_lookahead) ;;
11_*) variants+=(wait_each_step) ;;
14_*) # only its own: the earlier chapters' have had their turn
  variants+=(large_tiles) files='few_rows small loose' folders=$chapter
  problems=('--m 5 --n 32 --k 700' '--m 64 --n 128 --k 256' '--m 9 --n 601 --k 16 --ldc 601')
  ;;
16_*) problems=('--m 64 --n 64 --k 70') ;;
esac

# One build serves every deletion: each such statement is skipped if DELETE names its line.
cp -r chapters "$scratch"
ln -s "$PWD/common" "$scratch"
# shellcheck disable=SC2086 # a pattern
sed -Ei "s/$statement/\\1if (is_kept(__FILE__, __LINE__)) { \\2 }/" "$scratch"/chapters/$folders/*.{h,cu}
cat >"$scratch/deleting.h" <<'END'
_Bool is_kept(const char *file, int line);
END
cat >"$scratch/deleting.c" <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
_Bool is_kept(const char *file, int line) {
  char place[256];
  snprintf(place, sizeof place, "%s:%d", strstr(file, "chapters/"), line);
  const char *deleted = getenv("DELETE");
  if (!deleted) printf("reached %s\n", place);
  return !deleted || strcmp(place, deleted) != 0;
}
END

builds() {
  local source objects=()
  read -ra compile < <(sed -e "s|\"\$PWD\"|$scratch|" -e "s|-wrapper .*|-wrapper $build/obj/translate|" "$build/obj/inspect.setting")
  for source in chapters/"$chapter"/*.cu $(sed -n 's/^LINKS.*:= //p' "chapters/$chapter/links.mk" 2>/dev/null); do
    if [[ " $files ${variants[*]} " == *" $(basename "$source" .cu) "* ]]; then
      objects+=("$scratch/$source.o")
      exits 0 env -C "$scratch" "${compile[@]}" -include deleting.h -x c -c "$source" -o "$source.o" || return
    elif [[ $source == *.c ]]; then
      objects+=("$build/obj/cpu/$source.o")
    else
      objects+=("$build/obj/inspect/$source.o")
    fi
  done
  exits 0 "${compile[0]}" "$scratch/deleting.c" "${objects[@]}" "$build/obj/cpu/chapters/$chapter"/*.c.o "$build"/obj/cpu/common/*.o \
    "$build"/obj/cpu/common/harness/*.o "$build"/obj/inspect/common/{sim,inspect,cpu}/*.o -lbacktrace -lm -o "$scratch/mutant"
}

# Notes the statements that each run reaches, in the form "place variant flags".
runs_clean() {
  local variant flags
  : >"$scratch/reached"
  for variant in "${variants[@]}"; do
    for flags in "${problems[@]}"; do
      [[ $flags != *beta* ]] || "$scratch/mutant" --help | grep -q -e --beta || continue
      # shellcheck disable=SC2086 # a list of words
      prints 'faults +none' "$scratch/mutant" --variant "$variant" $flags || return
      sed -n "s/^reached \(.*\)/\1 --variant $variant $flags/p" "$out" | sort -u >>"$scratch/reached"
    done
  done
}
check "$chapter builds, and is clean with nothing deleted" eval 'builds && runs_clean'

all_are_reached() {
  grep -HnE "$statement" chapters/"$chapter"/*.{h,cu} | cut -d: -f1,2 | sort >"$scratch/all"
  cut -d' ' -f1 "$scratch/reached" | sort -u | comm -13 - "$scratch/all" >"$err"
  [ ! -s "$err" ]
}
check "$chapter runs every such statement in its own folder" all_are_reached

# Whether deleting the statement at a place stops any of the runs that reach it.
is_caught() {
  local flags
  while read -r _ flags; do
    # shellcheck disable=SC2086 # a list of words
    ! DELETE=$1 fails 1 '^ +at chapters/.*:[0-9]+, in ' "$scratch/mutant" $flags || return 0
  done < <(grep "^$1 " "$scratch/reached")
  return 1
}

while read -r place; do
  text=$(sed -En "${place#*:}s/$statement.*/\\2/p" "${place%:*}")
  file=${place%:*}
  why=$(awk -F' *[|] *' -v key="${chapter%%_*} ${file##*/} $text" '$1 == key { print $2 }' "$excuses")
  if is_caught "$place"; then
    check "$chapter without $place $text is caught: $(sed 's/^error: block [0-9]*: //; s/\. .*//; q' "$err")" [ -z "$why" ]
  else
    check "$chapter without $place $text goes unseen: ${why:-and $excuses gives no reason}" [ -n "$why" ]
  fi
done < <(cut -d' ' -f1 "$scratch/reached" | sort -t: -k1,1 -k2n -u)
