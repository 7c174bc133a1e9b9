#!/usr/bin/env bash
# Planted mistakes: each must end in exit 1, a cause, and no speed.    tests/faults_test.sh BUILD BACKEND
set -u
. tests/expect.sh
faulty=$1/tests/$2/faulty
shape=(--m 12 --n 11 --k 10 --ldc 13)

# caught MISTAKE PATTERN [FLAG...]
caught() {
  MISTAKE=$1 check "$1" fails 1 "$2" "$faulty" "${shape[@]}" "${@:3}"
}

MISTAKE=none check 'no mistake, no alarm' prints 'verified' "$faulty" "${shape[@]}"
caught wrong_value 'D\[11\]\[9\] is -?[0-9]+; expected'
check 'the map marks it' grep -Eq '^  row 11 +\.{9}X\.$' "$err"
caught nan 'D\[11\]\[9\] is nan' --out-type f32
caught unwritten 'D\[11\]\[9\] was never written'
caught write_past 'past its last element'
caught write_before 'before its first element'
caught write_padding 'padding after row 0'
caught write_padding 'padding after row 0' --ldc 1000000
caught read_padding '1 of the 12 x 11 elements'
caught misaligned 'misaligned'
caught too_much_shared '1048576 bytes of shared memory; the .* allows .*[0-9]{5}'
caught too_many_threads '2048 threads.*allows .*1024'
caught wild_address 'illegal|invalid'

if [ "$2" = cpu ]; then
  caught read_past 'thread 5 touched an illegal address'
  caught no_barrier_before_read 'wrong result'
  caught no_barrier_before_write 'wrong result'
  caught early_return 'barrier at tests/faulty/kernel.cu:[0-9]+ for thread 5, which has returned'
  caught deadlock 'deadlock: thread 0 waits at .*:[0-9]+, and thread 5 at .*:[0-9]+'
  LAYERGEMM_PATIENCE=1 caught endless_loop 'without finishing, and thread 5'
  LAYERGEMM_PATIENCE=1 caught endless_barriers 'without finishing'
fi

# named MISTAKE CAUSE SMALLEST FLAG...: that cause alone, a map, and a command that fails at that shape.
is_named() {
  fails 1 "^cause: $2" "$faulty" "${@:4}" && [ "$(grep -c '^cause' "$err")" -eq 1 ] && grep -Eq '^  row [0-9]+ +[.X]*X' "$err" &&
    grep -q "smallest failing shape .* is $3:" "$err" &&
    fails 1 "of the ${3% x *} elements" sh -c "$(sed -n '/smallest failing shape/{n;p;}' "$err")"
}
named() {
  MISTAKE=$1 check "$1 is named" is_named "$@"
}
ragged=(--m 21 --n 19 --k 29)
named transposed 'D is transposed' '1 x 2 x 1' --size 40
named column_major 'D is transposed' '2 x 2 x 1' "${ragged[@]}"
named edge_rows 'the edge rows from 16 on were never written' '1 x 1 x 1' "${ragged[@]}"
named edge_cols 'the edge columns from 16 on were never written' '1 x 1 x 1' "${ragged[@]}"
named edges 'the edge rows from 16 on, and the edge columns from 16 on, were' '1 x 1 x 1' "${ragged[@]}"
named k_tail 'the tail of K was dropped: .* k = 0 to 23, where K is 29' '1 x 1 x 1' "${ragged[@]}" --alpha 3 --beta 5
named last_tile 'only the last tile along K was counted: .* k = 24 to 28' '1 x 1 x 9' "${ragged[@]}"
named unsigned 'the bytes of A and B were read as unsigned' '1 x 1 x [1-4]' "${ragged[@]}"
named unsigned_a 'the bytes of A were read as unsigned' '1 x 1 x [1-4]' "${ragged[@]}"
named beta_ignored 'beta was ignored' '1 x 1 x 1' "${ragged[@]}" --beta 3
named beta_added 'beta was applied twice: beta . C was added' '1 x 1 x 1' "${ragged[@]}" --beta 3
named beta_squared 'beta was applied twice: C was multiplied' '1 x 1 x 1' "${ragged[@]}" --beta 3
named added_to_d 'the sums were added to what D held' '1 x 1 x 1' "${ragged[@]}"
named unwritten 'every wrong element was never written' '1 x 2 x 1' "${ragged[@]}"
floats=("${ragged[@]}" --out-type f32 --alpha 0.001 --beta 0.3)
named beta_added 'beta was applied twice' '1 x 1 x 1' "${floats[@]}"
named two_roundings 'D differs only in its rounding' '[1-5] x [1-5] x [1-5]' "${floats[@]}"

has_no_name() {
  fails 1 'wrong result' "$faulty" "${ragged[@]}" && ! grep -q '^cause' "$err"
}
for mistake in wrong_value read_padding k_tail_and_one_wrong; do
  MISTAKE=$mistake check "$mistake is given no cause" has_no_name
done

export MISTAKE=wrong_value

# The command that a failure prints must, given to a shell, fail in the very same way.
repeats() {
  exits 1 "$@" && cp "$err" "$scratch/first" &&
    exits 1 sh -c "$(sed -n '/^To repeat it:/{n;p;}' "$err")" && cmp "$err" "$scratch/first"
}
check 'the command repeats it' repeats "$faulty" "${shape[@]}" --seed 9 --out "$scratch/it's \$HOME; x.npy"
check 'the command repeats a case of --check' repeats "$faulty" --check --seed 9

leaves_files_whole() {
  echo precious >"$scratch/d.npy"
  exits 1 "$faulty" "${shape[@]}" --out "$scratch/d.npy" --csv "$scratch/new.csv" &&
    [ "$(cat "$scratch/d.npy")" = precious ] && [ ! -e "$scratch/new.csv" ]
}
check 'a wrong result writes no file' leaves_files_whole
