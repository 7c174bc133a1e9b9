#!/usr/bin/env bash
# Looking into a lab: --html, --trace, --trial, --size, --gdb and printf.    tests/labs/debugging_test.sh BUILD
set -u
. tests/labs/common.sh
solution=$course/chapters/01_coords/lab/solution.cu
cp "$(starter_of 01)" lab01.cu

draws_each_part() {
  ends 1 '^total 0 of 100' "$lab" check 01 --html page.html --trace trace.csv && [ "$(grep -c 'class="run"' page.html)" -eq 3 ] &&
    grep -q '"name":"task".*"map":{.*"patches":\["--' page.html && grep -q '"file":"lab01.cu","lines":\[\[1,' page.html
}
check 'a page has each part, with its source, and the map of a wrong D' draws_each_part

traces() {
  prints '^total 100' "$lab" check 01 --file "$solution" --trace trace.csv && [ "$(grep -c '^chapter,' trace.csv)" -eq 1 ] &&
    grep -Eq '^lab01,task,s32,([0-9]+,){3}lab01.cu,[0-9]+,[a-z_]+,global_load,0,0,31,A,' trace.csv && awk -F, 'NF != 22 { exit 1 }' trace.csv
}
check "a trace has the inspector's columns, and a score is as without it" traces

shows_fault() {
  ends 1 '^bug +fault' "$lab" check 10 --file "$(starter_of 10)" --part bug --html page.html &&
    grep -Eq '"witnesses":.*"deed":"reads".*"lab10.cu".*"scene":' page.html
}
check 'a page has a fault' shows_fault

check 'a trial that is not there lists those that are' ends 2 '^ +2  [a-z]' "$lab" check 01 --part task --trial none
second=$(sed -n 's/^ *2  //p' "$err")
one_trial() {
  prints "In the trial \"$second\"" "$lab" check 01 --file "$solution" --part task --trial "$1" && grep -q 'no score' "$out" &&
    grep -q 'requests' "$out" && ! grep -Eq '^total|of 70' "$out"
}
check 'one trial, by its number, shows its counts and no score' one_trial 2
check '... or by its name' one_trial "$second"
check 'sizes of your own' prints 'm 9, n 9, k 70;' "$lab" check 01 --file "$solution" --part bug --size 9 --k 70
check '... on which a wrong kernel exits 1' ends 1 'sizes are your own' "$lab" check 01 --part task --size 9

with_host_code "$solution" 'printf("m is %d\n", problem->m);' >prints.cu
under_its_trial() {
  ends 1 '^task +passed' "$lab" check 01 --file prints.cu --part task || return
  grep -A2 "printed this in the trial \"$second\"" "$out" >second.txt
  [ "$(grep -c '| m is' second.txt)" -eq 1 ] && exits 0 "$lab" check 01 --file prints.cu --part task --trial 2 &&
    grep -q "$second\": m $(sed -n 's/.*m is //p' second.txt)," "$out"
}
check 'printf is shown under its own trial' under_its_trial

with_host_code "$solution" 'dprintf(4, "</script><img src=x>\n=SUM(A1),b\n");' >writes.cu
stays_text() {
  exits 0 "$lab" check 01 --file writes.cu --part task --trial 1 --html page.html --trace written.csv &&
    ! grep -q '<img' page.html && grep -q ",'=SUM(A1),b$" written.csv
}
check "what a student's program adds to the recording stays text" stays_text

if command -v gdb >/dev/null; then
  printf 'print threadIdx.x\ninfo args\nquit\n' >commands
  reaches_kernel() {
    exits 1 "$lab" check 01 --gdb <commands && grep -q '^gdb runs the warm-up' "$out" &&
      grep -q '^Breakpoint 2 at .*lab01.cu' "$out" && grep -Eq 'problem = \{m = [0-9]+' "$out"
  }
  check '--gdb stops in the kernel of the first part that fails' reaches_kernel
  check "... and knows threadIdx in an empty kernel" eval "exits 1 '$lab' check 01 --part task --gdb <commands && grep -Eq '[$]1 = [0-9]+' $out"
else
  skip '--gdb' 'needs gdb'
fi

while IFS='|' read -r cause words; do
  read -ra arguments <<<"$words"
  check "check 01 $words is refused" ends 2 "$cause" "$lab" check 01 "${arguments[@]}"
done <<'END'
choose one with --part|--trial 1
--size takes a whole number from 1 to 4096|--part bug --size 0
too much to inspect|--part bug --size 2000
does not go with|--part bug --trial 1 --gpu
not one of our pages|--html lab01.cu
our comma-separated header|--trace lab01.cu
a file each|--html x --trace x
END
