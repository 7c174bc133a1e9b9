#!/usr/bin/env bash
# The verdicts and counts on aarch64 are this machine's.    hosts_test.sh BUILD AARCH64_BUILD
set -u
. tests/expect.sh
here=$1 there=$2
on_arm=(env PATH="$PWD/tests/aarch64:$PATH")

check 'the programs are for aarch64' prints AArch64 readelf -h "$there/lab.elf"
check 'chapter 5 passes its edge cases' prints '^ok' "$there/cpu/05_dp4a" --check --quick
check 'chapter 13 is right' prints verified "$there/cpu/13_persistent" --size 100

# alike PROGRAM ARGUMENT...: both print the same, but for the compiler's version, and a slow run's progress.
alike() {
  "$here/$1" "${@:2}" 2>&1 | sed '/^  device/d; /^  \.\.\. /d' >"$scratch/here" &&
    "${on_arm[@]}" "$there/$1" "${@:2}" 2>&1 | sed '/^  device/d; /^  \.\.\. /d' | diff "$scratch/here" - >"$out" && grep -q 'at most' "$scratch/here"
}
check "the inspector's report is the same" alike inspect/03_load_store --size 40
check "so is simulate's, with its count of float products" alike simulate tests/simulate/right/tiled_gemm.cu
check 'a plain char has a sign' prints '^50 -50$' "${on_arm[@]}" "$there/simulate" tests/simulate/right/plain_char.cu
for flag in '' --no-inspect; do
  check "a division by zero is a fault ${flag:-under the inspector}" fails 1 'thread 31 divided by zero' \
    "${on_arm[@]}" "$there/simulate" $flag tests/simulate/faulty/by_zero.cu
done
check 'a lab gets its marks' prints '^total 100 of 100' "$there/lab" check 05 --file chapters/05_dp4a/lab/solution.cu
check 'but an emulator has no filter of system calls, so it does not grade' fails 77 'cannot filter' "$there/lab" grade 05 "$scratch" --no-sandbox
