runtime_folders += crt crt/console

# Thumb code is a third smaller, and on ARM7 none of this is in a hurry.
crt_cold := arm7/fault exit fast/scene panic panic_stages report
$(foreach profile,fast small,$(crt_cold:%=build/armv4t-$(profile)/crt/%.c.o)): OPTIMIZE += -mthumb
