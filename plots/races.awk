# Reads the CSV of `make race` for the other awk scripts. Use it after results.awk.
#
# A row's name is SET@TYPE; or for one workload, TYPE@MxNxK, and then @LAYOUT if that is not rc,
# @KIND if that is not plain, and @batchN. A later row for the same workload of a set replaces it.
# The ablations are no fair sample, so they are not listed among the sets.
"set" in row {
  require("set type layout kind", "^[a-z0-9_]+$", "a lower-case name")
  require("entries m n k us", "^[0-9.]*[1-9][0-9.]*$", "a number above 0")
  workload = row["type"] "@" row["m"] "x" row["n"] "x" row["k"] unless("layout", "rc") unless("kind", "plain") \
             (row["entries"] > 1 ? "@batch" row["entries"] : "")
  set = row["set"] "@" row["type"]
  if (!("no_pdl_us" in row)) row["no_pdl_us"] = ""
  if (!(set in set_size) && row["set"] != "ablations") set_name[++set_count] = set
  if (!((set, workload) in place_in_set)) place_in_set[set, workload] = ++set_size[set]
  for (column in row) raced[workload, column] = raced[set, place_in_set[set, workload], column] = row[column]
  next
}

# The time of cuBLASLt, or of our transposition and then cuBLASLt if that is less. 0 if neither ran.
function peer_us(which,    direct, transposing) {
  direct = raced[which, "baseline_us"] + 0; transposing = raced[which, "transposed_baseline_us"] + 0
  return transposing > 0 && (direct == 0 || transposing < direct) ? transposing : direct
}

# How many times as fast as its peer a set's workload is, by the times of a column; or 0.
function gain(set, i, column) {
  return raced[set, i, column] > 0 ? peer_us(set SUBSEP i) / raced[set, i, column] : 0
}

# The "mean" (geometric), "worst" or "best" of those; or "" if there are none.
function over_set(what, set, column,    i, x, count, logs, least, most) {
  for (i = 1; i <= set_size[set]; ++i) {
    if (!(x = gain(set, i, column))) continue
    logs += log(x)
    if (!count++ || x < least) least = x
    if (x > most) most = x
  }
  return count ? sprintf("%.2f", what == "mean" ? exp(logs / count) : what == "worst" ? least : most) : ""
}
