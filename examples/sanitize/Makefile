# `make run` stops at a use after free. Without --sanitize, the robot would drive to a wrong place.
DEVICE = lm3s6965evb
KEEL_OPTIONS = --sanitize
include $(shell keel-config --makefile)

# The run is meant to end in a panic.
.PHONY: demo
demo: $(BUILD)/firmware.elf
	$(KEEL_RUN) $< || test $$? = 70
