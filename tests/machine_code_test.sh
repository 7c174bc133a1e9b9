#!/usr/bin/env bash
# The disassembly holds what the lessons say that it does.    tests/machine_code_test.sh BUILD
set -u
. tests/expect.sh
objects=$1/obj/gpu/chapters
if ! command -v cuobjdump >/dev/null || ! command -v nvdisasm >/dev/null; then
  skip 'the disassembly' 'needs cuobjdump and nvdisasm'
  exit
fi

has() { grep -Eq -e "$1" "$scratch/sass"; }
lacks() { has EXIT && ! has "$1"; }

for object in "$objects"/*/*.cu.o; do
  name=${object#"$objects"/}
  name=${name%.cu.o}
  cuobjdump -sass "$object" >"$scratch/sass"
  case $name in
  0[1-4]_*) check "$name has no dp4a" lacks 'IDP' ;;
  0[5-7]_*) check "$name has dp4a" has 'IDP\.4A\.S8\.S8' ;;
  esac
  case $name in
  */runtime_index) check "$name uses local memory" has 'LDL' ;;
  *) check "$name uses no local memory" lacks 'LDL|STL' ;;
  esac
  case $name in
  0[12]_* | */narrow) check "$name loads single bytes" lacks 'LDG\.E\.(64|128)' ;;
  *) check "$name loads 16 bytes at once" has 'LDG\.E\.128' ;;
  esac
  case $name in
  0[67]_*) check "$name stores 16 bytes at once" has 'STG\.E\.128' ;;
  esac
done
