# Prints the rows that a plot wants, as gnuplot data. Use it after results.awk, and set:
#   backend  gpu or cpu
#   shape    "ladder" (the default size), "depths" (4096 x 4096 x K), "cubes" (multiples of 128),
#            or a number, for the cubes that are its multiples
#   chapter  one chapter, or "" for all
#   variant  one variant, or "" for all
function wanted(    step) {
  if (row["backend"] != backend || !row["plain"]) return 0
  if (chapter != "" && row["chapter"] != chapter) return 0
  if (variant != "" && row["variant"] != variant) return 0
  step = shape == "cubes" ? 128 : shape + 0
  if (step) return row["m"] == row["n"] && row["n"] == row["k"] && row["k"] > 0 && row["k"] % step == 0
  if (backend == "cpu") return 1
  return row["m"] == 4096 && row["n"] == 4096 && (shape == "depths" ? row["k"] <= 4096 : row["k"] == 4096)
}

wanted() {
  work = row["tera_operations"]
  bytes = (row["m"] + row["n"]) * row["k"] + 4 * row["m"] * row["n"]
  # 1 chapter, 2 variant, 3 K, 4-6 TOPS with its range, 7 the baseline's, 8 the intensity, 9-11 ms,
  # 12 the type of A and B
  line[sprintf("%s %d %s %10d", row["chapter"], row["variant"] != "default", row["variant"], row["k"])] = \
    sprintf("%s %s %d %g %g %g %s %g %g %g %g %s", row["chapter"], row["variant"], row["k"], row["tops"],
            work / row["max_us"], work / row["min_us"],
            row["baseline_us"] > 0 ? work / row["baseline_us"] : "NaN", 1e6 * work / bytes,
            row["median_us"] / 1e3, row["min_us"] / 1e3, row["max_us"] / 1e3, usual_type())
}

END {
  sorter = "LC_ALL=C sort | cut -f 2"
  for (key in line) print key "\t" line[key] | sorter
  close(sorter)
}
