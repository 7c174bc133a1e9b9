#!/usr/bin/env bash
# A GPU program where it cannot run.    tests/wrong_machine_test.sh BUILD
set -u
. tests/expect.sh
program=$1/gpu/01_coords

CUDA_VISIBLE_DEVICES='' check 'with no GPU it names the simulator' \
  fails 77 'make build/cpu/01_coords && build/cpu/01_coords' "$program"
CUDA_VISIBLE_DEVICES='' check 'with no GPU it still has --help' prints '^Usage' "$program" --help
CUDA_VISIBLE_DEVICES='' check 'with no GPU a mistake is still a mistake' fails 2 '--lda' "$program" --lda 1

gpu=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | sed -n '1s/^\([0-9]*\)\.\([0-9]\)$/\1\2/p')
if [ -z "$gpu" ]; then
  skip 'a program built for another GPU' 'needs a GPU'
  exit
fi
other=$([ "$gpu" = 75 ] && echo 80 || echo 75)
for_another_gpu() {
  exits 0 make BUILD="$scratch/build" ARCH="$other" "$scratch/build/gpu/01_coords" &&
    fails 77 "built for ARCH=$other, and the .* is sm_$gpu" "$scratch/build/gpu/01_coords" --size 64
}
check 'a program built for another GPU' for_another_gpu
