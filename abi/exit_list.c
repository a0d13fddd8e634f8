/* The two ends of the program's list, which every static with a destructor links. */
#include "abi/exit_list.h"

struct exit_record *__keel_static_destructors;

/* The compilers ignore the result, so a refusal would drop a destructor. */
REPLACEABLE int __cxa_atexit(void (*destroy)(void *), void *object, void *owner)
{
    if (!exit_list_add(object, destroy, owner)) {
        PANIC(KEEL_PANIC_OUT_OF_MEMORY, NULL, sizeof(struct exit_record), CALLER);
    }
    return 0;
}

/* GCC calls this, and the Arm ABI says that it goes on to a program's own __cxa_atexit. */
REPLACEABLE int __aeabi_atexit(void *object, void (*destroy)(void *), void *owner)
{
    return __cxa_atexit(destroy, object, owner);
}

void __keel_run_static_destructors(void)
{
    for (struct exit_record *record; (record = exit_list_pop(&__keel_static_destructors));) {
        record->destroy(record->object);
    }
}
REPLACEABLE void __keel_run_exit_handlers(void) ALIAS(__keel_run_static_destructors);
KEEL_STACK_FACT("calls __keel_run_static_destructors __aeabi_atexit(2) __cxa_atexit(1) atexit(1)");
