#!/bin/sh
# The part of `make install` that installs layergemm-simulate, with PREFIX and DESTDIR from the
# environment.    install.sh BUILD
set -eu
build=$1 top=$DESTDIR$PREFIX
files=$top/lib/layergemm/simulate-files

rm -rf "$files"
install -D "$build/simulate" "$top/lib/layergemm/simulate"
install -D "$build/simulate-files/translate" "$files/translate"
install -m 644 "$build/simulate-files/inspect.o" "$build/simulate-files/cpu.o" "$files"
find common chapters library -name '*.h' ! -path '*/lab/*' ! -path 'common/compat/*' | while read -r header; do
  install -D -m 644 "$header" "$files/$header"
done
ln -sf ../lib/layergemm/simulate "$top/bin/layergemm-simulate"
echo "Installed layergemm-simulate, which needs g++ to run."
