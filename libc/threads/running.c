#include "abi/tls.h"

struct running __keel_running;
struct keel_tls __keel_main_tls;

void __keel_no_task_state(const void *pc)
{
    PANIC(KEEL_PANIC_MISUSE,
          "RTOS tasks would share this thread's state: use <keel/freertos.h> or <keel/task.h>", 0,
          pc);
}
