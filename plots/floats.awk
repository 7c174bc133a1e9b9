# Prints each chapter that multiplies floats, and then its usual type. Use it after results.awk.
usual_type() != "s8" && !listed[row["chapter"]]++ { printf "%s %s ", row["chapter"], usual_type() }
