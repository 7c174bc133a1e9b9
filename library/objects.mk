# How the library is compiled: its own files, and kernels/instance.cu once for each row of its table.

# A row's name is its columns but for the newest GPU and the costs, joined by hyphens. So a change to
# those compiles no kernel again.
ROWS := $(shell sed -n 's/ //g; s/^ROW.//p' library/kernel_table.def | cut -d, -f1-3,5-10 | tr , -)
column = $(word $(1),$(subst -, ,$(2)))

# $(call row_settings,ROW)
row_settings = -DFAMILY_HEADER='"library/kernels/$(call column,1,$(1)).h"' \
  -DTYPE_HEADER='"library/types/$(call column,2,$(1)).h"' -DNEEDS_$(call column,3,$(1)) \
  $(join $(patsubst %,-D%=,TILE_M TILE_N TILE_K STAGES CLUSTER_BLOCKS BLOCKS_PER_SM),$(wordlist 4,9,$(subst -, ,$(1)))) \
  -DKERNEL_NAME=$(subst -,_,$(1))

INSTANCE := library/kernels/instance.cu
LIBRARY_SOURCES := $(filter-out $(INSTANCE),$(wildcard library/*.c library/kernels/*.cu))

# $(call library_objects,BACKEND)
library_objects = $(call code_objects,$(1),$(LIBRARY_SOURCES)) $(ROWS:%=$(BUILD)/obj/$(1)/library/%.row.o)

# $(call library_for,BACKEND,CHAPTER): a chapter is linked to them if its main.c includes the library.
LIBRARY_USERS := $(patsubst chapters/%/main.c,%,$(shell grep -l '^.include "library/' chapters/*/main.c))
library_for = $(if $(filter $(2),$(LIBRARY_USERS)),$(call library_objects,$(1)))

$(BUILD)/obj/cpu/library/%.row.o: $(INSTANCE) $(BUILD)/obj/cpu.setting
	$(call announce,cc,$*) $(COMPILE_C) $(call row_settings,$*) $(JUNK_LOCALS) -MMD -MP -x c -c $< -o $@

$(BUILD)/obj/inspect/library/%.row.o: $(INSTANCE) $(BUILD)/obj/inspect.setting $(TRANSLATOR)
	$(call announce,gcc,$*) $(COMPILE_WATCHED) $(call row_settings,$*) -MMD -MP -x c -c $< -o $@

$(BUILD)/obj/gpu/library/%.row.o: $(INSTANCE) $(BUILD)/obj/gpu.setting
	$(call announce,nvcc,$*) $(call compile_cuda,$(subst SM_,,$(call column,3,$*))) $(call row_settings,$*) -MMD -MP -c $< -o $@
