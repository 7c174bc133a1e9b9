# What lets lab files and readers' chapters that were written for release 10448c0 build.

# It holds no header that the course still has, so it hides none. It does hide the chapters'
# kernel.cu from whoever includes one by its whole path, as only those files do.
COMPAT_PATH := -Icommon/compat
COMPAT_NAMES := -include common/compat/names.h

# Such a chapter may have a links.mk, which names source files of other chapters as they were.
released = $(foreach file,$(1),$(firstword $(wildcard common/compat/$(file)) $(file)))
chapter_sources = $(patsubst common/compat/%,%,$(wildcard common/compat/chapters/$(1)/*.c common/compat/chapters/$(1)/*.cu)) $(LINKS_$(1))
include $(wildcard common/compat/chapters/*/links.mk chapters/*/links.mk)
linked_sources = $(if $(wildcard chapters/$(1)/links.mk),$(call released,$(LINKS_$(1))))
