include linker/host/devices/devices.mk
-include linker/integration/integration.mk

config_sources := linker/host/config/options.c module/host/config.c $(wildcard linker/host/script/*.c) $(device_sources)
$(eval $(call command,bin/keel-config,linker/host/config/main.c $(config_sources)))
$(eval $(call command,lib/keel/link/real-ld,$(wildcard linker/host/front/*.c module/host/link/*.c) $(config_sources),-ldw))
$(eval $(call ship,linker/keel.ld,linker,share/keel))
