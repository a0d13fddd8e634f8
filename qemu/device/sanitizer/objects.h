/* What lies at an address. Each `describe` adds to the panic's message, if it knows the object. */
#pragma once

#include "qemu/device/sanitizer/shadow.h"

void __keel_describe_block(uintptr_t address);
void __keel_describe_global(uintptr_t address);

/* Says where `address` is beside an object of `size` bytes, which the caller then names. */
void __keel_say_where(uintptr_t address, uintptr_t start, size_t size);

/* Whether it is in the zone after a constant. Flash has no shadow, so this is a search. */
bool __keel_follows_constant(uintptr_t address);
