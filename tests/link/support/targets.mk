.PHONY: test-windows test-debian-13
test-windows: dist-windows
	@tests/support/packages wine wine64 unzip
	@PATH="$$PWD/$(ROOT)/bin:$$PATH" tests/link/support/windows build/keel-$(VERSION)-windows.zip

test-debian-13:
	@tests/support/packages debootstrap
	@tests/link/support/debian-13 'make test TESTS="$(TESTS)"'
