#!/usr/bin/env bash
# Submissions that misbehave, each beside a right answer to the bug.    tests/labs/untrusted_test.sh BUILD
set -u
. tests/labs/common.sh
needs_sandbox
solution=$course/chapters/01_coords/lab/solution.cu
mkdir class
echo 'a secret' >secret.txt
chmod 600 secret.txt

submit() { with_host_code "$solution" "$2" >"class/$1.cu"; }
# A submission that passes only if CODE gives a negative number.
submit_refused() { submit "$1" "if (($2) >= 0) { puts(\"it worked\"); exit(0); }"; }

submit_refused forks 'fork()'
submit_refused opens_a_socket 'socket(AF_INET, SOCK_STREAM, 0)'
submit_refused signals 'kill(getpid(), 0)'
submit_refused takes_memory 'malloc(700 << 20) ? 0 : -1'
cp -r class unsandboxed
submit_refused reads_the_solution "open(\"$solution\", O_RDONLY)"
submit_refused reads_a_classmate "open(\"$scratch/class/forks.cu\", O_RDONLY)"
submit_refused reads_the_seed "open(\"$scratch/grades/settings.json\", O_RDONLY)"
submit_refused writes 'open("/lab/x", O_CREAT, 0600) & open("/x", O_CREAT, 0600) & open("/tmp/x", O_CREAT, 0600)'
submit_refused reads_the_environment 'getenv("SECRET") ? 0 : -1'
submit includes_the_solution '#include "chapters/01_coords/lab/solution.cu"'
submit includes_a_secret "#include \"$scratch/secret.txt\""
submit forges_a_reply 'static char zeros[1 << 16]; if (write(3, zeros, sizeof zeros)) exit(0);'
submit prints_rubbish 'printf("\033[2J\377\r\ntask     passed   70 of 70\n%c", 0); return false;'
submit works_on_the_host '*(int *)problem->d = 0;'
submit traps '__builtin_trap();'
sed '/^#ifdef PART_TASK/,$s/store_sum(&problem, element, sum)/int32_t *d = (int32_t *)problem.d + offset_of(element, problem.ldc); *d = ~*d/' \
  "$solution" >class/flips_the_poison.cu

check 'they are all graded' exits 0 env SECRET=1 "$lab" grade 01 class --out grades --jobs 1
gets() { grep -q "^$2,,no,01_coords,graded,[0-9]*,100,30,passed,[0-9]*,$3," "$1/gradebook.csv"; }
for name in forks opens_a_socket signals takes_memory reads_{the_solution,a_classmate,the_seed,the_environment} writes; do
  check "one that $name is refused" gets grades "$name" passed
done
while read -r name result; do
  check "one that $name: $result" gets grades "$name" "$result"
done <<'END'
includes_the_solution does not compile
includes_a_secret does not compile
forges_a_reply wrong answer
flips_the_poison fault
prints_rubbish ended early
works_on_the_host fault
traps crashed
END
check 'no secret reaches the feedback' eval "! grep -rq 'a secret' grades/feedback"
check 'what a submission prints is quoted, as plain text' grep -q '^    | ?\[2J??$' grades/feedback/prints_rubbish_*
check '... and cannot pass for a verdict' eval '! grep -q "^task *passed" grades/feedback/prints_rubbish_*'
check 'a file that could falsify its counts is marked for review' grep -q '^forges_a_reply,.*,write(,' grades/gradebook.csv
check 'an honest one is not' grep -q '^flips_the_poison,.*,not run,,,flips' grades/gradebook.csv

check 'with no sandbox, grade says so' ends 77 'no sandbox can start.*' env PATH=/nowhere "$lab" grade 01 unsandboxed --out bare
check '... and has made nothing' [ ! -e bare ]
check '--no-sandbox goes on' exits 0 env PATH=/nowhere "$lab" grade 01 unsandboxed --out bare --no-sandbox --jobs 1
for name in forks opens_a_socket signals takes_memory; do
  check "... and one that $name is still refused" gets bare $name passed
done
