# Prints each kernel's speed limit and its measured speed, for gnuplot. Use it after plots/results.awk,
# on the file of limits and then one of results.
"limit_tops" in row { limit[kernel_name()] = row["limit_tops"]; cause[kernel_name()] = row["limited_by"]; next }
run_name() in limit { print limit[run_name()], row["tops"], run_name(), cause[run_name()] }
