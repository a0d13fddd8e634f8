runtime_folders += abi abi/arithmetic

arithmetic_objects = $(foreach profile,$(PROFILES),$(foreach arch,$1,\
    $(patsubst %,build/$(arch)-$(profile)/abi/arithmetic/%.c.o,$2)))

# Rare operands are not worth the flash that ARM state takes.
$(call arithmetic_objects,armv4t,float_general double_general): OPTIMIZE := -Os -mthumb
