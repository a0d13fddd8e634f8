/* Gives a device its handlers' names, and a vector table long enough for them. */
#include <string.h>

#include "linker/host/devices/draft.h"

static unsigned most_interrupts(enum architecture architecture)
{
    return architecture == ARMV4T ? 0 : architecture == ARMV6M ? 32 : MAX_INTERRUPTS;
}

/* Returns the interrupt that has this handler, or NULL. */
static const struct interrupt *find_handler(interrupts list, const char *handler)
{
    for (size_t i = 0; i < list.count; i++) {
        if (strcmp(list.at[i].handler, handler) == 0) {
            return &list.at[i];
        }
    }
    return NULL;
}

bool add_handler(struct device *device, unsigned number, const char *handler)
{
    const struct interrupt *known = find_handler(device->interrupts, handler);
    if (known == NULL) {
        APPEND(device->interrupts, (struct interrupt){number, handler});
    }
    return known == NULL || known->number == number;
}

static void add_library_name(struct device *device, unsigned number, const char *handler)
{
    if (!find_handler(device->interrupts, handler) &&
        !find_handler(device->library_names, handler)) {
        APPEND(device->library_names, (struct interrupt){number, handler});
    }
}

/* libopencm3's name is mostly the vendor's in lower case. The rules give the others, which win.
 * NXP's parts get their names from a header, and its drivers have handlers of their own. */
static void add_library_names(struct draft *draft, bool has_header)
{
    struct device *device = &draft->device;
    for (unsigned number = 0; number < device->interrupt_count; number++) {
        for (size_t i = 0; i < draft->isr_names[number].count; i++) {
            const char *name = draft->isr_names[number].at[i];
            add_library_name(device, number,
                             starts_with(name, "isr_") ? name : text("%s_isr", name));
        }
    }
    for (size_t i = 0; i < device->interrupts.count; i++) {
        const struct interrupt named = device->interrupts.at[i];
        if (!ends_with(named.handler, device->handler_suffix)) {
            continue;
        }
        int stem = (int)(strlen(named.handler) - strlen(device->handler_suffix));
        add_library_name(device, named.number, lower_case(text("%.*s_isr", stem, named.handler)));
        if (has_header) {
            add_library_name(device, named.number, text("%.*s" DRIVER_SUFFIX, stem, named.handler));
        }
    }
}

void settle_interrupts(struct draft *draft, const char *cmsis_header)
{
    struct device *device = &draft->device;
    if (device->handler_suffix == NULL) {
        device->handler_suffix = "_IRQHandler";
    }
    if (cmsis_header != NULL) {
        read_cmsis_header(device, cmsis_header);
    }
    for (unsigned number = 0; number < MAX_INTERRUPTS; number++) {
        for (size_t i = 0; i < draft->vendor_names[number].count; i++) {
            const char *handler =
                text("%s%s", draft->vendor_names[number].at[i], device->handler_suffix);
            if (!add_handler(device, number, handler)) {
                die("%s: %s is the name of both interrupt %u and interrupt %u", device->name,
                    handler, find_handler(device->interrupts, handler)->number, number);
            }
        }
    }
    for (size_t i = 0; i < device->interrupts.count; i++) {
        if (device->interrupts.at[i].number >= device->interrupt_count) {
            device->interrupt_count = device->interrupts.at[i].number + 1;
        }
    }
    if (device->interrupt_count > most_interrupts(device->architecture)) {
        die("%s: %s has vectors for at most %u interrupts, not %u", device->name, device->core,
            most_interrupts(device->architecture), device->interrupt_count);
    }
    add_library_names(draft, cmsis_header != NULL);
}
