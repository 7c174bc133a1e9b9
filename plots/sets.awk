# Sums up each set of `make race`; or with -v points=1, prints every workload as gnuplot data. Use it
# after results.awk and races.awk.
END {
  if (!points) printf "%-16s %6s %6s %6s %6s %12s\n", "set", "shapes", "mean", "worst", "best", "with no PDL"
  for (s = 1; s <= set_count; ++s) {
    set = set_name[s]
    mean = over_set("mean", set, "us")
    if (!points) {
      printf "%-16s %6d %6s %6s %6s %12s\n", set, set_size[set], mean, over_set("worst", set, "us"),
             over_set("best", set, "us"), over_set("mean", set, "no_pdl_us")
    }
    # 1 the set, 2 the type, 3 our time, 4 the gain, 5 the set's mean, 6 its worst
    for (i = 1; points && i <= set_size[set]; ++i) {
      if (gain(set, i, "us")) {
        print raced[set, i, "set"], raced[set, i, "type"], raced[set, i, "us"], gain(set, i, "us"), mean, over_set("worst", set, "us")
      }
    }
  }
}
