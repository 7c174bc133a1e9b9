# Which CUDA toolkit there is, which GPUs there are, and so what nvcc is to compile for.

NVCC ?= nvcc

# $(call at_least,LEAST,NUMBERS): those that are.
at_least = $(shell for number in $(2); do [ $$number -lt $(1) ] || echo $$number; done)

FOUND_NVCC := $(shell command -v $(NVCC))
# 1204 for 12.4.
CUDA_VERSION := $(if $(FOUND_NVCC),$(shell $(NVCC) --version 2>/dev/null | \
  sed -n 's/.*release \([0-9]*\)\.\([0-9]*\).*/\1 \2/p' | { read -r major minor && echo $$((major * 100 + minor)); }))
HAS_NVCC := $(if $(call at_least,1200,$(CUDA_VERSION)),$(FOUND_NVCC))
NO_NVCC := $(if $(FOUND_NVCC),$(FOUND_NVCC) is not from CUDA 12.0 or later,There is no $(NVCC) on PATH)
# nvcc knows where its toolkit is, even when it is reached through a link or a wrapper.
CUDA_ROOT := $(if $(HAS_NVCC),$(abspath $(lastword $(shell $(NVCC) --dryrun -x cu -E /dev/null 2>&1 | sed -n 's/^.. TOP=//p'))))
KNOWN := $(if $(HAS_NVCC),$(shell $(NVCC) --list-gpu-arch | sed -n 's/^compute_\([0-9]*\)$$/\1/p' | sort -n))

ALL_GPUS := $(sort $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | \
                           sed -n 's/^\([0-9]*\)\.\([0-9]\)$$/\1\2/p'))
GPUS := $(call at_least,75,$(ALL_GPUS))

ifeq ($(MAKELEVEL),0)
$(foreach gpu,$(filter-out $(GPUS),$(ALL_GPUS)),$(warning The GPU of sm_$(gpu) is left out: the course needs sm_75 or later))
$(if $(HAS_NVCC),,$(if $(FOUND_NVCC),$(warning $(NO_NVCC), so only the simulator's programs are built)))
endif

# A target is an architecture to make machine code for, such as 86 or 90a; or one to make PTX for,
# such as 89ptx, which the driver of any later GPU compiles. One that is newer than the toolkit gets
# the PTX of the nearest before it.
ptx_for = $(lastword $(filter-out $(call at_least,$(1),$(filter-out $(1),$(KNOWN))),$(KNOWN)))ptx
target_for = $(if $(filter $(subst a,,$(subst f,,$(1))),$(KNOWN)),$(1),$(call ptx_for,$(subst a,,$(subst f,,$(1)))))

# With no GPU, as on a cluster's login node, the programs must suit whichever they meet.
EVERY_GPU = 75 80 90a $(filter 100 120,$(KNOWN)) $(call ptx_for,100)
ARCH ?= $(patsubst 90,90a,$(GPUS))
ASKED := $(patsubst sm_%,%,$(ARCH))
ifneq ($(HAS_NVCC),)
ifneq ($(words $(ASKED)),$(words $(call at_least,75,$(shell printf '%s\n' $(ASKED) | grep -Ex '[0-9]+[af]?' | tr -d af))))
$(error ARCH takes architectures from 75 up, such as ARCH=86 or ARCH="80 90a", and not "$(ARCH)")
endif
TARGETS := $(or $(foreach arch,$(ASKED),$(call target_for,$(arch))),$(EVERY_GPU))
endif

# A file is compiled for those of TARGETS that can run it, or else for the oldest GPU that can.
targets_75 := $(TARGETS)
targets_80 := $(or $(filter-out 75,$(TARGETS)),80)
targets_90A := 90a
gencode = $(foreach target,$(targets_$(1)),-gencode arch=compute_$(target:ptx=),code=$(if $(filter %ptx,$(target)),compute,sm)_$(target:ptx=))
