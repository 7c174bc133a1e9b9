#!/usr/bin/env bash
# Readers' own chapters, written for release 10448c0, still build and run. Copies of that release's
# chapters stand in for them: between them they use every header, and every way to include one.
#
#     tests/released_chapters_test.sh cpu|nvcc
set -u
. tests/expect.sh
course=$scratch/course
mkdir -p "$course/chapters" "$scratch/old"
ln -s "$PWD"/{Makefile,common,docs,library,plots,tests} "$course"
ln -s "$PWD"/chapters/* "$course/chapters"
tar -xf tests/data/release-10448c0.tar.gz -C "$scratch/old"

# A copy has its own kernels and its own links.mk, and takes the headers from the course.
copies=()
for folder in "$scratch"/old/chapters/*; do
  name=${folder##*/} copy=my${folder##*/}
  mkdir "$course/chapters/$copy"
  for file in "$folder"/*.{c,cu,mk}; do
    [ ! -f "$file" ] || sed -E "s,chapters/$name/([a-z_0-9]*\.cu),chapters/$copy/\1,; s/^LINKS_$name/LINKS_$copy/" "$file" >"$course/chapters/$copy/${file##*/}"
  done
  copies+=("$copy")
done
# Not with WERROR: an old switch over LayergemmStatus lacks the newer cases, as its header warned.
make=(env -u MAKEFLAGS -u BUILD -u WERROR make -C "$course" CFLAGS=-O0 NVCCFLAGS=-O3 ARCH=90a)

if [ "$1" = nvcc ]; then # these launch through the headers that forward
  for copy in my12_tma my14_split_k; do
    check "$copy compiles for a GPU" exits 0 "${make[@]}" "build/obj/gpu/chapters/$copy/kernel.cu.o"
  done
  exit
fi
for copy in "${copies[@]}"; do
  check "$copy builds" exits 0 "${make[@]}" NVCC=none "build/cpu/$copy"
  for variant in $(common/variants.sh "$course/build/cpu/$copy"); do
    check "$copy, $variant, is right" prints verified "$course/build/cpu/$copy" --variant "$variant" --m 35 --n 79 --k 150
  done
done
