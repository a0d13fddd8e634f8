runtime_folders += $(patsubst %/,%,$(wildcard libc/*/))
float_sources += $(addprefix libc/stdlib/,strtod% drand48.c cvt.c)

# At -Os, GCC 12 still hoists values out of the formatter's loops and copies its branches. That runs
# it out of registers, and costs a tenth more flash.
$(foreach arch,$(ARCHS),$(PROFILES:%=build/$(arch)-%/libc/stdio/%.c.o) $(PROFILES:%=build/$(arch)-%/libc/number/%.c.o)): OPTIMIZE += \
    -fno-move-loop-invariants -fno-tree-loop-im -fno-thread-jumps -fno-code-hoisting

# At -Os, each turn of a short loop takes a second branch.
libc_hot := string/copy string/search string/fast/memmove
$(foreach arch,$(ARCHS),$(libc_hot:%=build/$(arch)-fast/libc/%.c.o)): OPTIMIZE := -O2
