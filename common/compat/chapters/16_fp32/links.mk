# Chapter 15's packing, and the checks at its front door.
LINKS_16_fp32 := chapters/15_full_gemm/kernel.cu chapters/15_full_gemm/packing.c chapters/15_full_gemm/admission.c
