/* Records the destructors of thread_local objects. No claim names this member, so its exit handlers
 * take the place of the usual ones only in a program that has such objects. */
#include "abi/atomic.h"
#include "abi/exit_list.h"
#include "abi/tls.h"

extern struct exit_record *__keel_spare_exit_records;

REPLACEABLE int __cxa_thread_atexit(void (*destroy)(void *), void *object, void *owner)
{
    /* Tasks share the spare records, so this is no place for code that cannot mask. */
    uint32_t mask = atomic_begin();
    struct exit_record *record = exit_list_pop(&__keel_spare_exit_records);
    port_restore(mask);
    if (!record && !(record = __keel_take_forever(sizeof *record))) {
        PANIC(KEEL_PANIC_OUT_OF_MEMORY, NULL, sizeof *record, CALLER);
    }
    *record = (struct exit_record){object, destroy, owner, NULL};
    exit_list_push(&running_tls()->destructors, record);
    return 0;
}

void __keel_run_exit_handlers(void)
{
    extern const char __keel_no_destructors __attribute__((weak));
    if (&__keel_no_destructors) {
        return;
    }
    /* A static destructor may be the first to reach a thread_local object. */
    do {
        keel_tls_finish();
        __keel_run_static_destructors();
    } while (running_tls()->destructors);
}
