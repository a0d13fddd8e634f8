/* --no-destructors: nothing is recorded, and nothing runs at exit. */
#include <stdlib.h>

#include "abi/exit_list.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

REPLACEABLE int __aeabi_atexit(void *object, void (*destroy)(void *), void *owner)
{
    return 0;
}

REPLACEABLE int __cxa_atexit(void (*destroy)(void *), void *object, void *owner)
{
    return 0;
}

REPLACEABLE int atexit(void (*handler)(void))
{
    return 0;
}

const char __keel_no_destructors = 1;

REPLACEABLE void __keel_run_exit_handlers(void) {}
