/* <keel/bump.h>: scratch memory, from the top of RAM downwards. */
#include <keel/bump.h>

#include "alloc/lock.h"
#include "alloc/ram.h"

/* With malloc linked, the runtime's records come from the same keeper as these calls do. */
LOADS(malloc);
LOADS(__keel_take_from_bottom);
#pragma weak __keel_keep
#pragma weak __keel_lend
#pragma weak __keel_lendable

/* `owner` is the handler whose mark is open, or 0 for the thread. Only it may take from the top,
 * since its release would take back whatever another had. */
static struct keel_mark now;

void *keel_bump_alloc(size_t size)
{
    check_seal(size, CALLER);
    if (port_handler() != now.owner) {
        return size < FOREVER_LIMIT ? __keel_keep(size + !size) : NULL;
    }
    void *block = NULL;
    uint32_t state = lock_by(lock_is_keels());
    uint32_t total = now.taken + (((uint32_t)size + !size + 7) & ~7U);
    if (size < FOREVER_LIMIT && __keel_lend(total)) {
        now.taken = total;
        block = pointer_to(ram_end() - total);
    }
    unlock_by(lock_is_keels(), state);
    return block;
}

size_t keel_bump_left(void)
{
    uint32_t state = lock_by(lock_is_keels());
    uint32_t left = __keel_lendable() - now.taken;
    unlock_by(lock_is_keels(), state);
    return left;
}

size_t keel_bump_used(void)
{
    return ram_end() > ram_start() ? ram_end() - ram_start() - keel_bump_left() : 0;
}

struct keel_mark keel_bump_mark(void)
{
    uint32_t handler = port_handler(), state = lock_by(lock_is_keels());
    struct keel_mark mark = now;
    now.owner = handler;
    unlock_by(lock_is_keels(), state);
    return mark;
}

void keel_bump_release(struct keel_mark mark)
{
    uint32_t handler = port_handler(), state = lock_by(lock_is_keels());
    if (handler != now.owner || mark.taken > now.taken) {
        PANIC(KEEL_PANIC_MISUSE, "bump mark released out of order", 0, CALLER);
    }
    now = mark;
    __keel_lend(now.taken);
    unlock_by(lock_is_keels(), state);
}
