# Reads result CSVs for the other awk scripts, which get each row as row["column name"].
BEGIN { FS = ","; number = "^-?[0-9]*[.]?[0-9]+([eE][-+]?[0-9]+)?$" }

function refuse(why) {
  printf "error: %s, line %d: %s\n", FILENAME, FNR, why > "/dev/stderr"
  exit refused = 2
}

function require(names, pattern, what,    name, count, i) {
  count = split(names, name, " ")
  for (i = 1; i <= count; ++i) {
    if (row[name[i]] !~ pattern) refuse("expected " what " for " name[i] ", found '" row[name[i]] "'")
  }
}

# A run's name is its chapter's number, then perhaps /variant, then its shape, then what is unusual.
function kernel_name() { return substr(row["chapter"], 1, 2) (row["variant"] == "default" ? "" : "/" row["variant"]) }
function run_name() { return kernel_name() shape_name(row["m"], row["n"], row["k"]) unusual() }

# Nothing for 4096³; or else @512 (a cube), @k64 (4096 x 4096 x 64) or @16x8192x8192.
function shape_name(m, n, k) {
  if (m == 4096 && n == 4096) return k == 4096 ? "" : "@k" k
  return m == n && n == k ? "@" m : "@" m "x" n "x" k
}

# In this order: @batch32; @u8 or @f16; @rr, @cr or @cc; @s8 or @f32; @beta (not 0); @relu; @sustained.
function unusual() {
  return (row["batch"] > 1 ? "@batch" row["batch"] : "") unless("in_type", usual_type()) unless("layout", "rc") \
         unless("out_type", usual_type() == "s8" ? "s32" : row["in_type"]) \
         (row["beta"] != 0 ? "@beta" : "") unless("fused", "") unless("timing", "burst")
}

# What the row's chapter multiplies by default.
function usual_type() { return row["in_type"] == "f32" ? "f32" : row["in_type"] ~ /f16$/ ? "bf16" : "s8" }
function unless(column, usual) { return row[column] == usual || row[column] == "" ? "" : "@" row[column] }

# Fills suite_shape[1] and on with "M N K", and returns their count.
function read_suite(    lines, line, size, count) {
  lines = "tr '\\r' '\\n' <plots/suite.txt"
  while ((lines | getline line) > 0) {
    if (split(line, size, " ") == 3) suite_shape[++count] = size[1] " " size[2] " " size[3]
  }
  close(lines)
  return count
}
function suite_run(kernel, i,    size) {
  split(suite_shape[i], size, " ")
  return kernel shape_name(size[1], size[2], size[3])
}

# 1,024 might be a thousand or about one, and its comma would shift the columns after it.
match($0, /"-?[0-9]+,[0-9][0-9,.]*"/) { refuse("expected a number with no comma in it, found " substr($0, RSTART, RLENGTH)) }

# What a spreadsheet adds when it saves the file.
{ gsub(/["\r]/, ""); gsub(/ *, */, ","); sub(/^\357\273\277/, "") }

/^[, ]*$/ { next }

FILENAME != file_of_header {
  if ($0 !~ /^(chapter|device|set),/) refuse("expected a comma-separated header, as --csv writes it")
  file_of_header = FILENAME
  columns = split($0, column_name)
  next
}

$1 == column_name[1] { next } # the header again, where files were joined

{
  split("", row)
  for (i = 1; i <= columns; ++i) row[column_name[i]] = $i
  ++rows_read
  if ("tops" in row) {
    require("chapter variant backend out_type", "^[a-z0-9_]+$", "a lower-case name")
    require("device", ".", "a name")
    require("m n k median_us min_us max_us tops beta", number, "a number")
    row["tera_operations"] = 2e-6 * row["m"] * row["n"] * row["k"] * (row["batch"] > 1 ? row["batch"] : 1)
    row["plain"] = unusual() == "" # as the ladder has it
  }
}

END {
  if (refused) exit refused
  if (!rows_read) refuse("expected rows of results, one to a line, and found none")
}
