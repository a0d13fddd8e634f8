/* std::mutex and its kin, as <bits/gthr-default.h> calls them. */

#include "libc/threads/lock.h"
#include "libc/threads/wait.h"

bool __keel_mutex_try(struct __keel_mutex *mutex)
{
    return __keel_lock_try(&mutex->__lock);
}

void __keel_mutex_lock(struct __keel_mutex *mutex)
{
    while (!__keel_lock_try(&mutex->__lock)) {
        if (!__keel_lock_await(&mutex->__lock, KEEL_FOREVER)) {
            PANIC(KEEL_PANIC_MISUSE,
                  "deadlock: this thread or handler cannot wait for the mutex's holder", mutex,
                  CALLER);
        }
    }
}

void __keel_mutex_unlock(struct __keel_mutex *mutex)
{
    __keel_lock_release(&mutex->__lock, LOCK_FREE);
}

bool __keel_mutex_reenter(struct __keel_recursive_mutex *mutex)
{
    if (!__keel_lock_is_mine(&mutex->__outermost.__lock)) {
        return false;
    }
    mutex->__depth++;
    return true;
}

void __keel_mutex_leave(struct __keel_recursive_mutex *mutex)
{
    if (mutex->__depth && __keel_lock_is_mine(&mutex->__outermost.__lock)) {
        mutex->__depth--;
    } else {
        __keel_mutex_unlock(&mutex->__outermost);
    }
}
