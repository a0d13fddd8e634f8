runtime_folders += module/device/loader module/device/call

# The `pic` profile is the library that goes into a module: `fast`, built to find its data through
# r9, with the host's services in place of crt.
flags.pic := $(flags.fast) -fPIE -msingle-pic-base -mpic-register=r9 -mno-pic-data-is-text-relative
like.pic := fast
folders.pic = $(filter-out libc/time,$(filter abi% alloc% libc%,$(runtime_folders))) \
    module/device/call module/device/runtime

$(eval $(call command,bin/keel-layout,$(wildcard module/host/layout/*.c),-ldw))
$(eval $(call ship,module/module.ld,module,share/keel))
$(eval $(call ship,module/integration/keel-modules.mk,module/integration,share/keel))
$(eval $(call ship,module/integration/keel-modules.cmake,module/integration,lib/cmake/keel))

# -Os leaves a second branch in each of the loops over relocations.
$(foreach file,check place,$(foreach arch,$(ARCHS),build/$(arch)-fast/module/device/loader/$(file).c.o)): OPTIMIZE := -O2

# The loader's fuzz test, a hundred times as long as in `make test`. FUZZ_SEED=N takes another seed.
.PHONY: fuzz-modules
fuzz-modules: all
	@PATH="$$PWD/$(ROOT)/bin:$$PATH" MAKEFLAGS= MAKELEVEL= FUZZ_ROUNDS=10000000 \
	    bats tests/module/loader.bats
