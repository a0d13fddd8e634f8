# Debian's Lua, cJSON and doctest, on an emulated board. Their sources are kept in build/debian.
.PHONY: test-programs
test-programs: packages
	@tests/support/packages dpkg-dev g++ picolibc-arm-none-eabi
	@tests/programs/support/fetch build/debian lua5.4 cjson doctest
	@$(MAKE) test-only test_files="$(wildcard tests/programs/support/*.bats)"
