# The library, installing, and the source archive.

.PHONY: library install dist

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*layergemm_version.* = "\(.*\)";/\1/p' common/harness/version.c)
SONAME := liblayergemm.so.0
LIBRARIES := $(BUILD)/lib/liblayergemm.a $(BUILD)/lib/$(SONAME)

library: $(LIBRARIES) ## build liblayergemm.a and .so into build/lib (needs nvcc, but no GPU)

# They become one, in which only the names of layergemm.h can be seen.
$(BUILD)/obj/layergemm.o: $(call library_objects,gpu) $(call objects,gpu,$(addprefix common/cuda/,gpu.c launch.c tensor_map.c))
	$(call announce,link,$@) $(CC) -r -Wl,--force-group-allocation $^ -o $@ && \
	  objcopy --wildcard --keep-global-symbol='layergemm_*' $@

$(BUILD)/lib/liblayergemm.a: $(BUILD)/obj/layergemm.o
	$(call announce,ar,$@) $(AR) rcs $@ $<

# It has its own copy of CUDA's runtime, so it needs only a driver.
$(BUILD)/lib/$(SONAME): $(BUILD)/obj/layergemm.o
	$(call announce,link,$@) $(CC) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--exclude-libs,ALL,-z,defs \
	  $< -o $@ $(filter -L%,$(CUDA_FOLDERS)) $(CUDA_RUNTIME)

install: export PREFIX := $(PREFIX)
install: export DESTDIR := $(DESTDIR)
install: cpu $(if $(HAS_INSPECTOR),$(BUILD)/simulate) $(if $(HAS_NVCC),gpu library) ## install the library, the chapters and simulate under PREFIX (/usr/local), within DESTDIR
	@library/install.sh $(BUILD) $(VERSION) '$(if $(HAS_NVCC),$(filter -L%,$(CUDA_FOLDERS)) $(CUDA_RUNTIME))' $(CHAPTERS)
	@$(if $(HAS_INSPECTOR),common/simulate/install.sh $(BUILD))

DIST := layergemm-$(VERSION)
dist: ## write the source as build/layergemm-VERSION.tar.gz
	@mkdir -p $(BUILD)/obj/dist && echo '$(COMMIT)' >$(BUILD)/obj/dist/.commit
	@tar -czf $(BUILD)/$(DIST).tar.gz --transform 's,^,$(DIST)/,' --sort=name --owner=0 --group=0 --exclude='*~' \
	  .ci .clang-format .clang-tidy .gitignore LICENSE Makefile README.md chapters common docs library plots tests \
	  -C $(BUILD)/obj/dist .commit
	@echo 'Wrote $(BUILD)/$(DIST).tar.gz'
