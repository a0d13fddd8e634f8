# Debian's GoogleTest, CppUTest and doctest, under ctest. CppUTest's source is kept in build/debian.
.PHONY: test-frameworks
test-frameworks: packages
	@tests/support/packages dpkg-dev doctest-dev $(shell cat examples/googletest/packages.txt)
	@tests/programs/support/fetch build/debian cpputest
	@$(MAKE) test-only test_files="$(wildcard tests/frameworks/support/*.bats)"
