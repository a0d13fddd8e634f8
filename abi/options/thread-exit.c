/* The exit handlers of a program that has thread_local objects with destructors. */
#include "abi/tls.h"

#include "abi/exit_list.h"

REPLACEABLE void __keel_run_exit_handlers(void)
{
    /* A static destructor may be the first to reach a thread_local object. */
    do {
        keel_tls_finish();
        __keel_run_static_destructors();
    } while (running_tls()->destructors);
}
