/* A device as its properties state it, before anything is checked against anything else. */
#pragma once

#include "linker/host/devices/device.h"
#include "linker/host/devices/rules.h"

enum { MAX_INTERRUPTS = 496 };

/* One rule may give a memory's address, and another its size. */
struct memory {
    struct region region;
    enum bank_kind kind;
    bool has_origin;
    struct source source;
};

/* Neighbouring erase sectors of one size. */
struct sectors {
    uint32_t count, size;
};

struct draft {
    struct device device; /* holds the properties that need no further work */
    const char *fpu, *refusal;

    struct memory flash, ram;
    LIST(struct memory) banks;
    LIST(struct sectors) sectors; /* from the start of flash; the last size goes on to its end */
    uint32_t gap, ram_reserved_start, ram_reserved_end;

    /* For each interrupt, what irq.N and isr.N call it. */
    strings vendor_names[MAX_INTERRUPTS], isr_names[MAX_INTERRUPTS];
};

/* Dies, naming the property's file and line, if its key or its value is wrong. */
void draft_apply(struct draft *draft, const struct property *property);

_Noreturn void reject(const struct property *property, const char *cause);
bool is_identifier(const char *word);

/* name_list.c: puts the property's names in `table`, from the interrupt `number` on. */
void read_name_list(const struct property *property, size_t number, strings table[MAX_INTERRUPTS]);

/* memory_map.c: sets the device's flash, RAM, banks and guard. Dies if they cannot be. */
void settle_memory(struct draft *draft, const struct device_request *request);

/* interrupts.c: sets the device's interrupts, from the draft and the vendor's header if any. */
void settle_interrupts(struct draft *draft, const char *cmsis_header);

/* interrupts.c: returns false if another interrupt has that handler already. */
bool add_handler(struct device *device, unsigned number, const char *handler);

/* cmsis.c: the device's interrupts as a CMSIS header lists them. */
void read_cmsis_header(struct device *device, const char *path);
