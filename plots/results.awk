# Reads result CSVs for the other awk scripts, which get each row as row["column name"].
BEGIN { FS = "," }

function refuse(why) {
  printf "error: %s, line %d: %s\n", FILENAME, FNR, why > "/dev/stderr"
  exit refused = 2
}

# What a spreadsheet adds when it saves the file.
{ gsub(/["\r]/, ""); sub(/^\357\273\277/, "") }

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
  if ("tops" in row) {
    split("m n k median_us min_us max_us tops beta", numeric, " ")
    for (i in numeric) {
      if (row[numeric[i]] !~ /^-?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?$/) {
        refuse("expected a number for " numeric[i] ", found '" row[numeric[i]] "'")
      }
    }
    row["tera_operations"] = 2e-6 * row["m"] * row["n"] * row["k"]
  }
}

END { if (refused) exit refused }
