/* Lists of calls to make when the program or a thread ends, the latest first. */
#pragma once

#include <stddef.h>

#include "alloc/forever.h"
#include "crt/runtime.h"

struct exit_record {
    void *object;
    void (*destroy)(void *);
    void *owner; /* the handle that __cxa_finalize looks for */
    struct exit_record *next;
};

extern struct exit_record *__keel_static_destructors;

INLINE void exit_list_push(struct exit_record **list, struct exit_record *record)
{
    uint32_t mask = port_mask();
    record->next = *list;
    *list = record;
    port_restore(mask);
}

INLINE struct exit_record *exit_list_pop(struct exit_record **list)
{
    uint32_t mask = port_mask();
    struct exit_record *record = *list;
    if (record) {
        *list = record->next;
    }
    port_restore(mask);
    return record;
}

/* Adds to the static destructors. Returns NULL if RAM is full. */
INLINE struct exit_record *exit_list_add(void *object, void (*destroy)(void *), void *owner)
{
    struct exit_record *record = __keel_take_forever(sizeof *record);
    if (record) {
        record->object = object;
        record->destroy = destroy;
        record->owner = owner;
        exit_list_push(&__keel_static_destructors, record);
    }
    return record;
}

int __aeabi_atexit(void *object, void (*destroy)(void *), void *owner);
int __cxa_atexit(void (*destroy)(void *), void *object, void *owner);

/* Runs the static destructors and atexit handlers, also those that are registered meanwhile. */
void __keel_run_static_destructors(void);

/* What exit calls: the above, after the calling thread's destructors if the program has any. */
void __keel_run_exit_handlers(void);
