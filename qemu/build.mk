runtime_folders += qemu/device

run_sources := $(wildcard qemu/host/*.c qemu/host/explain/*.c qemu/host/profile/*.c qemu/host/coverage/*.c) $(device_sources)
plugin_source := qemu/host/profile/plugin.c
$(eval $(call command,bin/keel-run,$(filter-out $(plugin_source),$(run_sources)),-ldw))

host_sources += $(plugin_source)
products += $(ROOT)/lib/keel/qemu-plugin.so
$(ROOT)/lib/keel/qemu-plugin.so: $(plugin_source) $(plugin_source:.c=.h)
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(CC) $(HOST_FLAGS) $(WARNINGS) $(CFLAGS) -fPIC -shared $< -o $@

# The sanitizers have an archive of their own, so that no claim loads them. The link wraps each
# function that they define a __wrap_ for, and sanitized.txt lists those.
sanitizer_sources := $(wildcard qemu/device/sanitizer/*.c)
define sanitizer
$(call archive,$(ROOT)/lib/keel/$1/libkeel-sanitize.a,build/$1/sanitizer,$(sanitizer_sources))
$(call compile,$2,$3,build/$1/sanitizer)
$(foreach hot,access globals heap shadow,build/$1/sanitizer/%/$(hot).c.o): OPTIMIZE := -O2

products += $(ROOT)/lib/keel/$1/sanitized.txt
$(ROOT)/lib/keel/$1/sanitized.txt: $(ROOT)/lib/keel/$1/libkeel-sanitize.a
	$(QUIET)$(CROSS)nm -gP --defined-only $$< | sed -n 's/^__wrap_\([^ ]*\).*/\1/p' >$$@
endef
$(foreach arch,$(ARCHS),$(foreach profile,$(filter-out pic,$(PROFILES)),\
    $(eval $(call sanitizer,$(arch)-$(profile),$(arch),$(profile)))))
