#!/usr/bin/env bash
# Each instruction's model gives the very bits that the hardware does: those of the GPU, if the
# back end is gpu, and otherwise those recorded on an H100.    tests/instructions_test.sh BUILD BACKEND
set -u
. tests/expect.sh
hardware=tests/data/h100-instructions.txt

if [ "$2" = gpu ]; then
  check 'the trials run on the GPU' exits 0 "$1/tests/gpu/instructions"
  hardware=$scratch/gpu
  cp "$out" "$hardware"
fi
check 'the trials run on the simulator' exits 0 "$1/tests/cpu/instructions"
check 'both ran the same trials' [ "$(cut -d' ' -f1 "$out")" = "$(cut -d' ' -f1 "$hardware")" ]

while read -r name result; do
  if [ "$result" = absent ]; then
    skip "the model of $name" 'the GPU lacks it'
  else
    check "the model of $name" grep -Fqx "$name $result" "$out"
  fi
done <"$hardware"
