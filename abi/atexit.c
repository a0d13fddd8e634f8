/* Static destructors and atexit handlers, which share one order. */
#include <stdlib.h>

#include "abi/exit_list.h"

REPLACEABLE int atexit(void (*handler)(void))
{
    return exit_list_add(NULL, (void (*)(void *))handler, NULL) ? 0 : -1;
}

REPLACEABLE void __cxa_finalize(void *owner)
{
    for (struct exit_record **link = &__keel_static_destructors; *link;) {
        uint32_t mask = port_mask();
        struct exit_record *record = !owner || (*link)->owner == owner ? exit_list_pop(link) : NULL;
        port_restore(mask);
        if (record) {
            record->destroy(record->object);
        }
        /* A destructor may have registered another. */
        link = record ? &__keel_static_destructors : &(*link)->next;
    }
}
KEEL_STACK_FACT("calls __cxa_finalize __aeabi_atexit(2) __cxa_atexit(1) atexit(1)");
