# Prints one kernel's results as gnuplot data, a problem to a line. Use it after results.awk, and set:
#   kernel  as results.awk names it: 14, or 14/large_tiles
#   which   "suite", the shapes of plots/suite.txt; or "awkward", those that are not the book's one form
function label() {
  return (row["m"] == row["n"] && row["n"] == row["k"] ? row["m"] "³" : row["m"] " × " row["n"] " × " row["k"]) \
         (row["layout"] != "rc" ? ", " row["layout"] : "") (row["in_type"] != "s8" ? ", " row["in_type"] : "") \
         (row["batch"] > 1 ? ", batch of " row["batch"] : "")
}

function is_awkward() { return row["out_type"] == "s32" && (!row["plain"] || row["n"] % 16 || row["k"] % 16) }

row["backend"] == "gpu" && kernel_name() == kernel {
  require("layout in_type batch", "^[a-z0-9]+$", "a lower-case name") # they go into a label
  run = run_name()
  if (which == "awkward" && is_awkward() && !(run in line)) order[++count] = run
  # 1 the problem, 2-4 TOPS with its range, 5 the baseline's
  work = row["tera_operations"]
  line[run] = sprintf("\"%s\" %g %g %g %s", label(), row["tops"], work / row["max_us"], work / row["min_us"],
                      row["baseline_us"] > 0 ? work / row["baseline_us"] : "NaN")
}

END {
  if (which == "suite") count = read_suite()
  for (i in suite_shape) order[i] = suite_run(kernel, i)
  for (i = 1; i <= count; ++i) if (order[i] in line) print line[order[i]]
}
