# Fifty million calls to each library's arithmetic, in about five minutes. SEED=N takes other operands.
.PHONY: test-arithmetic
test-arithmetic: packages
	@$(MAKE) all
	@PATH="$$PWD/$(ROOT)/bin:$$PATH" tests/arithmetic/support/sweep 50000 $(or $(SEED),2) \
	    $(addsuffix -fast,$(ARCHS))
