/* std::condition_variable. It holds a stamp that each notification changes, and nothing about its
 * waiters, so a task may be deleted while it waits. */
#include "libc/threads/wait.h"

/* No two stamps are alike, since a waiter that has been notified may look at the variable after its
 * memory has been used again. */
static void restamp(struct __keel_condition *condition)
{
    static uint32_t stamps;
    uint32_t stamp = __atomic_add_fetch(&stamps, 0x9e3779b9, __ATOMIC_RELAXED);
    __atomic_store_n(&condition->__stamp, stamp, __ATOMIC_RELAXED);
}

struct __keel_condition *__keel_condition_init(struct __keel_condition *condition)
{
    restamp(condition);
    return condition;
}

void __keel_condition_notify(struct __keel_condition *condition)
{
    restamp(condition);
    keel_kernel_wake(&condition->__stamp, port_handler());
}

void __keel_condition_wait(struct __keel_condition *condition, struct __keel_mutex *mutex)
{
    uint32_t stamp = condition->__stamp;
    __keel_mutex_unlock(mutex);
    while (has_stamp(condition, stamp)) {
        __keel_wait(&condition->__stamp, stamp, KEEL_FOREVER);
    }
    __keel_mutex_lock(mutex);
}

/* The members that libstdc++ compiles into its library where it has threads. */
#define MEMBER(name, mangled, as)                                                                  \
    REPLACEABLE __typeof__(as)(name) __asm__("_ZNSt18condition_variable" mangled) ALIAS(as)

static struct __keel_condition *destroy(struct __keel_condition *condition)
{
    return condition;
}

/* A std::unique_lock starts with a pointer to its mutex. */
static void wait_on(struct __keel_condition *condition, struct __keel_mutex *const *lock)
{
    __keel_condition_wait(condition, *lock);
}

MEMBER(construct_whole, "C1Ev", __keel_condition_init);
MEMBER(construct_base, "C2Ev", __keel_condition_init);
MEMBER(destroy_whole, "D1Ev", destroy);
MEMBER(destroy_base, "D2Ev", destroy);
MEMBER(notify_one, "10notify_oneEv", __keel_condition_notify);
MEMBER(notify_all, "10notify_allEv", __keel_condition_notify);
MEMBER(wait, "4waitERSt11unique_lockISt5mutexE", wait_on);
