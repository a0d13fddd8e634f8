runtime_folders += $(patsubst %/,%,$(wildcard libc/*/))
float_sources += $(addprefix libc/stdlib/,strtod% drand48.c cvt.c)

# $(call libc_objects,ARCHS,PROFILES,SOURCES): sources are named from libc, without ".c".
libc_objects = $(foreach arch,$1,$(foreach profile,$2,$(3:%=build/$(arch)-$(profile)/libc/%.c.o)))

# At -Os, GCC 12 still hoists values out of these loops and copies their branches. That runs it out
# of registers, and costs a tenth more flash. printf's fast path does gain by the hoisting.
$(call libc_objects,$(ARCHS),$(PROFILES),stdio/% number/%): OPTIMIZE += \
    -fno-move-loop-invariants -fno-tree-loop-im -fno-thread-jumps -fno-code-hoisting \
    -fno-tree-scev-cprop
$(call libc_objects,$(ARCHS),fast,stdio/format stdio/loops): OPTIMIZE := -Os -fno-thread-jumps

# Nor does it gain by copying the branches of the math functions, or by reordering their
# instructions, which makes short ones long.
$(call libc_objects,$(ARCHS),$(PROFILES),math/%): OPTIMIZE += -fno-thread-jumps -fno-schedule-insns2

# At -Os, each turn of a short loop takes a second branch.
$(call libc_objects,$(ARCHS),fast,string/copy string/search string/fast/memmove): OPTIMIZE := -O2

# A skipped IT block takes longer than the branch that a decimal digit does not take.
$(call libc_objects,armv7m,fast,number/read_integer): OPTIMIZE += -fno-if-conversion -fno-if-conversion2

# Thumb code is a third smaller, so on ARM7 only the hottest stay in ARM state, and none under --small.
libc_cold := $(addprefix stdio/,conversion convert float format fast/round output scan) \
    $(addprefix stdio/,printf snprintf sscanf) number/expansion number/read_integer \
    stdlib/strtol stdlib/rand time/gmtime time/results
libc_warm := stdio/loops number/estimate number/reader number/read_real
$(call libc_objects,armv4t,fast,$(libc_cold)) \
    $(call libc_objects,armv4t,small,$(libc_cold) $(libc_warm)): OPTIMIZE += -mthumb
