# The book. Its listings come from the source and its figures from plots/data, as it is built.

.PHONY: docs

BOOK := $(BUILD)/docs

docs: | $(AFTER_SETUP) ## build the book into build/docs/html
	@docs/build.sh $(BOOK) $(CHAPTERS)
