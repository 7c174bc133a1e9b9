# From a file that the inspector's --counts wrote, prints the figures that a GPU can be asked for
# too: each one's name, its count, and the counter of Nsight Compute that measures it. In both files,
# "passes" are wavefronts. With `kernel`, it takes only that one's rows.
BEGIN { FS = OFS = "," }
NR == 1 { for (i = 1; i <= NF; ++i) at[$i] = i }
$at["file"] == "total" && $at["operation"] ~ /^(global|shared)_/ && (kernel == "" || $at["variant"] == kernel) {
  name = $at["operation"]; op = "_op_" (name ~ /load/ ? "ld" : "st") ".sum"
  if (name ~ /^global/) {
    print name "s", $at["requests"], "l1tex__t_requests_pipe_lsu_mem_global" op
    print name "_sectors", $at["sectors"], "l1tex__t_sectors_pipe_lsu_mem_global" op
  } else {
    print name "_passes", $at["merged_passes"], "l1tex__data_pipe_lsu_wavefronts_mem_shared" op
  }
}
