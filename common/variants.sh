#!/bin/sh
# Prints the names of a chapter program's variants, one to a line.    common/variants.sh PROGRAM
# The default is named even if the program is broken, so that a caller goes on to find that out.
echo default
"$1" --help | sed -n '/^Variants:/,/^$/s/^  \([a-z0-9_]*\) .*/\1/p' | sed 1d
