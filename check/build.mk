decoder_sources := $(wildcard host/decoder/*.c)
host_sources += $(decoder_sources)
build/host/libhost.a: $(call host_objects,$(decoder_sources))
-include $(patsubst %.c,build/host/%.d,$(decoder_sources))

check_sources := $(wildcard check/*.c check/*/*.c) linker/host/devices/size.c
$(eval $(call command,bin/keel-check,$(check_sources),-ldw))
