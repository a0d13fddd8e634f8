include linker/host/devices/devices.mk
include linker/integration/integration.mk

plan_sources := $(addprefix linker/host/config/,options.c usage.c) module/host/config.c \
    $(wildcard linker/host/plan/*.c linker/host/script/*.c) $(device_sources)
config_sources := $(sort $(wildcard linker/host/config/*.c) $(plan_sources))
$(eval $(call command,bin/keel-config,$(config_sources)))
$(eval $(call command,lib/keel/link/real-ld,\
    $(wildcard linker/host/front/*.c module/host/link/*.c) $(plan_sources),-ldw))
$(eval $(call ship,linker/keel.ld,linker,share/keel))

# An object that only depends on a library, for export.c. The number is that of LLVM's section type.
products += $(ROOT)/lib/keel/lld-last.o
$(ROOT)/lib/keel/lld-last.o: linker/build.mk
	@mkdir -p $(@D)
	$(QUIET)echo '.section .deplibs, "MS", %0x6fff4c04, 1; .asciz "keel-inputs.ld"' | $(CROSS)as -o $@.tmp
	$(QUIET)$(CROSS)objcopy -R .ARM.attributes $@.tmp $@ && rm $@.tmp

# $(call claims,ARCH,PROFILE): the two objects that claims.awk explains. The front reads the second
# one's list of names too.
define claims
products += $(addprefix $(ROOT)/lib/keel/$1-$2/,claims.o claims-libc.o claims-libc.txt)

build/$1-$2/claims.txt $(ROOT)/lib/keel/$1-$2/claims-libc.txt: \
    $(ROOT)/lib/keel/$1-$2/libkeel.a linker/claims.awk
	$(QUIET)$(CROSS)nm -APg $$(objects.$1-$2) | \
	    awk -v with_libc=$$(words $$(findstring libc,$$(@F))) -f linker/claims.awk >$$@

$(ROOT)/lib/keel/$1-$2/claims.o: build/$1-$2/claims.txt
$(ROOT)/lib/keel/$1-$2/claims-libc.o: $(ROOT)/lib/keel/$1-$2/claims-libc.txt
$(addprefix $(ROOT)/lib/keel/$1-$2/,claims.o claims-libc.o):
	$(QUIET)sed 's/^/.globl /' $$< | \
	    $(CROSS)gcc $(flags.$1) -include crt/attributes.h -x assembler-with-cpp -c - -o $$@
endef
