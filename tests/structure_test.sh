#!/usr/bin/env bash
# The rules of the source: use runs one way, and no layer is changed from outside.
#
#     tests/structure_test.sh
set -u
. tests/expect.sh

# none COMMAND...: it prints nothing. What it does print is shown.
none() { "$@" >"$err" 2>&1; [ ! -s "$err" ]; }
sources() { find "$@" \( -name '*.[ch]' -o -name '*.cu' \) ! -path 'common/compat/*'; }
includes() { sources "$@" | xargs grep -H '^ *#include "' | sed 's/: *#include "/ /; s/".*//'; }
mapfile -t layers < <(find chapters -maxdepth 2 -name '*.h')

check 'common includes no chapter, and not the library' none grep -E ' (chapters|library)/' <(includes common)

later_chapters() {
  includes chapters | awk '$2 ~ /^chapters/ && substr($2, 10, 2) > substr($1, 10, 2)'
}
check 'no chapter includes a later one' none later_chapters

library_too_early() {
  local last first
  last=$(includes library | sed -n 's/.* chapters.\(..\).*/\1/p' | sort | tail -n 1)
  first=$(includes chapters | sed -n 's/^chapters.\(..\).* library.*/\1/p' | sort | head -n 1)
  [[ $last < $first ]] || echo "the library uses chapter $last, and chapter $first uses the library"
}
check 'the library comes between the chapters that it uses and those that use it' none library_too_early

check "a .cu file includes only its own chapter's kernel.cu" none grep -v ' kernel\.cu$' <(includes chapters library common | grep '\.cu$')
check 'no layer has a default for a constant that it lacks' none grep -En '^ *# *(ifndef|undef)' "${layers[@]}"

# Every header that says what must come first, compiled with nothing before it.
compiles_alone() {
  local layer
  grep -lE '^ \* (Define|Include|Needs)' "${layers[@]}" | while read -r layer; do
    ! "${CC:-cc}" -std=c11 -I. -Werror=implicit-function-declaration -fsyntax-only -x c "$layer" 2>/dev/null || echo "$layer"
  done
}
check 'a layer that is included too early does not compile' none compiles_alone

from_compat() {
  local file header
  includes chapters library common tests | while read -r file header; do
    [ ! -e "common/compat/$header" ] && [[ $header != common/compat/* ]] || echo "$file includes $header"
  done
  sources chapters library common tests | xargs grep -nwF -f <(sed -n 's/^#define \([A-Z_]*\).*/\1/p' common/compat/names.h)
}
check 'nothing of ours uses common/compat' none from_compat

hidden_headers() { (cd common/compat && find . -name '*.h') | while read -r header; do [ ! -e "$header" ] || echo "$header"; done; }
check 'common/compat hides no header' none hidden_headers
