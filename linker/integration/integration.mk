$(eval $(call ship,linker/integration/keel.mk,linker/integration,share/keel))
$(eval $(call ship,$(wildcard linker/integration/*.cmake),linker/integration,lib/cmake/keel))

versioned := $(ROOT)/lib/cmake/keel/keel-config-version.cmake $(ROOT)/lib/pkgconfig/keel.pc
products += $(versioned)
$(foreach file,$(versioned),$(eval $(file): linker/integration/$(notdir $(file)).in))
$(versioned): Makefile
	$(QUIET)mkdir -p $(@D) && sed 's/@VERSION@/$(VERSION)/' $(filter %.in,$^) >$@

# A checkout's archive holds what git tracks. An unpacked archive holds nothing else but build.
dist_files = $(if $(wildcard .git),git ls-files -z,find . -path ./build -prune -o ! -type d -printf '%P\0')

.PHONY: dist
dist:
	@mkdir -p build
	@$(dist_files) | LC_ALL=C sort -z | tar --null --files-from=- --owner=0 --group=0 --numeric-owner \
	    --transform='s,^,keel-$(VERSION)/,S' -czf build/keel-$(VERSION).tar.gz
	@echo build/keel-$(VERSION).tar.gz

# Windows gets the runtime and keel-config, whose --export needs nothing else.
WINDOWS_CC ?= x86_64-w64-mingw32-gcc
windows_root := build/windows/keel-$(VERSION)
windows_sources = $(config_sources) \
    $(addprefix host/,util.c files.c text_file.c command_line.c system/windows.c)

.PHONY: dist-windows
dist-windows:
	@tests/support/packages gcc-mingw-w64-x86-64-win32 zip
	@$(MAKE) all
	@rm -rf build/windows build/keel-$(VERSION)-windows.zip
	@mkdir -p $(windows_root)/bin $(windows_root)/share/keel
	@tar -C $(ROOT) -c $(filter-out lib/keel/link/% %.so $(ARCHS:%=lib/keel/%-pic/%),\
	    $(filter include/% lib/keel/% share/keel/devices/% %.ld,$(installed))) | tar -C $(windows_root) -x
	@cp -R LICENSE README.md CHANGELOG.md docs $(windows_root)
	@$(WINDOWS_CC) -std=c11 -O2 -s -DKEEL_VERSION='"$(VERSION)"' -I. -iquote include $(WARNINGS) \
	    -Wno-format $(windows_sources) -o $(windows_root)/bin/keel-config.exe
	@cd build/windows && zip -qr ../keel-$(VERSION)-windows.zip keel-$(VERSION)
	@echo build/keel-$(VERSION)-windows.zip
