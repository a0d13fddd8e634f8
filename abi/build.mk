runtime_folders += abi abi/arithmetic

# Thumb code is a third smaller, and on ARM7 the exit list is in no hurry.
$(foreach profile,fast small,build/armv4t-$(profile)/abi/exit_list.c.o): OPTIMIZE += -mthumb
