# Prints the column called `name` from the last row. Use it after results.awk.
{ value = row[name] }
END { print value }
