runtime_folders += qemu/device

run_sources := $(wildcard qemu/host/*.c qemu/host/explain/*.c qemu/host/profile/*.c qemu/host/coverage/*.c) $(device_sources)
$(eval $(call command,bin/keel-run,$(run_sources),-ldw))

# The sanitizers have an archive of their own, so that no claim loads them. The link wraps each
# function that they define a __wrap_ for, and sanitized.txt lists those.
sanitizer_sources := $(wildcard qemu/device/sanitizer/*.c)
define sanitizer
$(call archive,$(ROOT)/lib/keel/$1/libkeel-sanitize.a,build/$1/sanitizer,$(sanitizer_sources))
$(call compile,$2,$3,build/$1/sanitizer)
build/$1/sanitizer/%/access.c.o: OPTIMIZE := -O2

products += $(ROOT)/lib/keel/$1/sanitized.txt
$(ROOT)/lib/keel/$1/sanitized.txt: $(ROOT)/lib/keel/$1/libkeel-sanitize.a
	$(QUIET)$(CROSS)nm -gP --defined-only $$< | sed -n 's/^__wrap_\([^ ]*\).*/\1/p' >$$@
endef
$(foreach arch,$(ARCHS),$(foreach profile,$(filter-out pic,$(PROFILES)),\
    $(eval $(call sanitizer,$(arch)-$(profile),$(arch),$(profile)))))
