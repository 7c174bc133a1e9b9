#!/usr/bin/env bash
# One mistake at a time in the real chapters from 8 on: the simulator must catch each.
#
#     tests/mutations_test.sh BUILD
set -u
. tests/expect.sh
runtime=("$1"/obj/cpu/common/*.o "$1"/obj/cpu/common/{harness,sim,cpu}/*.o)

cat >"$scratch/main.c" <<'END'
#include "common/harness/chapter.h"
extern const Kernel KERNEL;
static const Chapter chapter = {"mutant", {{"default", &KERNEL, "has one mistake"}}};
int main(int argc, char **argv) { return run_chapter(&chapter, argc, argv); }
END

compile=("${CC:-cc}" -std=c11 -w -Wno-psabi -fno-strict-aliasing -I"$scratch" -I.)

# edit FILE EDIT: makes a changed copy, which is found ahead of the real file.
edit() {
  local file=chapters/$1
  rm -rf "$scratch/chapters"
  mkdir -p "$scratch/$(dirname "$file")"
  sed "$2" "$file" >"$scratch/$file" && ! cmp -s "$file" "$scratch/$file"
}

# builds CHAPTER FILE EDIT
builds() {
  edit "$2" "$3" || return
  echo "#include <chapters/$1/kernel.cu>" >"$scratch/kernel.c"
  exits 0 "${compile[@]}" "-DKERNEL=${1#*_}_kernel" "$scratch/kernel.c" "$scratch/main.c" "${runtime[@]}" -lm -o "$scratch/mutant"
}

is_caught() {
  builds "${@:2}" && fails 1 "$1" "$scratch/mutant" --m 100 --n "${width:-256}" --ldc 256 --k 700 # round the ring
}

# caught NAME PATTERN CHAPTER FILE EDIT
caught() {
  check "$1" is_caught "${@:2}"
}

harmless_edit() {
  builds 12_tma 12_tma/ring.h 's/On the first lap/At first/' && prints verified "$scratch/mutant" --size 32
}
check 'an edit to a comment raises no alarm' harmless_edit

caught 'a misaligned wmma' 'rule of wmma' 08_wmma 08_wmma/blocked.h 's/SQUARE_PADDING 32/SQUARE_PADDING 16/'
caught 'a misaligned ldmatrix' 'misaligned' 09_mma_sync 09_mma_sync/register_mma.h 's/lane % 8, k)/& + 4/'
caught 'ldmatrix by half a warp' 'deadlock: .*ldmatrix.h' 09_mma_sync 09_mma_sync/register_mma.h 's/if (USE_LDMATRIX)/if (lane < 16)/'
caught 'no wait for cp.async' 'wrong result' 10_async_copy 10_async_copy/staged.h '/cp_async_wait/d'
caught 'a wait for too few groups' 'wrong result' 10_async_copy 10_async_copy/staged.h 's/wait(STAGES - 2)/wait(STAGES - 1)/'
caught 'no barrier after the wait' 'wrong result' 10_async_copy 10_async_copy/staged.h '/__syncthreads/d'
caught 'a misaligned cp.async' 'misaligned' 10_async_copy 10_async_copy/feed.h 's/a\[trip\] + k/& + 4/'
caught 'no wait for the last wgmma' 'wrong result' 11_wgmma 11_wgmma/kernel.cu '/^  finish_multiplying/d'
caught 'a copy into a stage that wgmma reads' 'changed while it was running' 11_wgmma 11_wgmma/kernel.cu 's/^ *wgmma_wait_for_older();//'
caught 'a wgmma started before its copies land' 'changed while it was running' 11_wgmma 11_wgmma/kernel.cu \
  '/cp_async_wait/d; /this step has landed/d; s/^ *feed_next/cp_async_wait(1); __syncthreads(); &/'
caught 'a wgmma started before its stage is full' 'changed while it was running' 12_tma 12_tma/consumer.h \
  's/await_stage(.*/\&consumer->ring->stages[consumer->turn % STAGES];/; s/^ *wgmma_wait_for_older/await_stage(consumer->ring, consumer->turn); &/'
caught 'a misaligned descriptor' 'multiple of 1024' 11_wgmma 11_wgmma/warpgroup_mma.h 's/descriptor(b)/descriptor(b + 128)/'
caught 'a descriptor past its row' 'first row of a tile' 11_wgmma 11_wgmma/warpgroup_mma.h 's|all_cols + k / 16|all_cols + k / 8|'
caught 'no wait for a full stage' 'wrong result|phase can never end' 12_tma 12_tma/ring.h '/mbarrier_wait(&ring->full/d'
caught 'no wait for an empty stage' 'wrong result|too many|changed while' 12_tma 12_tma/ring.h '/mbarrier_wait(&ring->empty/d'
caught 'a stage released while it is read' 'changed while it was running' 12_tma 12_tma/consumer.h 's/consumer->step > 0) {/true) {/; s/turn - 1/turn/'
caught 'too many bytes expected' 'phase can never end' 12_tma 12_tma/ring.h 's/sizeof(Stage)/& + 16/'
caught 'a barrier used before it exists' 'before it was initialized|phase can never end' 12_tma 12_tma/kernel.cu '/init_ring/d'
caught 'a box rewritten while it is sent' 'wrong result' 12_tma 12_tma/box_store.h '/^ *await_free_box(/d'
caught 'a block that ends before its stores' 'never written' 12_tma 12_tma/kernel.cu '/finish_stores/d'
width=254 caught 'a store that ends inside a piece' 'in the padding' 12_tma 12_tma/box_store.h 's/problem->n % piece == 0/true/'
caught 'a misaligned box' 'rule of the TMA' 12_tma 12_tma/producer.h 's/tma_load(stage->a/& + 128/'
caught 'a pitch that the TMA cannot take' 'multiple of 16' 12_tma 12_tma/maps.h 's/problem->lda/& + 4/'
caught 'a stage that only its own block frees' 'phase can never end' 13_persistent 13_persistent/cluster_producer.h 's/lane_index() < CLUSTER_BLOCKS/lane_index() < 1/'
caught 'a block that ends before its peer' 'has ended' 13_persistent 13_persistent/kernel.cu '/no block ends while/d'

# From chapter 14 on there are many files, so only one is compiled again, and linked with the rest as built.
# relinked CHAPTER SOURCE FILE EDIT, where the source includes the edited file, or is it.
relinked() {
  local others
  mapfile -t others < <(env -u MAKEFLAGS make -s --no-print-directory BUILD="$build" --eval "listing: ; @printf '%s\n' \$(call chapter_objects,cpu,$1)" listing | grep -v "/$2.o")
  edit "$3" "$4" && echo "#include <chapters/$2>" >"$scratch/source.c" &&
    exits 0 "${compile[@]}" "$scratch/source.c" "${others[@]}" "${runtime[@]}" -lm -o "$scratch/mutant"
}
build=$1

library_is_caught() {
  relinked 15_full_gemm "$1" "$1" "$2" && fails 1 'wrong result' "$scratch/mutant" "${@:3}"
}
deep=(--m 9 --n 30 --k 20001)
check 'alpha applied to every slice as well' library_is_caught 14_split_k/slices.cu 's/\.alpha = 1/.alpha = problem->alpha/' "${deep[@]}" --alpha 3
check 'a ragged last slice left out' library_is_caught 14_split_k/slices.cu 's|(problem->k - 1) / slice_k + 1|problem->k / slice_k|' "${deep[@]}"
check 'one copy packed over the other' library_is_caught 15_full_gemm/packing.c '/workspace = /d' --size 33
check 'unsigned A taken as signed' library_is_caught 15_full_gemm/dispatch.c 's/? unsigned_kernels/? signed_kernels/' --size 33 --in-type u8

# floats_are_caught PATTERN CHAPTER FILE EDIT FLAG...
floats_are_caught() {
  relinked "$2" "$2/kernel.cu" "$3" "$4" && fails 1 "$1" "$scratch/mutant" "${@:5}"
}
small=(--m 20 --n 20 --k 200)
check 'the bound rejects a dropped step of K' floats_are_caught 'outside the bound' 16_fp32 07_pipeline/pipeline.h 's/^  multiply_tiles(.*//' "${small[@]}"
check 'where it is too wide for that, whole numbers do' fails 1 'held only -1, 0 and 1' "$scratch/mutant" --m 4 --n 4 --k 10000
check 'it rejects a NaN' floats_are_caught 'D\[0\]\[0\] is -?nan' 16_fp32 16_fp32/kernel.cu 's/Sums sums = {{{0}}}/Sums sums = {{{0x7FC00000}}}/' "${small[@]}"
check 'it rejects operands rounded to TF32' floats_are_caught 'outside the bound' 16_fp32 16_fp32/fma.h \
  's|fragment.floats.at\[k / 4\]|__int_as_float((fragment.word[k / 4] + 0x1000) \& ~0x1FFF)|' "${small[@]}"
check 'it rejects an unwritten float' floats_are_caught 'never written' 16_fp32 16_fp32/kernel.cu 's/^  epilogue(.*//' "${small[@]}"
check 'it rejects a dropped step of halves' floats_are_caught 'outside the bound' 17_half 11_wgmma/warpgroup_mma.h 's/k < TILE_K/& - WGMMA_K/' "${small[@]}"
check 'it rejects bf16 that is cut short, and not rounded' floats_are_caught 'outside the bound' 17_half 17_half/tensor_halves.h \
  's/round_to_halves(low, high)/(uint32_t)__float_as_int(low) >> 16 | (__float_as_int(high) \& ~0xFFFF)/' --m 20 --n 24 --k 200
