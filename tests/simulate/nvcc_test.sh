#!/usr/bin/env bash
# The simulator's test programs are real CUDA: nvcc compiles them. With "run", the right ones are
# also run on the GPU, and must print their .out files.
#
#     nvcc_test.sh compile|run PROGRAM...
set -u
. tests/expect.sh
mode=$1 nvcc=("${NVCC:-nvcc}" -std=c++17 -I.)

prints_the_same() {
  exits 0 "${nvcc[@]}" -arch=native "$1" -o "$scratch/program" && exits 0 "$scratch/program" &&
    diff "${1%.cu}.out" "$out" >>"$err"
}

for program in "${@:2}"; do
  if [ "$mode" = run ]; then
    check "$program prints the same on the GPU" prints_the_same "$program"
  else # as far as PTX, which takes it through all of CUDA's rules
    check "nvcc compiles $program" exits 0 "${nvcc[@]}" -arch=sm_90 -rdc=true -ptx "$program" -o "$scratch/ptx"
  fi
done
