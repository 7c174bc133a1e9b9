#!/bin/sh
# Prints, as CSV, what the inspector counts and what Nsight Compute measures, for every variant: on
# a problem of whole tiles, and on a ragged one. plots/compare.awk judges the result.
#
#     plots/compare.sh BUILD CHAPTER...
set -eu

[ $# -ge 2 ] || { echo "usage: $0 BUILD CHAPTER..." >&2; exit 2; }
command -v ncu >/dev/null || { echo 'error: this needs Nsight Compute (ncu) on PATH' >&2; exit 77; }
build=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Our name, the inspector's operation and column, and Nsight's counter.
figures='global_loads global_load requests l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum
global_load_sectors global_load sectors l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum
global_stores global_store requests l1tex__t_requests_pipe_lsu_mem_global_op_st.sum
global_store_sectors global_store sectors l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum
shared_load_passes shared_load passes l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum
shared_store_passes shared_store passes l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum'
counters=$(echo "$figures" | cut -d' ' -f4 | paste -sd,)

# A GEMM is one kernel or two. Of the first two launches, a repeat of the first is not added.
measured() {
  awk -v counter="$1" '
    / Context [0-9]+, Stream / { repeat = $1 == first; if (first == "") first = $1 }
    $1 == counter && !repeat { gsub(/,/, "", $NF); sum += $NF; found = 1 }
    END { if (found) printf "%.0f", sum; exit !found }' "$scratch/ncu" ||
    { echo "error: ncu did not report $1:" && cat "$scratch/ncu" && exit 1; } >&2
}

# compare CHAPTER VARIANT M N K
compare() {
  run="$1,$2,$3,$4,$5" program=$1
  set -- --variant "$2" --m "$3" --n "$4" --k "$5"
  rm -f "$scratch/counts"
  "$build/inspect/$program" "$@" --counts "$scratch/counts" >/dev/null &
  ncu --clock-control none --kernel-name 'regex:^(gemm|finish)$' --launch-count 2 --kill yes \
    --print-units base --metrics "$counters" "$build/gpu/$program" "$@" >"$scratch/ncu" || true
  wait $!
  echo "$figures" | while read -r name operation column counter; do
    counted=$(awk -f plots/total.awk -v operation="$operation" -v column="$column" "$scratch/counts")
    on_card=$(measured "$counter")
    echo "$run,$name,$counted,$on_card"
  done
}

echo chapter,variant,m,n,k,figure,counted,measured
for chapter; do
  for variant in $(common/variants.sh "$build/gpu/$chapter"); do
    compare "$chapter" "$variant" 256 256 256
    compare "$chapter" "$variant" 211 149 300
  done
done
