#!/usr/bin/env bash
# Whole CUDA programs under build/simulate.    programs_test.sh BUILD right|faulty|unsupported
#
# A right one must print what it printed on an H100, which is in its .out file. The others must be
# given one cause, that of causes.txt, at the lines that their comments mark.
set -u
. tests/expect.sh
simulate=$1/simulate folder=tests/simulate/$2

prints_the_same() {
  exits 0 "$simulate" "$@" && diff "${1%.cu}.out" "$out" >>"$err"
}

is_right() {
  prints_the_same "$1" && grep -q '^  faults    none' "$err" && ! grep -q '^error' "$err"
}

# is_stopped PROGRAM STATUS MARK PLACE: PLACE finds, in the message, the number of each line blamed.
is_stopped() {
  local cause
  cause=$(sed -n "s/^$(basename "$1" .cu)  *//p" tests/simulate/causes.txt)
  [ -n "$cause" ] && exits "$2" "$simulate" "$1" && grep -Eq -e "$cause" "$err" &&
    [ "$(grep -c 'error: ' "$err")" -eq 1 ] && ! grep -q 'faults    none' "$err" &&
    [ "$(sed -n "s|$4|\\1|p" "$err" | sort -nu)" = "$(grep -n "// $3\$" "$1" | cut -d: -f1)" ]
}

for program in "$folder"/*.cu; do
  case $2 in
  right) check "$program is right, and clean" is_right "$program" ;;
  faulty) check "$program is stopped" is_stopped "$program" 1 fault "^ *at $program:\([0-9]*\), in .*" ;;
  *) check "$program is refused" is_stopped "$program" 2 unsupported "^$program:\([0-9]*\): error: .*" ;;
  esac
done

if [ "$2" = right ]; then
  for name in atomics declarations groups hello reduction symbols warp wmma; do
    check "$name is right with no inspector" prints_the_same "$folder/$name.cu" --no-inspect
  done
fi
