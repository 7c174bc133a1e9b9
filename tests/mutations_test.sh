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
  rm -rf "$scratch"/{chapters,library}
  mkdir -p "$scratch/$(dirname "$1")"
  sed "$2" "$1" >"$scratch/$1" && ! cmp -s "$1" "$scratch/$1"
}

# builds CHAPTER FILE EDIT
builds() {
  edit "chapters/$2" "$3" || return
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
  builds 12_tma 12_tma/pipeline.h 's/On the first lap/At first/' && prints verified "$scratch/mutant" --size 32
}
check 'an edit to a comment raises no alarm' harmless_edit

caught 'a misaligned wmma' 'rule of wmma' 08_wmma 08_wmma/kernel.cu 's/SQUARE_PADDING 32/SQUARE_PADDING 16/'
caught 'a misaligned ldmatrix' 'misaligned' 09_mma_sync 09_mma_sync/mma_product.h 's/lane % 8, k)/& + 4/'
caught 'ldmatrix by half a warp' 'deadlock: .*ldmatrix.h' 09_mma_sync 09_mma_sync/mma_product.h 's/if (way == LDMATRIX)/if (lane < 16)/'
caught 'no wait for cp.async' 'wrong result' 10_async_copy 10_async_copy/kernel.cu '/cp_async_wait/d'
caught 'a wait for too few groups' 'wrong result' 10_async_copy 10_async_copy/kernel.cu 's/wait(STAGES - 2)/wait(STAGES - 1)/'
caught 'no barrier after the wait' 'wrong result' 10_async_copy 10_async_copy/kernel.cu '/__syncthreads/d'
caught 'a misaligned cp.async' 'misaligned' 10_async_copy 10_async_copy/loader.h 's/a\[i\] + k/& + 4/'
caught 'no wait for the last wgmma' 'wrong result' 11_wgmma 11_wgmma/kernel.cu '/^  finish_multiplying/d'
caught 'a copy into a stage that wgmma reads' 'changed while it was running' 11_wgmma 11_wgmma/kernel.cu 's/^ *wgmma_wait_for_older();//'
caught 'a wgmma started before its copies land' 'changed while it was running' 11_wgmma 11_wgmma/kernel.cu \
  '/cp_async_wait/d; /this step has landed/d; s/^ *start_copy/cp_async_wait(1); __syncthreads(); &/'
caught 'a wgmma started before its stage is full' 'changed while it was running' 12_tma 12_tma/kernel.cu \
  '/consumer_wait/d; s/^ *wgmma_wait_for_older/consumer_wait(\&shared->pipeline, step); &/'
caught 'a misaligned descriptor' 'multiple of 1024' 11_wgmma 11_wgmma/warpgroup_product.h 's/descriptor(b)/descriptor(b + 128)/'
caught 'a descriptor past its row' 'first row of a tile' 11_wgmma 11_wgmma/warpgroup_product.h 's|all_cols + k / 16|all_cols + k / 8|'
caught 'no wait for a full stage' 'wrong result|phase can never end' 12_tma 12_tma/pipeline.h '/mbarrier_wait(&pipeline->full/d'
caught 'no wait for an empty stage' 'wrong result|too many|changed while' 12_tma 12_tma/pipeline.h '/mbarrier_wait(&pipeline->empty/d'
caught 'a stage released while it is read' 'changed while it was running' 12_tma 12_tma/kernel.cu 's/if (step > 0)/if (true)/; s/step - 1/step/'
caught 'too many bytes expected' 'phase can never end' 12_tma 12_tma/kernel.cu 's/sizeof(Stage)/& + 16/'
caught 'a barrier used before it exists' 'before it was initialized|phase can never end' 12_tma 12_tma/kernel.cu '/init_pipeline/d'
caught 'a box rewritten while it is sent' 'wrong result' 12_tma 12_tma/tma_epilogue.h '/^ *await_free_box(/d'
caught 'a block that ends before its stores' 'never written' 12_tma 12_tma/kernel.cu '/finish_stores/d'
width=254 caught 'a store that ends inside a piece' 'in the padding' 12_tma 12_tma/tma_epilogue.h 's/problem->n % piece == 0/true/'
caught 'a misaligned box' 'rule of the TMA' 12_tma 12_tma/kernel.cu 's/tma_load(stage->a/& + 128/'
caught 'a pitch that the TMA cannot take' 'multiple of 16' 12_tma 12_tma/tma_gemm.h 's/problem->lda/& + 4/'
caught 'a stage that only its own block frees' 'phase can never end' 13_persistent 13_persistent/cluster_pipeline.h 's/lane_index() < CLUSTER_BLOCKS/lane_index() < 1/'
caught 'a block that ends before its peer' 'has ended' 13_persistent 13_persistent/kernel.cu '/producer_tail/d'

# The library has many files, so only one is compiled again, and linked with the rest as built.
# relinked CHAPTER UNIT FILE EDIT. The unit is a source file, or the start of a row's name; it is the
# edited file, or includes it.
build=$1
relinked() {
  local others row source=$2 settings=()
  row=$(asked_of_make "$build" "\$(firstword \$(filter $2%,\$(ROWS)))")
  if [ -n "$row" ]; then
    source=kernels/instance.cu
    mapfile -t settings < <(asked_of_make "$build" "\$(call row_settings,$row)")
  fi
  mapfile -t others < <(asked_of_make "$build" "\$(call chapter_objects,cpu,$1)" | grep -vF "/library/${row:-$2}.")
  edit "library/$3" "$4" && echo "#include <library/$source>" >"$scratch/source.c" &&
    exits 0 "${compile[@]}" "${settings[@]}" "$scratch/source.c" "${others[@]}" "${runtime[@]}" -lm -o "$scratch/mutant"
}

# library_is_caught PATTERN CHAPTER UNIT FILE EDIT FLAG...
library_is_caught() {
  relinked "${@:2:4}" && fails 1 "$1" "$scratch/mutant" "${@:6}"
}
bytes_are_caught() { library_is_caught 'wrong result' 15_full_gemm "$1" "$1" "${@:2}"; }
deep=(--m 9 --n 30 --k 20001)
check 'alpha applied to every slice as well' bytes_are_caught kernels/split_k.cu 's/\.alpha = 1/.alpha = problem->alpha/' "${deep[@]}" --alpha 3
check 'a ragged last slice left out' bytes_are_caught kernels/split_k.cu 's|(problem->k - 1) / slice_k + 1|problem->k / slice_k|' "${deep[@]}"
check 'one copy packed over the other' bytes_are_caught packing.c '/workspace = /d' --size 33
check 'unsigned A taken as signed' bytes_are_caught planner.c 's/== form.a_unsigned/== false/' --size 33 --in-type u8

# floats_are_caught PATTERN FILE EDIT FLAG...
floats_are_caught() { library_is_caught "$1" 16_fp32 simt-f32 "${@:2}"; }
small=(--m 20 --n 20 --k 200)
check 'the bound rejects a dropped step of K' floats_are_caught 'outside the bound' kernels/double_buffered.h '/buffers\[steps == 1\]/d' "${small[@]}"
check 'where it is too wide for that, whole numbers do' fails 1 'held only -1, 0 and 1' "$scratch/mutant" --m 4 --n 4 --k 10000
check 'it rejects a NaN' floats_are_caught 'D\[0\]\[0\] is -?nan' kernels/simt_kernel.h 's/accumulators = {{{0}}}/accumulators = {{{NAN}}}/' "${small[@]}"
check 'it rejects operands rounded to TF32' floats_are_caught 'outside the bound' types/f32.h \
  's|__uint_as_float(word)|__uint_as_float((word + 0x1000) \& ~0x1FFF)|' "${small[@]}"
check 'it rejects an unwritten float' floats_are_caught 'never written' kernels/simt_kernel.h '/drain_subtile/d' "${small[@]}"
halves_are_caught() { library_is_caught 'outside the bound' 17_half few_rows-bf16 "$@" --m 5 --n 24 --k 200; }
check 'it rejects a dropped step of halves' halves_are_caught kernels/few_rows.h 's/w < FRAGMENT_WORDS/& - 2/'
check 'it rejects bf16 that is cut short, and not rounded' halves_are_caught types/half_output.h \
  's/round_to_halves(HALF_TYPE, low, high)/__float_as_uint(low) >> 16 | (__float_as_uint(high) \& ~0xFFFF)/'
