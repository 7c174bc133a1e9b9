# All of chapter 16's host code, and its packing, but not its kernel.
LINKS_17_half = $(LINKS_16_fp32) $(addprefix chapters/16_fp32/,floats.c pack_floats.cu variant.c)
