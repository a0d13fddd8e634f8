# `make demo` plays examples/robot, and `make demo EXAMPLE=NAME` any other folder here. An
# example that needs more packages than keel's build lists them in its packages.txt.
EXAMPLE ?= robot
examples := $(patsubst examples/%/Makefile,%,$(wildcard examples/*/Makefile))

.PHONY: demo demo-only
demo:
	@tests/support/packages $(file <examples/$(EXAMPLE)/packages.txt)
	@$(MAKE) demo-only

demo-only: all
	@PATH="$$PWD/$(ROOT)/bin:$$PATH" \
	    $(MAKE) --silent -C examples/$(EXAMPLE) demo BUILD="$$PWD/build/examples/$(EXAMPLE)"

ifneq ($(filter demo demo-only,$(MAKECMDGOALS)),)
$(if $(filter $(EXAMPLE),$(examples)),,$(error there is no example '$(EXAMPLE)'; try one of: $(examples)))
endif
