#!/bin/sh
# What `make install` does, with PREFIX and DESTDIR from the environment.
#
#     install.sh BUILD VERSION CUDA_LIBS CHAPTER...
#
# CUDA_LIBS is what the static library must be linked with. It is empty where there is no nvcc.
set -eu
build=$1 version=$2 cuda_libs=$3 top=$DESTDIR$PREFIX
shift 3
case $PREFIX in
/*) ;;
*) echo "error: PREFIX must be an absolute path, not '$PREFIX'" >&2; exit 2 ;;
esac

for chapter; do
  install -D "$build/cpu/$chapter" "$top/bin/layergemm-$chapter-cpu"
  [ -z "$cuda_libs" ] || install "$build/gpu/$chapter" "$top/bin/layergemm-$chapter"
done
install -D -m 644 LICENSE "$top/share/doc/layergemm/LICENSE"
if [ -z "$cuda_libs" ]; then
  echo "Installed the simulator's programs under $top. The GPU's, and the library, need nvcc on PATH."
  exit
fi

install -D -m 644 library/layergemm.h "$top/include/layergemm.h"
install -D -m 644 "$build/lib/liblayergemm.a" "$top/lib/liblayergemm.a"
install "$build/lib/liblayergemm.so.0" "$top/lib/liblayergemm.so.$version"
ln -sf "liblayergemm.so.$version" "$top/lib/liblayergemm.so.0"
ln -sf liblayergemm.so.0 "$top/lib/liblayergemm.so"
install -D -m 644 /dev/null "$top/lib/pkgconfig/layergemm.pc"
cat >"$top/lib/pkgconfig/layergemm.pc" <<END
prefix=$(printf '%s' "$PREFIX" | sed -e 's/[\\ "#]/\\&/g' -e "s/'/\\\\&/g")
libdir=\${prefix}/lib

Name: layergemm
Description: Matrix multiplication on NVIDIA GPUs, of bytes and floats, for any shape and layout
Version: $version
Cflags: -I\${prefix}/include
Libs: -L\${libdir} -llayergemm
Libs.private: $cuda_libs
END
echo "Installed the library and the programs under $top."
