/* What every host offers. Stored modules import these by name, so the names and their prototypes
 * are part of the format. */
#include <keel/console.h>

#include "crt/runtime.h"
#include "module/device/loader/loader.h"

static void panic(int code, const char *message, uintptr_t detail, const void *pc)
{
    PANIC(code, message, detail, pc);
}

static void assert_failed(const char *file, int line, const char *expression, const void *pc)
{
    if (KEEL_SMALL) {
        __keel_fail(KEEL_PANIC_ASSERT);
    }
    __keel_assert_failed(file, line, expression, pc);
}

const struct keel_service __keel_module_services[] = {
    KEEL_SERVICE(keel_console_read),     KEEL_SERVICE(keel_console_write),
    {"keel_host_assert", assert_failed}, {"keel_host_panic", panic},
    KEEL_SERVICE(keel_sync_code),        {0},
};
