/* Runs the destructors of thread_local objects. */
#include "abi/exit_list.h"
#include "abi/tls.h"

/* Tasks come and go, so their records are used again. */
struct exit_record *__keel_spare_exit_records;

void keel_tls_finish(void)
{
    for (struct exit_record *record; (record = exit_list_pop(&running_tls()->destructors));) {
        record->destroy(record->object);
        exit_list_push(&__keel_spare_exit_records, record);
    }
}
KEEL_STACK_FACT("calls keel_tls_finish __cxa_thread_atexit(1)");
