check_sources := $(wildcard check/*.c check/*/*.c) linker/host/devices/size.c
$(eval $(call command,bin/keel-check,$(check_sources),-ldw))
