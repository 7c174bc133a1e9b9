# The viewer's files become one, which page.c takes in.

VIEWER_HTML := $(BUILD)/obj/viewer.html
PAGE := $(call objects,cpu,common/viewer/page.c)

$(VIEWER_HTML): $(addprefix common/viewer/,head.html viewer.css) $(sort $(wildcard common/viewer/*.js))
	$(call announce,cat,$@) { cat $< && echo '<style>' && cat $(filter %.css,$^) && \
	  echo '</style><script type="module">' && sed '/^import /d; s/^export //' $(filter %.js,$^) && echo '</script>'; } >$@

$(PAGE): $(VIEWER_HTML)
$(PAGE): DEFINES = -DVIEWER_HTML='"$(VIEWER_HTML)"'
