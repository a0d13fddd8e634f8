runtime_folders += alloc

# `keel-config --heap-only` links the heap's members of libkeel.a as objects, with alloc/dropin in
# place of what they take from the rest of keel. newlib's names are an object apart, since GNU ld
# wraps only the calls that leave one. The refusals go, since they rely on --gc-sections.
not_dropped_in := $(foreach name,open bump lend scratch forever malloc_stats newlib,%/$(name).c)
dropin_sources = $(filter-out $(not_dropped_in),$(call members,$1,$2,alloc)) \
    $(wildcard alloc/dropin/*.c) $(filter %/mask.S,$(call members,$1,$2,crt))

# $(call dropin,FOLDER,ARCH,PROFILE)
define dropin
products += $(addprefix $1/heap-only,.o -newlib.o .specs)
$1/heap-only.o: $(patsubst %,build/$2-$3/%.o,$(call dropin_sources,$2,$3))
	$(QUIET)mkdir -p $$(@D) && $(CROSS)ld -r --unique='.text.*' $$^ -o $$@
	$(QUIET)$(CROSS)objcopy -R '.keel.refusal.*' $$@

$1/heap-only-newlib.o: build/$2-$3/alloc/newlib.c.o
	$(QUIET)mkdir -p $$(@D) && cp $$< $$@

$1/heap-only.specs: alloc/build.mk
	$(QUIET)mkdir -p $$(@D) && printf '*link:\n+ heap-only.o%%s heap-only-newlib.o%%s\n' >$$@
endef

$(foreach arch,$(filter-out thumbv4t,$(ARCHS)),$(foreach profile,$(filter-out pic,$(PROFILES)),\
    $(eval $(call dropin,$(ROOT)/lib/keel/$(arch)-$(profile),$(arch),$(profile)))))

-include $(wildcard build/*/alloc/dropin/*.d)

# -Os puts taken branches into the shortest paths.
shortest_paths = $(patsubst %,build/$1-fast/alloc/%.c.o,malloc free realloc)
$(foreach arch,$(ARCHS),$(call shortest_paths,$(arch))): OPTIMIZE := -O2

# Thumb code is a third smaller, so on ARM7 only those paths stay in ARM state.
$(filter-out $(call shortest_paths,armv4t),$(foreach profile,fast small,\
    $(patsubst %,build/armv4t-$(profile)/%.o,$(wildcard alloc/*.c alloc/small/*.c)))): OPTIMIZE += -mthumb

# Values that are hoisted out of the searches' loops only get spilled, on cores with eight registers.
$(foreach arch,$(ARCHS),build/$(arch)-fast/alloc/take.c.o): OPTIMIZE += -fno-move-loop-invariants
