#!/usr/bin/env bash
# Runs the test commands on standard input, one to a line, and adds up what they report.
#
#     tests/run.sh LOG_DIR <commands
#
# A command prints "ok ..." or "not ok ..." for each test, with "# SKIP why" after one that did not
# run. One that fails without saying so, or reports nothing, counts as a failure, unless its
# status is 77: it cannot run on this machine, and is skipped.
set -u
logs=$1 jobs=$(getconf _NPROCESSORS_ONLN)
rm -rf "$logs"
mkdir -p "$logs"
export CMOCKA_MESSAGE_OUTPUT=TAP

run_one() {
  local log=$1 command=$2 status=0 why
  timeout 900 bash -c "$command" >"$log" 2>&1 </dev/null || status=$?
  if [ "$status" -eq 77 ]; then
    why=$(sed -n 's/^error: //p' "$log")
    echo "ok - $command # SKIP $why" >>"$log"
  elif ! grep -q '^not ok' "$log" && { [ "$status" -ne 0 ] || ! grep -q '^ok' "$log"; }; then
    echo "not ok - exit status $status" >>"$log"
  fi
  if grep -q '^not ok' "$log"; then
    printf 'FAIL  %s\n%s\n' "$command" "$(grep -v '^ok' "$log" | sed 's/^/      /')"
  elif grep '^ok' "$log" | grep -qv '# SKIP'; then
    echo "pass  $command"
  else
    sed -n 's/^ok - \(.*\) # SKIP \(.*\)/skip  \1: \2/p' "$log"
  fi
}

number=0
while read -r command; do
  [ $((++number)) -le "$jobs" ] || wait -n
  run_one "$logs/$number.log" "$command" &
done
wait

count() { cat "$logs"/*.log | grep -Ec "$1"; }
skipped=$(count '^ok .*# SKIP')
passed=$(($(count '^ok ') - skipped))
failed=$(count '^not ok')
echo "$passed passed, $failed failed, $skipped skipped"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
