runtime_folders += qemu/device

run_sources := $(wildcard qemu/host/*.c qemu/host/explain/*.c qemu/host/profile/*.c qemu/host/coverage/*.c) $(device_sources)
$(eval $(call command,bin/keel-run,$(run_sources),-ldw))
