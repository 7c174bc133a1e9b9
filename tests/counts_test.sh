#!/usr/bin/env bash
# The inspector's counts against sums done by hand, and its files.    tests/counts_test.sh BUILD
set -u
. tests/expect.sh
inspect=$1/inspect hazards=$1/tests/inspect/hazards counts=$scratch/counts.csv

# run PROGRAM FLAG...
run() {
  rm -f "$counts"
  check "runs: ${SCENE:-} ${*##*/}" prints 'faults +none' "$@" --counts "$counts"
}

# total OPERATION COLUMN=SUM...
total() {
  local pair
  for pair in "${@:2}"; do
    check "  $1 $pair" prints "^$((${pair#*=}))\$" awk -f tests/total.awk -v operation="$1" -v column="${pair%%=*}" "$counts"
  done
}

# line FILE TEXT OPERATION 'REQUESTS SECTORS IDEAL WAVEFRONTS CONFLICTS' [MEMORY], for the line that holds the text.
line() {
  local number figure wanted=()
  number=$(grep -nF -m 1 -e "$2" "$1" | cut -d: -f1)
  read -ra figures <<<"$4"
  for figure in "${figures[@]}"; do wanted+=($((figure))); done
  check "  $2: $3 $4" grep -Eq ",$1,$number,[a-z_]+,${5:-[A-Za-z]+},$3,${wanted[0]},[0-9]+,$(IFS=, && echo "${wanted[*]:1}")," "$counts"
}

# in_flight SUM, by the last report.
in_flight() { check "  in flight: $1" grep -q "^  in flight $(($1)) bytes" "$out"; }

# 32 warps of 4 × 8 take 32 steps. A row of a warp's part of D is one sector.
run "$inspect/01_coords" --size 32
line chapters/01_coords/kernel.cu 'problem.a[' global_load '32*32 32*32*4 32*32 0 0'
line chapters/01_coords/kernel.cu 'problem.b[' global_load '32*32 32*32*8 32*32 0 0'
total global_store requests=32 sectors=32*4 ideal_sectors=32*4 bytes=32*32*4
total mad requests=32*32 products=32*32*32
check '  operations per byte' grep -q ',all,.*,0.164948,' "$counts" # 2 × 32³ ÷ 32 (12 × 1024 + 128)
check '  the worst line is the load of B' prints "^> load +1024 +8192 +1024 +8.00 +B +chapters/01_coords/kernel.cu:" "$inspect/01_coords" --size 32

# Rows 128 bytes apart meet in L1's banks. Rows 132 apart do not, and only B's eight tags take a second clock.
run "$inspect/01_coords" --m 32 --n 8 --k 128
check '  the limit is that of lesson 1' grep -q 'at most 1.39 TOPS on an H100, limited by L1 sectors' "$out"
total global_load l1_passes='8*128*(4+8)'
run "$inspect/01_coords" --m 32 --n 8 --k 128 --lda 132 --ldb 132
total global_load l1_passes='8*128*(1+2)'
run "$inspect/01_coords" --m 32 --n 5 --k 8
total mad idle_lanes='8*8*4*3'

# One block of 4 warps, and two steps. A lane loads 9 fragments a step, and 8 × (1 + 16) from the tiles.
run "$inspect/03_load_store" --m 16 --n 128 --k 256
in_flight 0
total global_load requests=4*2*9 sectors='(16+128)*256/32' ideal_sectors='(16+128)*256/32'
total shared_store requests=4*2*9 passes=4*2*9*4 conflicts=0
line chapters/03_load_store/kernel.cu '&tiles->a[' shared_load '4*2*8 0 0 4*2*8*2 0'
line chapters/03_load_store/kernel.cu '&tiles->b[' shared_load '4*2*8*16 0 0 4*2*8*16*4 0'
total syncthreads requests=4*2*2
run "$inspect/03_load_store" --m 16 --n 128 --k 256 --variant bank_conflicts
line chapters/03_load_store/kernel.cu '&tiles->b[' shared_load '4*2*8*16 0 0 4*2*8*16*32 4*2*8*16*28'

run "$inspect/05_dp4a" --m 64 --n 64 --k 128
total dp4a requests=64*64*128/4/32 products=64*64*128
total mad requests=0
run "$inspect/07_pipeline" --m 112 --n 64 --k 192 --variant store_conflicts
in_flight '(128+64)*64*2/3*192/193+1' # in two steps of three, and not in the epilogue's product; rounded up
total shared_store conflicts='3*(128+64)*64/128' # each 128 bytes of the three steps' tiles take two wavefronts
total syncthreads requests='4*(3+1)'
total syncwarp requests=4*2*2
run "$inspect/08_wmma" --m 128 --n 128 --k 64
total wmma requests=8*8*4 products=128*128*64
run "$inspect/09_mma_sync" --m 256 --n 128 --k 128 --variant no_swizzle
total mma_16x8x32 requests=16*16*4 products=256*128*128
line chapters/09_mma_sync/mma_product.h 'ldmatrix_x4(' shared_load '8*4*8 0 0 8*4*8*32 8*4*8*28'
run "$inspect/10_async_copy" --m 128 --n 128 --k 256
total cp_async requests='(128+128)*256/512'
total global_load sectors='(128+128)*256/32'
run "$inspect/10_async_copy" --m 128 --n 128 --k 512 --variant no_lookahead
in_flight '(128+128)*128*(2+2+1+0)/4*512/514+1' # the stages that fill during each of four steps
run "$inspect/12_tma" --m 128 --n 256 --k 768
in_flight '(128+256)*128*(3+2+2+2+1+0)/6'
check '  a GPU that lacks the TMA has no limit' eval "grep -q 'on an H100' $out && ! grep -q A100 $out"
run "$inspect/13_persistent" --m 256 --n 256 --k 256
total wgmma requests=2*8*8 products=256*256*256
total global_load requests=2*2*2 sectors='(256+256)*256/32' # the pair loads B only once
total cluster_sync requests=2*12 # at the start; at the end, the producers wait on mbarriers
run "$inspect/16_fp32" --m 128 --n 128 --k 32
total fma requests=128*128*32/32 products=128*128*32
total shared_load conflicts=0
total shared_store conflicts=0
line library/kernels/transposed_tiles.h 'load_fragment(' shared_load '8*32*4 0 0 8*32*4*2 0'
run "$inspect/17_half" --m 256 --n 512 --k 128
total half_wgmma requests=8*8*8 products=256*512*128 # eight tiles of 128 × 128: a narrower wgmma
run "$inspect/17_half" --m 128 --n 128 --k 64 --variant ampere
total mma_16x8x16 requests=8*16*4 products=128*128*64
run "$inspect/17_half" --m 128 --n 128 --k 32 --variant half2
total half2_fma requests=128*128*32/2/32 products=128*128*32

patterns=tests/hazards/patterns.cu
SCENE=staggered_lanes run "$hazards" --m 64 --n 1 --k 64
line $patterns '// staggered_lanes' global_load '2*8 2*8 2*8 0 0'
SCENE=uneven_loops run "$hazards" --m 64 --n 1 --k 64
line $patterns '// uneven_loops inside' global_load '2*3*4 2*3*4 2*3*4 0 0'
line $patterns '// uneven_loops after' global_load '2*3 2*3 2*3 0 0'
SCENE=odd_loops run "$hazards" --m 64 --n 1 --k 64
line $patterns '// odd_loops or' global_load '2*8 2*8 2*8 0 0'
line $patterns '// odd_loops inner' global_load '2*3*4 2*3*4 2*3*4 0 0'
line $patterns '// odd_loops outer' global_load '2*3 2*3 2*3 0 0'
SCENE=two_callers run "$hazards" --m 64 --n 1 --k 64
line $patterns '// two_callers' global_load '2*3*2 2*3*2 2*3*2 0 0'
SCENE=strides run "$hazards" --m 64 --n 1 --k 64
line $patterns '// strides column' shared_store '2 0 0 2*32 2*31'
line $patterns '// strides padded' shared_store '2 0 0 2 0'
line $patterns '// strides halves' shared_store '2 0 0 2*2 2'
line $patterns '// strides update' shared_load '2 0 0 2 0' padded
line $patterns '// strides update' shared_load '2 0 0 2 0' tile
line $patterns '// strides update' shared_store '2 0 0 2 0'
SCENE=structs run "$hazards" --m 64 --n 1 --k 64
line $patterns '// structs loose' global_load '2*4 2*4*16 2*4*4 0 0'
line $patterns '// structs aligned' shared_load '2 0 0 2*4 2*3'
line $patterns '// structs aligned' shared_store '2 0 0 2*4 0'

small=("$inspect/06_epilogue" --m 35 --n 79 --k 19)
same_every_time() {
  exits 0 "${small[@]}" --counts "$scratch/1.csv" --trace "$scratch/1.trace" && cp "$out" "$scratch/first" &&
    exits 0 "${small[@]}" --counts "$scratch/2.csv" --trace "$scratch/2.trace" --seed 2 &&
    cmp "$out" "$scratch/first" && cmp "$scratch/1.csv" "$scratch/2.csv" && cmp "$scratch/1.trace" "$scratch/2.trace"
}
check 'every run gives the same report, counts and trace' same_every_time

appends() {
  exits 0 "${small[@]}" --counts "$scratch/1.csv" && [ "$(grep -c ',all,' "$scratch/1.csv")" -eq 2 ] &&
    [ "$(grep -c '^chapter,' "$scratch/1.csv")" -eq 1 ] && awk -F, 'NF != 27 { exit 1 }' "$scratch/1.csv"
}
check '--counts appends whole rows' appends

keeps_to_first_columns() {
  cut -d, -f1-19 "$scratch/2.csv" | tee "$scratch/narrow.csv" >"$scratch/once.csv"
  exits 0 "${small[@]}" --counts "$scratch/narrow.csv" && cmp "$scratch/narrow.csv" <(cat "$scratch/once.csv" && sed 1d "$scratch/once.csv")
}
check 'a file that was begun with 19 columns keeps to them' keeps_to_first_columns

# Lane 10 of warp 1 owns row 5 and column 2, and its first load of B is of column 2.
traces() {
  exits 0 "$inspect/01_coords" --size 32 --trace "$scratch/trace.csv" &&
    grep -q ',gemm,global_load,1,0,10,B,64,1,2,0,1,,8,1$' "$scratch/trace.csv" &&
    grep -q ',gemm,global_store,1,0,10,D,648,4,5,2,1,,4,4$' "$scratch/trace.csv"
}
check '--trace gives each lane its place' traces

refuses_other_files() {
  exits 0 "${small[@]}" --csv "$scratch/results.csv" && cp "$scratch/results.csv" "$scratch/before.csv" &&
    grep -q '^06_epilogue,default,cpu,CPU simulator with inspector,' "$scratch/results.csv" &&
    fails 2 '^error: --counts .*header' "${small[@]}" --counts "$scratch/results.csv" &&
    fails 2 '^error: --trace .*header' "${small[@]}" --trace "$scratch/1.csv" &&
    cmp "$scratch/results.csv" "$scratch/before.csv"
}
check 'each kind of file takes only its own rows' refuses_other_files
check 'one new file for two things' fails 2 'a file that this run uses' "${small[@]}" --counts "$scratch/x" --trace "$scratch/x"
check 'a folder that is not there' fails 2 '--trace .*cannot write' "${small[@]}" --trace "$scratch/no/x"
check '--counts with --check' fails 2 '--counts does not go with --check' "${small[0]}" --check --counts "$scratch/x"
check '--counts with no inspector' fails 2 '--counts needs the inspector' "$1/cpu/06_epilogue" --counts "$scratch/x"

# Lanes 0, 8, 16 and 24 share the first of B's eight sectors.
panel=(awk -f plots/panel.awk -v x=0 -v y=0 "-vtitle=it's \`true\`")
panel_is_right() {
  prints "'8 sectors, for bytes that would fit in 1'" "${panel[@]}" -v pick=memory=B "$scratch/trace.csv" &&
    grep -q "'0, 8, 16, 24'" "$out" && grep -q "'it?s ?true?'" "$out"
}
check 'a panel shows what the trace holds, and its title stays text' panel_is_right
check 'a panel of nothing stops gnuplot' prints '^exit error' "${panel[@]}" -v pick=memory=C "$scratch/trace.csv"

draws_every_line() {
  exits 0 plots/pictures.sh "$scratch/my pictures" "$inspect/03_load_store" --m 16 --n 8 --k 16 &&
    [ "$(wc -l <"$err")" -eq 1 ] && [ "$(find "$scratch/my pictures" -name '*.png' -size +4k | wc -l)" -eq 8 ]
}
if command -v gnuplot >/dev/null; then
  check 'a picture for each of seven lines, and the owners' draws_every_line
else
  skip 'pictures' 'needs gnuplot'
fi
