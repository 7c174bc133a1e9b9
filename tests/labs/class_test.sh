#!/usr/bin/env bash
# A whole class, with the time that it takes as a comment.    tests/labs/class_test.sh BUILD
set -u
. tests/labs/common.sh
needs zip
needs_sandbox
make_class 05_dp4a 120 export >due.txt
grade=("$lab" grade 05 export --jobs 2)
grades() { "${grade[@]}" --out "$1" >"$out" 2>"$err" && diff due.txt <(results_of "$1"); }

SECONDS=0
check '120 submissions get what is due' grades first
echo "# 120 submissions of lab 05 took $SECONDS s, two at a time"
check 'and again, with another seed' grades second
check 'a run is interrupted' interrupt TERM 30 third "${grade[@]}" --out third
check 'and then killed' interrupt KILL 70 third "${grade[@]}" --out third
check 'and then finishes' grades third
check 'the three gradebooks are the same' eval 'cmp {first,second}/gradebook.csv && cmp {first,third}/gradebook.csv'
