# Shows that the sanitizers raise no false alarms. It takes every STRIDEth of GCC's tests.
.PHONY: test-sanitized
test-sanitized: packages
	@$(MAKE) all
	@PATH="$$PWD/$(ROOT)/bin:$$PATH" MAKEFLAGS= MAKELEVEL= tests/sanitize/support/clean $(JOBS) $(STRIDE)
