# The kernels of earlier chapters that this one launches.
LINKS_14_split_k := chapters/09_mma_sync/kernel.cu chapters/10_async_copy/kernel.cu chapters/13_persistent/kernel.cu
