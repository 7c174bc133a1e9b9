#!/bin/sh
# Writes a page with the inspector's viewer, on which a switch chooses among a chapter's variants.
#
#     docs/viewer.sh PAGE PROGRAM [FLAG...]
set -eu

page=$1
shift
for variant in $(common/variants.sh "$1"); do
  "$@" --variant "$variant" --html "$page.one" >/dev/null
  # Each run is two lines of its page: see common/viewer/page.c.
  if [ "$variant" = default ]; then cat "$page.one"; else grep '^<script type="application/json" class=' "$page.one"; fi
done >"$page"
rm "$page.one"
