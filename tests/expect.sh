# shellcheck shell=bash
# What the shell tests share. Each check prints one "ok" or "not ok" line, for tests/run.sh.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
out=$scratch/stdout err=$scratch/stderr

# check NAME COMMAND...: passes if the command succeeds.
check() {
  local name=$1
  shift
  if "$@"; then
    echo "ok - $name"
  else
    echo "not ok - $name"
    tail -n 20 "$out" "$err" 2>/dev/null | sed 's/^/#   /'
  fi
}

skip() {
  echo "ok - $1 # SKIP $2"
}

# exits STATUS COMMAND...: runs the command, and keeps what it prints in $out and $err.
exits() {
  local wanted=$1 status=0
  shift
  timeout 120 "$@" >"$out" 2>"$err" || status=$?
  echo "exit status $status" >>"$err"
  [ "$status" -eq "$wanted" ]
}

# prints PATTERN COMMAND...: it succeeds, and prints the pattern.
prints() {
  exits 0 "${@:2}" && grep -Eq -e "$1" "$out"
}

# fails STATUS PATTERN COMMAND...: it ends so, gives this cause, and claims no result and no speed.
fails() {
  exits "$1" "${@:3}" && grep -Eq -e "$2" "$err" && ! grep -Eq 'verified|TOPS| ms ' "$out"
}

# asked_of_make BUILD EXPRESSION: the words that it comes to in the Makefile, one to a line.
asked_of_make() {
  env -u MAKEFLAGS make -s --no-print-directory BUILD="$1" --eval "asked: ; @printf '%s\n' $2" asked
}
