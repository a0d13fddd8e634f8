# Sweeps that are too long for `make test`. STRIDE=1 takes every combination, in about an hour of
# CPU. OFFSET=N takes another sample, and other seeds.
STRIDE ?= 23
OFFSET ?= 0
SEEDS ?= 200
FUZZ_RUNS ?= 5000

.PHONY: test-bounds fuzz-check
test-bounds: packages
	@$(MAKE) all
	@PATH="$$PWD/$(ROOT)/bin:$$PATH" tests/check/support/sweep $(JOBS) $(STRIDE) $(OFFSET) build/bounds.txt
	@PATH="$$PWD/$(ROOT)/bin:$$PATH" tests/check/support/generated $(JOBS) $$(($(OFFSET) * $(SEEDS) + 1)) \
	    $(SEEDS) build/generated.txt

fuzz-check: all
	@mkdir -p build/fuzz-check && PATH="$$PWD/$(ROOT)/bin:$$PATH" && cd build/fuzz-check && \
	    ../../tests/check/support/fuzz $$(($(OFFSET) * $(FUZZ_RUNS))) $(FUZZ_RUNS)
