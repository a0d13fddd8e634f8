# Builds keel into build/root, which has the layout of an installed tree.
# Each folder describes its own share in its build.mk.

VERSION := 0.2.0
PREFIX ?= /usr/local
CROSS ?= arm-none-eabi-
ROOT := build/root
JOBS := $(shell nproc)

MAKEFLAGS += --no-builtin-rules --no-print-directory $(if $(filter 0,$(MAKELEVEL)),-j$(JOBS))
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

# CI sets KEEL_STRICT. A newer compiler's warning must not stop a user's build.
WARNINGS := -Wall -Wextra -Wconversion $(if $(KEEL_STRICT),-Werror)
QUIET := $(if $(V),,@)

# `products` collects every file of build/root.
products :=

# $(call ship,FILES,FROM,TO): copies FILES from below the folder FROM to below $(ROOT)/TO.
define ship
products += $(patsubst $2/%,$(ROOT)/$3/%,$1)
$(patsubst $2/%,$(ROOT)/$3/%,$1): $(ROOT)/$3/%: $2/%
	$(QUIET)mkdir -p $$(@D) && cp $$< $$@
endef

include host/commands.mk crt/variants.mk
include $(wildcard */build.mk)

$(foreach arch,$(ARCHS),$(foreach profile,$(PROFILES),\
    $(eval $(call variant,$(arch),$(profile),$(or $(folders.$(profile)),$(runtime_folders))))))
$(eval $(call ship,$(shell find include -type f),include,include/keel))

.PHONY: all install uninstall clean
all: $(products)

installed := $(products:$(ROOT)/%=%)
destination := "$$DESTDIR$$PREFIX"
export DESTDIR PREFIX

install: all
	@mkdir -p $(destination)
	@tar -C $(ROOT) -c $(installed) | tar -C $(destination) -x --no-same-owner
	@echo "keel $(VERSION) is in $$DESTDIR$$PREFIX"

# A file that the user has added to these stays, and with it its folder.
own_folders := include/keel lib/keel lib/cmake/keel share/keel
uninstall:
	@cd $(destination) && rm -f $(installed) && for folder in $(own_folders); do \
	    [ ! -d $$folder ] || find $$folder -type d -empty -delete; done

clean:
	rm -rf build
