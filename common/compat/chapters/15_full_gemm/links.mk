# The planner, and every kernel that it may choose.
LINKS_15_full_gemm = $(call chapter_sources,14_split_k)
