# Prints one total from a file that the inspector's --counts wrote. Set `operation` and `column`.
BEGIN { FS = "," }
NR == 1 { for (i = 1; i <= NF; ++i) at[$i] = i }
$at["file"] == "total" && $at["operation"] == operation { total = $at[column] }
END { print total; exit total == "" }
