# `make test TESTS=tests/heap` runs a part of the suite; BOARDS=microbit narrows the target tests.
TESTS ?= tests
test_files = $(sort $(shell find $(TESTS) -name support -prune -o \
    \( -name '*.c' -o -name '*.cpp' -o -name '*.bats' \) -print))

# A folder of tests lists the packages that it needs in its support/packages.txt.
.PHONY: test test-only packages
packages:
	@tests/support/packages $(sort $(shell cat tests/support/runner-packages.txt tests/*/support/packages.txt))

test: packages
	@$(MAKE) test-only

# The tests use a moved copy of keel, whose path a bare $(keel-config ...) can carry even if the
# checkout's has spaces.
test-only: all
	@copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && cp -R $(ROOT)/. "$$copy" && \
	    PATH="$$copy/bin:$$PATH" MAKEFLAGS= MAKELEVEL= tests/support/suite $(JOBS) $(test_files)

# The firmware tests on every board that they can run on, in both profiles.
.PHONY: test-boards
test-boards: packages
	@EVERY_BOARD=1 $(MAKE) test-only TESTS="$(filter-out %.bats,$(test_files))"

# `make lint FILES="..."` checks some files rather than all.
FILES ?= $(shell git ls-files)
.PHONY: lint
lint:
	@printf '%s\n' $(FILES) | HOST_SOURCES="$(sort $(host_sources))" xargs -n 1 -P $(JOBS) tests/support/lint

include $(wildcard tests/*/support/targets.mk)
