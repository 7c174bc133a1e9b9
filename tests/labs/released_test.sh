#!/usr/bin/env bash
# Lab files that were written for release 10448c0.    tests/labs/released_test.sh BUILD
# `check` shows a file only the headers that are in its lab's handout, so this holds there too.
set -u
. tests/labs/common.sh
tar xzf "$course/tests/data/release-10448c0.tar.gz" || exit 1

solution_passes() {
  prints '^total 100 of 100' "$lab" check "$1" --file "chapters/$1/lab/solution.cu" && grep -Eq '^warm-up +passed' "$out"
}
starter_earns_nothing() {
  ends 1 '^total 0 of 100' "$lab" check "$1" --file "chapters/$1/lab/starter.cu" &&
    [ "$(grep -Ec '^(warm-up|bug|task) +(wrong answer|missed a mark|fault) ' "$out")" -eq 3 ] &&
    prints 'still the starter' "$lab" pack "$1" --file "chapters/$1/lab/starter.cu"
}
# Running these too would take half as long again.
others_compile() {
  local compile=("${CC:-cc}" -std=c11 -D_DEFAULT_SOURCE "-I$course/common/compat" "-I$course" -fsyntax-only
    -Werror=implicit-function-declaration -Werror=incompatible-pointer-types -x c)
  exits 0 "${compile[@]}" "chapters/$1/lab/rubric.c" || return
  for part in BUG TASK; do
    exits 0 "${compile[@]}" -include common/compat/names.h "-DPART_$part" "chapters/$1/lab/another.cu" || return
  done
}
for folder in chapters/*/lab; do
  chapter=$(basename "${folder%/lab}")
  check "the released solution of $chapter has full marks" solution_passes "$chapter"
  check '... its starter compiles, earns nothing, and is known for a starter' starter_earns_nothing "$chapter"
  check '... and its rubric and other solution compile' others_compile "$chapter"
done
