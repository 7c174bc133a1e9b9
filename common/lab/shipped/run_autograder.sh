#!/usr/bin/env bash
# Gradescope runs this for each submission. To try it elsewhere, set AUTOGRADER to a folder that has
# this archive unzipped in source/, and a submission in submission/.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}"
mkdir -p results
mapfile -t options <source/options
status=0
source/course/build/lab gradescope @NN@ submission --out results/results.json "${options[@]}" || status=$?
if [ $status -ne 0 ]; then
  why='The autograder failed'
  [ $status -ne 77 ] || why='No sandbox, or no compiler, can start here. See "build/lab autograder --no-sandbox"'
  printf '{"score": 0, "output": "NOT GRADED, through no fault of yours. Tell your instructor: %s."}\n' \
    "${why//\"/\\\"}" >results/results.json
fi
exit $status
