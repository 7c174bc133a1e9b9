#!/usr/bin/env bash
# The page of --html: its file, and then what a real browser shows of it.    tests/viewer_test.sh BUILD
set -u
. tests/expect.sh
build=$(realpath "$1") course=$PWD
inspect=$build/inspect simulate=$build/simulate
cd "$scratch" || exit 1

# with_files NAME COMMAND...
with_files() { prints "wrote +$1.html" "${@:2}" --html "$1.html" --counts "$1-counts.csv" --trace "$1-trace.csv"; }
in_course() { exits "$1" env -C "$course" "${@:2}"; }

check 'a page beside the counts and the trace' with_files coords "$inspect/01_coords" --m 6 --n 7 --k 5 --ldb 64
check 'a page of shared memory' with_files tiles "$inspect/03_load_store" --m 16 --n 128 --k 128
check "a page of all of a chapter's variants" in_course 0 docs/viewer.sh "$scratch/variants.html" "$inspect/03_load_store" --m 16 --n 8 --k 128
check 'a page of four kernels' in_course 0 "$simulate" tests/simulate/four_gemms.cu --html "$scratch/gemms.html" --counts "$scratch/gemms-counts.csv"
check 'a page of a race' in_course 1 "$simulate" tests/simulate/faulty/race_shared.cu --html "$scratch/race.html"
cp "$err" race.txt
check 'a page of a wrong answer' in_course 1 "$build/tests/inspect/textbook" --variant flat --size 24 --html "$scratch/wrong.html"
check 'a page of one edge case' eval "exits 0 '$inspect/01_coords' --check --case 3 --html case.html && grep -q '\"lines\":' case.html"

markup='<img src=x onerror=alert(1)>.cu'
{
  printf '#include <cassert>\n// </script><!-- <b>"\\u003c" &amp; é \377</b>\r\n'
  echo '__global__ void kernel(int *p, int n) { *p = 0; assert(n < 2 && "<b>"); }'
  echo 'int main(int n, char **) { int *p; cudaMalloc(&p, 4); kernel<<<1, 1>>>(p, n); }'
} >"$markup"
check 'a page of a file full of markup' exits 0 "$simulate" "$markup" --html markup.html
check '... and of its fault' exits 1 "$simulate" "$markup" --html markup-fault.html -- 2

# Scattered addresses, so that no request is like the last: in full, these would take 7 MB.
{
  echo '#define AT(i) sum += p[(threadIdx.x * threadIdx.x * 77 + threadIdx.x * (i) * 131) % 65521]'
  echo '__global__ void kernel(int *p, int *out) { int sum = 0;'
  for line in {1..8}; do echo "for (int i = 0; i < 128; i++) AT(i * $line);"; done
  echo 'out[threadIdx.x] = sum; }'
  echo 'int main() { int *p, *out; cudaMalloc(&p, 1 << 18); cudaMemset(p, 0, 1 << 18); cudaMalloc(&out, 4096); kernel<<<1, 1024>>>(p, out); }'
} >large.cu
is_small() { exits 0 "$simulate" large.cu --html large.html && [ "$(wc -c <large.html)" -lt 5000000 ]; }
check 'a page stays under 5 MB' is_small

small=("$inspect/01_coords" --size 8)
keeps_other_files() {
  fails 2 'not one of our pages' "${small[@]}" --html large.cu && fails 2 'not one of our pages' "$simulate" large.cu --html large.cu &&
    grep -q kernel large.cu
}
check 'a file that is not a page is left alone' keeps_other_files
check 'a page is replaced' eval "exits 0 ${small[*]} --html case.html && [ \$(grep -c DOCTYPE case.html) -eq 1 ] && grep -q '8 × 8 × 8' case.html"
check 'a folder that is not there' fails 2 '--html no/x: cannot write' "${small[@]}" --html no/x
check 'a full disk' fails 1 'cannot write /dev/full' "${small[@]}" --html /dev/full
check 'one file for two things' fails 2 'a file that this run uses' "${small[@]}" --html x --counts x
check '--html with --sweep' fails 2 '--html does not go with --sweep' "${small[0]}" --sweep --html x
check '--html with all of --check' fails 2 'choose it by --case' "${small[0]}" --check --html x
check '--html with no inspector' fails 2 '--html needs the inspector' "$build/cpu/01_coords" --html x
check '... and with --no-inspect' fails 2 'need the inspector' "$simulate" large.cu --no-inspect --html x

if command -v chromedriver >/dev/null && command -v node >/dev/null; then
  timeout 300 node "$course/tests/viewer/pages.js" "$scratch"
else
  skip 'the pages, in a browser' 'needs Chromium, chromedriver and Node.js 18'
fi
