/* Loading modules with few and many relocations, and each way of calling one. Each function that is
 * called returns an argument, and does nothing else. */
#include <keel/module.h>

#include "bench/workload.h"
#include "plugin.h"

static _Alignas(8) char workspace[17000];
static struct keel_module *module;

__attribute__((noipa)) int host_identity(int value)
{
    return value;
}

static const struct keel_service services[] = {KEEL_SERVICE(host_identity), {0}};

#define LOADER(count)                                                                              \
    KEEL_MODULE_EMBED(image##count, "plugin" #count ".kmod");                                      \
    MEASURED int call_load##count(void)                                                            \
    {                                                                                              \
        return keel_module_load_at(&module, image##count, image##count##_size, services,           \
                                   workspace, sizeof workspace) == KEEL_MODULE_OK;                 \
    }
LOADER(16)
LOADER(256)
LOADER(4096)

MEASURED int whole_plain(int (*function)(int))
{
    return function(1) == 1;
}

MEASURED int whole_call(int (*function)(int))
{
    return KEEL_MODULE_CALL(module, function, 1) == 1;
}

MEASURED int whole_stack(__typeof__(sixth) *function)
{
    return KEEL_MODULE_CALL(module, function, 1, 2, 3, 4, 5, 6) == 6;
}

MEASURED int whole_gate(int (*function)(int))
{
    return function(1) == 1;
}

MEASURED int whole_import(int (*function)(int))
{
    return KEEL_MODULE_CALL(module, function, 1) == 1;
}

int main(void)
{
    if (!call_load16() || !call_load256() || !call_load4096()) {
        return 1;
    }
    static struct keel_gate gate;
    int (*function)(int) = KEEL_MODULE_FIND(module, identity);
    int *last = (*KEEL_MODULE_FIND(module, pointers))[4095];
    return !((uintptr_t)last - (uintptr_t)workspace < sizeof workspace &&
             whole_plain(host_identity) && whole_call(function) &&
             whole_stack(KEEL_MODULE_FIND(module, sixth)) &&
             whole_gate(KEEL_GATE(&gate, module, function, 0)) &&
             whole_import(KEEL_MODULE_FIND(module, round_trip)));
}
