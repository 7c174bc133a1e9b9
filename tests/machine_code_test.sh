#!/usr/bin/env bash
# The disassembly holds what tests/data/machine-code.txt says.    tests/machine_code_test.sh BUILD
set -u
. tests/expect.sh
if ! command -v cuobjdump >/dev/null || ! command -v nvdisasm >/dev/null; then
  skip 'the disassembly' 'needs cuobjdump and nvdisasm'
  exit
fi

mkdir "$scratch/sass"
# shellcheck disable=SC2016 # the dollars are Make's
while read -r object; do
  name=${object#"$1"/obj/gpu/}
  name=${name#chapters/}
  name=${name/kernels\//}
  name=${name%%.*}
  cuobjdump -sass "$object" >"$scratch/sass/${name/\//:}"
  # A row that the toolkit could not assemble has no code.
  if grep -q EXIT "$scratch/sass/${name/\//:}"; then echo "$name"; else skip "$name" 'this toolkit leaves it out' >&3; fi
done 3>&1 >"$scratch/names" < <(asked_of_make "$1" '$(filter %.cu.o %.row.o,$(sort $(foreach chapter,$(CHAPTERS),$(call kernel_objects,gpu,$(chapter)))))')

has() { grep -Eq -e "$2" "$scratch/sass/${1/\//:}"; }
lacks() { ! has "$@"; }

while IFS=';' read -r objects verb instruction architectures; do
  grep -P "^($objects)" "$scratch/names" >"$scratch/some" || check "there are objects called $objects" false
  while read -r name; do
    if has "$name" "arch = sm_($architectures)"; then
      check "$name $verb $instruction" "$verb" "$name" "$instruction"
    else
      skip "$name $verb $instruction" "needs ARCH to include $architectures"
    fi
  done <"$scratch/some"
done < <(sed '/^#/d; /^$/d; s/ *; */;/g' tests/data/machine-code.txt)
