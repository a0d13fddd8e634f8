device_sources := $(wildcard linker/host/devices/*.c)
$(eval $(call ship,$(wildcard linker/rules/*.rules),linker/rules,share/keel/devices))
$(eval $(call command,bin/keel-image,linker/host/image/main.c))

# `make test` links a sample. This links every name of every rule.
.PHONY: test-devices
test-devices: all
	@PATH="$$PWD/$(ROOT)/bin:$$PATH"; keel-config --list | cut -d ' ' -f 1 | \
	    xargs -n 64 -P $(JOBS) tests/devices/support/link-parts && echo "every listed target links"
