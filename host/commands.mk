# How a host command is built. Commands share the code in host/.

CFLAGS ?= -O2 -g
HOST_FLAGS := -std=c11 -D_GNU_SOURCE -DKEEL_VERSION='"$(VERSION)"' -I. -iquote include \
    -ffunction-sections -fdata-sections
host_objects = $(patsubst %.c,build/host/%.o,$1)

# $(call command,PATH,SOURCES,LIBRARIES): links $(ROOT)/PATH.
define command
products += $(ROOT)/$1
host_sources += $2
$(ROOT)/$1: $(call host_objects,$2) build/host/libhost.a
	$(QUIET)mkdir -p $$(@D)
	$(QUIET)$(CC) $(CFLAGS) $(LDFLAGS) $$^ -Wl,--gc-sections,--as-needed $3 -lelf -o $$@
-include $(patsubst %.c,build/host/%.d,$2)
endef

host_sources := $(filter-out %/windows.c,$(wildcard host/*.c host/*/*.c))
-include $(patsubst %.c,build/host/%.d,$(host_sources))

build/host/libhost.a: $(call host_objects,$(host_sources))
	$(QUIET)rm -f $@ && $(AR) qcs $@ $^

# The Makefile holds the version, which the commands print.
build/host/%.o: %.c Makefile
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(CC) $(HOST_FLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c $< -o $@
