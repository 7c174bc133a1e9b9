# Reads result CSVs for the other awk scripts, which get each row as row["column name"].
BEGIN { FS = "," }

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

# What a spreadsheet adds when it saves the file.
{ gsub(/["\r]/, ""); gsub(/ *, */, ","); sub(/^\357\273\277/, "") }

/^[, ]*$/ { next }

FILENAME != file_of_header {
  if ($0 !~ /^(chapter|device),/) refuse("expected a comma-separated header, as --csv writes it")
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
    require("m n k median_us min_us max_us tops beta", "^-?[0-9]*[.]?[0-9]+([eE][-+]?[0-9]+)?$", "a number")
    row["tera_operations"] = 2e-6 * row["m"] * row["n"] * row["k"]
    # Whether it is D = A·B in s32, timed in bursts, as every plot shows.
    row["plain"] = row["out_type"] == "s32" && row["beta"] == 0 && row["timing"] != "sustained"
  }
}

END {
  if (refused) exit refused
  if (!rows_read) refuse("expected rows of results, one to a line, and found none")
}
