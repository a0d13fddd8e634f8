# `make bench PARTS="lua heap"` measures only those, and keeps the other figures. See bench/run.
.PHONY: bench record-sizes
bench: packages
	@tests/support/packages dpkg-dev libeigen3-dev picolibc-arm-none-eabi
	@tests/programs/support/fetch build/debian lua5.4 cjson
	@$(MAKE) all
	@PATH="$$PWD/$(ROOT)/bin:$$PATH" bench/run $(JOBS) $(PARTS)

# tests/bench/sizes.bats fails when a program grows past this record.
record-sizes:
	@$(MAKE) all
	@PATH="$$PWD/$(ROOT)/bin:$$PATH" bench/sizes >build/sizes.tsv
	@cp build/sizes.tsv bench/sizes.tsv
