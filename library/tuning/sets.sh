#!/bin/sh
# Prints sets of workloads, for build/tools/race and build/tools/sweep. See workload.h.
#
#     library/tuning/sets.sh SET...
#
# The planner is judged on llama, drawn, suite, batches, layouts, experts, epilogues, w8a8, fp8, int4 and
# ablations, or "judged" for all. Its costs are fitted on tuning, which shares no
# shape with them. older is the part of that which is timed as on older GPUs, and ampere adds int4. SEED redraws drawn.
set -eu
export LC_ALL=C.UTF-8

# as SET TYPES LAYOUT KIND: each "entries m n k" of standard input, in each of the types.
as() {
  awk -v set="$1" -v types="$2" -v layout="$3" -v kind="$4" -v OFS=, '
    NF { shapes[++count] = $1 OFS $2 OFS $3 OFS $4 }
    END { for (t = 1; t <= split(types, type, " "); ++t) for (i = 1; i <= count; ++i) print set, type[t], layout, kind, shapes[i] }'
}

# draw SEED COUNT RANGE RANGE RANGE RANGE: log-uniform sizes, each range as "least most unit".
# Every awk has another rand(), so this is the Park-Miller generator.
draw() {
  awk -v seed="$1" -v count="$2" -v ranges="$3 $4 $5 $6" '
    function uniform() { seed = seed * 48271 % 2147483647; return seed / 2147483647 }
    BEGIN {
      split(ranges, r, " ")
      uniform(); uniform()
      while (count--) for (i = 1; i < 12; i += 3)
        printf "%d%s", int(r[i] * (r[i + 1] / r[i]) ^ uniform() / r[i + 2] + 0.5) * r[i + 2], (i < 10 ? " " : "\n")
    }'
}

llama() {
  for m in "$@"; do
    printf "1 $m %s\n" '6144 4096' '4096 4096' '28672 4096' '4096 14336'
  done
}

suite() { sed 's/^/1 /' "$(dirname "$0")/../../plots/suite.txt"; }

one='1 1 1'
layers() {
  draw 20 24 "$one" '1 40 1' '2048 32768 256' '2048 16384 512'
  draw 21 40 "$one" '40 4096 8' '2048 32768 256' '2048 16384 512'
  draw 22 32 "$one" '1 40 1' '2048 9216 128' '2048 9216 256'
}

tuning() {
  {
    draw 11 220 "$one" '48 9000 16' '256 9000 16' '256 9000 16'
    draw 12 60 "$one" '64 4096 64' '1024 32768 256' '1024 16384 256'
    draw 23 12 "$one" '4096 12288 256' '4096 12288 256' '3072 9216 256'
    draw 13 40 "$one" '1 100 1' '1024 32768 256' '1024 16384 256'
    draw 14 12 "$one" '1 300 1' '32 1024 16' '64 32768 64'
    draw 15 16 '3 200 1' '64 1200 64' '64 1200 64' '64 1200 64'
  } | as tuning 's8 bf16' rc plain
  { draw 16 36 "$one" '32 3000 16' '256 6000 16' '256 6000 16' && draw 17 12 "$one" '1 48 1' '512 12000 16' '512 12000 16'; } |
    as tuning f32 rc plain
  draw 19 8 "$one" '1 32 1' '256 8192 16' '256 8192 16' | as tuning f16 rc plain
  draw 18 16 '6 100 1' '200 30000 1' '1024 3072 128' '1024 3072 128' | as tuning bf16 rc grouped
  layers | as tuning e4m3 rc blocks
  layers | as tuning bf16 rc int4
}

print_set() {
  case $1 in
  llama) llama 1 16 64 128 256 512 1024 4096 | as llama 's8 bf16' rc plain ;;
  drawn) draw "${SEED:-2029}" 40 "$one" '64 9400 16' '256 9400 16' '256 9400 16' | as drawn 's8 bf16' rc plain ;;
  suite) suite | as suite 's8 bf16 f32' rc plain ;;
  batches) printf '%s\n' '32 1024 1024 1024' '96 512 512 64' '256 128 128 128' '8 256 14336 4096' | as batches 's8 bf16' rc plain ;;
  layouts)
    for layout in rr cr cc; do echo 1 4096 4096 4096 | as layouts 's8 bf16' $layout plain; done
    echo 1 16 8192 8192 | as layouts 's8 bf16' rr plain
    ;;
  experts)
    printf '%s\n' '8 4096 14336 4096' '8 256 14336 4096' '128 32768 1536 2048' '128 1024 1536 2048' '64 8192 2048 1408' |
      as experts bf16 rc grouped
    ;;
  epilogues) llama 16 512 4096 | as epilogues s8 rc scaled && llama 512 4096 | as epilogues bf16 rc added ;;
  ablations)
    printf '1 %s\n' '256 256 256' '1024 1024 1024' '4096 4096 4096' '512 6144 4096' '3712 8400 8944' '256 256 65536' '128 1024 8192' \
      '16 8192 8192' '160 14336 4096' '4096 4100 4096' '4096 4095 4096' | as ablations s8 rc plain
    echo 1 4096 4096 4096 | as ablations s8 rc added
    printf '1 %s\n' '4096 4096 4096' '16 8192 8192' | as ablations bf16 rr plain
    for kind in plain rows zero gelu gated blocks; do echo 1 1024 28672 4096 | as ablations s8 rc $kind; done
    echo 1 1024 28672 4096 | as ablations e4m3 rc plain
    echo 1 16 4096 4096 | as ablations e4m3 rc blocks
    printf '1 16 4096 %s\n' 4096 14336 | as ablations bf16 rc int4
    ;;
  w8a8) llama 1 16 64 128 256 512 1024 4096 | as w8a8 s8 rc rows ;;
  fp8) llama 1 16 64 128 256 512 1024 4096 | as fp8 e4m3 rc blocks ;;
  int4) llama 1 16 64 128 256 512 1024 4096 | as int4 bf16 rc int4 ;;
  judged) for set in llama drawn suite batches layouts experts epilogues w8a8 fp8 int4 ablations; do print_set $set; done ;;
  tuning) tuning | awk -F, -v judged="$(print_set judged | cut -d, -f5- | tr '\n' ' ')" '!index(" " judged, " " $5 "," $6 "," $7 "," $8 " ")' ;;
  older) print_set tuning | awk -F, '$4 == "plain" && $2 != "f32" && $6 * $7 * $8 < 4e10 && NR % 3 == 0 { if ($2 == "bf16" && NR % 2) $2 = "f16"; print }' OFS=, ;;
  ampere) print_set older && print_set tuning | awk -F, '$4 == "int4" && $6 * $7 * $8 < 4e10 && NR % 2' ;;
  *) echo "error: there is no set called $1" >&2 && exit 2 ;;
  esac
}

[ $# -gt 0 ] || { echo "usage: $0 SET..." >&2; exit 2; }
for name; do
  print_set "$name"
done
