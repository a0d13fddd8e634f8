/* Gives a device its handlers' names, and a vector table long enough for them. */
#include <string.h>

#include "linker/host/devices/draft.h"

static unsigned most_interrupts(enum architecture architecture)
{
    return architecture == ARMV4T ? 0 : architecture == ARMV6M ? 32 : MAX_INTERRUPTS;
}

/* Returns the interrupt that has this handler, or NULL. */
static const struct interrupt *find_handler(const struct device *device, const char *handler)
{
    for (size_t i = 0; i < device->interrupts.count; i++) {
        if (strcmp(device->interrupts.at[i].handler, handler) == 0) {
            return &device->interrupts.at[i];
        }
    }
    return NULL;
}

bool add_handler(struct device *device, unsigned number, const char *handler)
{
    const struct interrupt *known = find_handler(device, handler);
    if (known == NULL) {
        APPEND(device->interrupts, (struct interrupt){number, handler});
    }
    return known == NULL || known->number == number;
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
        const char *names = draft->interrupt_names[number];
        char *rest = names != NULL ? text("%s", names) : NULL;
        for (const char *name; (name = strsep(&rest, "/"));) {
            const char *handler = text("%s%s", name, device->handler_suffix);
            if (!add_handler(device, number, handler)) {
                die("%s: %s is the name of both interrupt %u and interrupt %u", device->name,
                    handler, find_handler(device, handler)->number, number);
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
}
