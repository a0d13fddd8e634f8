#include "abi/tls.h"

struct running __keel_running;
struct keel_tls __keel_main_tls;

void __keel_no_task_state(const void *pc)
{
    PANIC(KEEL_PANIC_NO_TASK_STATE, NULL, 0, pc);
}
