# How the runtime is built, once for each architecture and profile. docs/architecture.md explains
# the folder rules. `make ARCHS=armv7m PROFILES=fast` builds a subset.

ARCHS ?= armv7m armv6m thumbv4t armv4t
PROFILES ?= fast small pic

# Each architecture's flags, and the sub-folders that hold its code, the most particular first.
flags.armv7m := -march=armv7-m -mtune=cortex-m3 -mthumb -mno-unaligned-access \
    -mfix-cortex-m3-ldrd
flags.armv6m := -march=armv6s-m -mthumb
flags.thumbv4t := -mcpu=arm7tdmi -mthumb
flags.armv4t := -mcpu=arm7tdmi -marm
tags.armv7m := armv7m cortex-m
tags.armv6m := armv6m cortex-m
tags.thumbv4t := arm7
tags.armv4t := arm7

flags.fast := -DKEEL_SMALL=0
flags.small := -DKEEL_SMALL=1

# No loop may become a call to memcpy or memset, since this code defines them. A build.mk may set
# OPTIMIZE for the objects that measurement shows to need another level.
OPTIMIZE := -Os
RUNTIME_FLAGS := -g -gz -mfloat-abi=soft -ffunction-sections -fdata-sections -fno-builtin \
    -fno-tree-loop-distribute-patterns -fdebug-prefix-map="$$PWD"=keel -Iinclude -I. \
    -include crt/attributes.h
language.c := -std=c11
language.cpp := -std=c++20 -fno-rtti -fno-exceptions
language.S := -Wa,--fatal-warnings

# Each build.mk adds the folders whose sources go into libkeel.a.
runtime_folders :=

# Each build.mk adds, as patterns, its sources whose functions take or return a float or a double.
# libkeel.a holds them for -mfloat-abi=soft. They are built again, into libkeel-FPU-ABI.a, for each
# FPU and each other ABI, and a link names that archive just ahead of libkeel.a.
# `make FPUS=` leaves those archives out.
float_sources := libc/math/%
fpu_only_sources := $(wildcard libc/math/fpu/*.c)
# At -Os, the shortest of these functions are slower than newlib's.
fpu_hot_sources := $(fpu_only_sources) libc/math/exact.c
FPUS ?= fpv4-sp-d16 fpv5-sp-d16 fpv5-d16
fpus.armv7m := $(FPUS)
fpu_flags = -march=armv7e-m -mtune=cortex-m4 -mfpu=$1 -mfloat-abi=$2 \
    -fno-math-errno $(if $(filter fpv5%,$1),-DKEEL_FPV5)

# $(call layers,ARCH,PROFILE,FOLDER): where a source is looked for, in order.
# A profile may take the sources of another, named by like.PROFILE.
layers = $(foreach base,$(addprefix $3/,$(tags.$1)) $3,$(base)/$(or $(like.$2),$2) $(base))
sources_in = $(wildcard $(foreach folder,$1,$(addprefix $(folder)/*.,c cpp S)))
stem = $(basename $(notdir $1))
first_of_each = $(foreach name,$(sort $(call stem,$1)),\
    $(firstword $(filter $(addprefix %/$(name).,c cpp S),$1)))
members = $(foreach folder,$3,$(call first_of_each,$(call sources_in,$(call layers,$1,$2,$(folder)))))
options = $(call first_of_each,$(call sources_in,\
    $(foreach folder,$3,$(addsuffix /options,$(call layers,$1,$2,$(folder))))))
port_includes = $(addprefix -Icrt/,$(tags.$1))

# $(call compile,ARCH,PROFILE,FOLDER,FLAGS): how a source becomes an object below FOLDER.
define compile
$3/%.o: %
	$(QUIET)mkdir -p $$(@D)
	$(QUIET)$(CROSS)gcc $(flags.$1) $(flags.$2) $$(language$$(suffix $$<)) $$(RUNTIME_FLAGS) $4 \
	    $$(if $$(filter $$(float_sources),$$<),-include crt/float_abi.h) \
	    $(call port_includes,$1) $$(OPTIMIZE) $(WARNINGS) -MMD -MP -c $$< -o $$@

endef

# $(call archive,FILE,FOLDER,SOURCES): an archive of the objects that SOURCES have below FOLDER.
# The list of members is a prerequisite, so that a removed source leaves the archive too.
define archive
products += $1
$2/members: FORCE
	@mkdir -p $$(@D) && echo $3 | cmp -s - $$@ || echo $3 >$$@

$1: $(3:%=$2/%.o) $2/members
	$(QUIET)mkdir -p $$(@D) && rm -f $$@ && $(CROSS)ar qcs $$@ $$(filter %.o,$$^)

-include $(3:%=$2/%.d)

endef

# $(call fpu_archive,ARCH,PROFILE,SOURCES,FPU,ABI)
define fpu_archive
$(call compile,$1,$2,build/$1-$2/$4-$5,$(call fpu_flags,$4,$5))
$(call archive,$(ROOT)/lib/keel/$1-$2/libkeel-$4-$5.a,build/$1-$2/$4-$5,$3 $(fpu_only_sources))
$(patsubst %,build/$1-$2/$4-$5/%.o,$(fpu_hot_sources)): OPTIMIZE := -O2

endef

define option_object
products += $(ROOT)/lib/keel/$1/$(call stem,$2).o
$(ROOT)/lib/keel/$1/$(call stem,$2).o: build/$1/$2.o
	$(QUIET)mkdir -p $$(@D) && cp $$< $$@

endef

# $(call variant,ARCH,PROFILE,FOLDERS): the archives, claims.o and the option objects.
define variant
objects.$1-$2 := $(patsubst %,build/$1-$2/%.o,$(call members,$1,$2,$3))
$(call claims,$1,$2)

$(call compile,$1,$2,build/$1-$2)
$(call archive,$(ROOT)/lib/keel/$1-$2/libkeel.a,build/$1-$2,$(call members,$1,$2,$3))
$(foreach fpu,$(fpus.$1),$(foreach abi,softfp hard,\
    $(call fpu_archive,$1,$2,$(filter $(float_sources),$(call members,$1,$2,$3)),$(fpu),$(abi))))

$(foreach source,$(call options,$1,$2,$3),$(call option_object,$1-$2,$(source)))
-include $(patsubst %,build/$1-$2/%.d,$(call options,$1,$2,$3))
endef

.PHONY: FORCE
