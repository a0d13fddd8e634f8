# The seeded comparisons and the fuzzer, twenty times as long as in `make test`. STDIO_SEED=N takes
# other cases.
.PHONY: fuzz-stdio
fuzz-stdio: all
	@PATH="$$PWD/$(ROOT)/bin:$$PATH" MAKEFLAGS= MAKELEVEL= STDIO_SCALE=20 bats tests/stdio/random.bats
