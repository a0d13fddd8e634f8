/* operator new calls the handler only if a program has loaded this member. */
#include "abi/new.h"

static std::new_handler installed;

REPLACEABLE std::new_handler std::set_new_handler(std::new_handler handler) noexcept
{
    return __atomic_exchange_n(&installed, handler, __ATOMIC_RELAXED);
}

REPLACEABLE std::new_handler std::get_new_handler() noexcept
{
    return __atomic_load_n(&installed, __ATOMIC_RELAXED);
}

bool __keel_call_new_handler()
{
    std::new_handler handler = std::get_new_handler();
    if (handler) {
        handler();
    }
    return handler != nullptr;
}
KEEL_STACK_FACT("calls __keel_call_new_handler std::set_new_handler(1)");
