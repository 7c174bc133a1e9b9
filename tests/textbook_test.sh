#!/usr/bin/env bash
# CUDA's C words in a chapter, and the causes that a reader's usual mistakes are given.
#
#     tests/textbook_test.sh BUILD cpu|inspect|gpu
set -u
. tests/expect.sh
textbook=$1/tests/$2/textbook source=tests/textbook/kernels.cu

for variant in default split; do
  check "$variant is right" prints verified "$textbook" --variant $variant --m 19 --n 21 --k 70
done

# has_cause VARIANT PATTERN [FLAG...]: it fails, with that cause and no other.
has_cause() {
  fails 1 "$2" "$textbook" --variant "$1" --size 24 "${@:3}" &&
    [ "$(grep -Ec '^cause: |usual cause|although beta' "$err")" -eq 1 ]
}

# is_stopped VARIANT PATTERN: the same, at the lines that the source marks.
is_stopped() {
  has_cause "$@" &&
    [ "$(sed -n "s|^ *at $source:\([0-9]*\),.*|\1|p" "$err")" = "$(grep -n "// $1\$" $source | cut -d: -f1)" ]
}

check 'B was read row-major' has_cause row_major '^cause: B was read row-major'
check 'a Kernel with only .launch' fails 2 'needs .launch and .row_alignment' "$textbook" --variant undescribed
check '--check tries every phase of the ring' eval "exits 1 $textbook --variant ring_tail --check --quick &&
  grep -q '^not ok .* a phase of the ring, and a remainder: 20 x 20 x 61,' $out"

if [ "$2" = inspect ]; then
  check 'a store races with the atomics of another block' is_stopped racing 'race in global memory: .* of D .*another block'
  check 'accumulators that were never set' is_stopped unset 'uses a part of accumulators, which it has never set'
  check 'D was read although beta is 0' is_stopped scaling 'of D, which was never set. D was read although beta is 0'
  check 'y in a launch of one dimension' has_cause flat '^cause: the kernel uses threadIdx.y .* one dimension'
  check 'an alignment that nothing promises' fails 1 'declaration of bytes promises only 1' "$textbook" --variant loose --size 8
  check 'atomics are counted' prints '^  atomic +36 ' "$textbook" --variant split --size 24
else
  check 'D was read although beta is 0' has_cause scaling '^cause: D was read although beta is 0'
  check 'y in a launch of one dimension' has_cause flat '^cause: only row 0 of D .*threadIdx.y .* one dimension'
fi
if [ "$2" = cpu ] && grep -q trivial-auto-var-init "$1/obj/cpu.setting"; then
  check 'accumulators that were never set do not verify' fails 1 'wrong result' "$textbook" --variant unset --size 16
elif [ "$2" = cpu ]; then
  skip 'accumulators that were never set do not verify' 'needs gcc 12 or clang'
fi
