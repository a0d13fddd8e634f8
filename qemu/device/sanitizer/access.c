/* The checks that the compiler puts ahead of each load and store. */
#include <stdlib.h>

#include "qemu/device/sanitizer/objects.h"
#include "qemu/device/sanitizer/words.h"

/* What starts an instrumented frame. `layout` is "COUNT", then "OFFSET SIZE LENGTH NAME" for each
 * variable, in order. */
struct frame {
    uint32_t magic;
    const char *layout;
};
enum { FRAME_MAGIC = 0x41b58ab3 };

extern const char __keel_constants_start[], __keel_constants_size[];

void __keel_say_where(uintptr_t address, uintptr_t start, size_t size)
{
    bool before = address < start, after = !before && address - start >= size;
    size_t distance = before ? start - address : address - start - (after ? size : 0);
    __keel_say("; it is %zu bytes %s the %zu-byte ", distance,
               before  ? "before"
               : after ? "after"
                       : "inside",
               size);
}

static const struct frame *frame_around(uintptr_t address)
{
    uintptr_t at = address & -(uintptr_t)GRANULE;
    while (is_watched(at - GRANULE) &&
           (*shadow_of(at) != STACK_LEFT || *shadow_of(at - GRANULE) == STACK_LEFT)) {
        at -= GRANULE;
    }
    const struct frame *frame = (const struct frame *)at;
    return frame->magic == FRAME_MAGIC ? frame : NULL;
}

static void describe_local(uintptr_t address)
{
    const struct frame *frame = frame_around(address);
    struct {
        uintptr_t start, size, distance;
        const char *name;
        int length;
    } nearest = {.distance = UINTPTR_MAX}, local;
    char *next;
    for (size_t left = frame ? strtoul(frame->layout, &next, 10) : 0; left; left--) {
        local.start = (uintptr_t)frame + strtoul(next, &next, 10);
        local.size = strtoul(next, &next, 10);
        local.length = (int)strtoul(next, &next, 10);
        local.name = next + 1;
        next += 1 + local.length;
        local.distance =
            address < local.start ? local.start - address : address - local.start - local.size;
        nearest = local.distance < nearest.distance ? local : nearest;
    }
    if (nearest.name) {
        __keel_say_where(address, nearest.start, nearest.size);
        __keel_say("local '%.*s'", nearest.length, nearest.name);
    }
}

static _Noreturn void report(uintptr_t address, uint8_t code, size_t size, struct access access)
{
    const char *kind = code == HEAP_FREED    ? "use after free"
                       : code == HEAP_ZONE   ? "heap buffer overflow"
                       : code == GLOBAL_ZONE ? "global buffer overflow"
                                             : "stack buffer overflow";
    __keel_say("%s: a %s of size %zu reaches %p", kind, access.is_store ? "write" : "read", size,
               (void *)address);
    (is_stack_poison(code) ? describe_local
     : code == GLOBAL_ZONE ? __keel_describe_global
                           : __keel_describe_block)(address);
    __keel_panic_as_said(KEEL_PANIC_BAD_ACCESS, address, access.caller);
}

/* Frames on another stack may be those of a task that has gone. */
static bool is_on_this_stack(uintptr_t address)
{
    uintptr_t at = port_sp();
    if (at > address) {
        return false;
    }
    while (at < address && is_watched(at) && *shadow_of(at) <= STACK_LAST) {
        at += GRANULE;
    }
    return at >= address;
}

/* Returns 0 if the program may touch that byte. */
static uint8_t poison_at(uintptr_t address)
{
    if (address - (uintptr_t)__keel_constants_start < (uintptr_t)__keel_constants_size) {
        return __keel_follows_constant(address) ? GLOBAL_ZONE : 0;
    }
    const uint8_t *shadow = shadow_of(address);
    uint8_t code = is_watched(address) ? shadow[0] : 0;
    if (code && code < GRANULE) {
        code = address % GRANULE < code ? 0 : shadow[1];
    }
    return is_stack_poison(code) && !is_on_this_stack(address) ? 0 : code;
}

void __keel_check_access(uintptr_t address, size_t size, struct access access)
{
    for (size_t done = 0; done < size;) {
        uintptr_t at = address + done;
        if (is_watched(at) && !*shadow_of(at)) {
            done += GRANULE - at % GRANULE;
        } else if (poison_at(at)) {
            report(at, poison_at(at), size, access);
        } else {
            done++;
        }
    }
}

size_t __keel_check_string(const char *string, size_t most, const void *caller)
{
    size_t length = 0;
    for (; length < most; length++) {
        uintptr_t at = (uintptr_t)string + length;
        if (poison_at(at)) {
            report(at, poison_at(at), length + 1, (struct access){caller, false});
        }
        if (!string[length]) {
            break;
        }
    }
    return length;
}

/* Most accesses lie in one granule of the main RAM, or are a device's. */
INLINE void check(uintptr_t address, size_t size, struct access access)
{
    if (LIKELY(is_watched(address))) {
        int code = (int8_t)*shadow_of(address), last = (int)(address % GRANULE + size) - 1;
        if (LIKELY(last < (code ? code : GRANULE))) {
            return;
        }
    } else if (address - (uintptr_t)__keel_constants_start >= (uintptr_t)__keel_constants_size ||
               ((const char *)address)[size - 1]) {
        return;
    }
    __keel_check_access(address, size, access);
}

#define CHECKS(size)                                                                               \
    void __asan_load##size##_noabort(uintptr_t address)                                            \
    {                                                                                              \
        check(address, size, (struct access){CALLER, false});                                      \
    }                                                                                              \
    void __asan_store##size##_noabort(uintptr_t address)                                           \
    {                                                                                              \
        check(address, size, (struct access){CALLER, true});                                       \
    }
CHECKS(1)
CHECKS(2)
CHECKS(4)
CHECKS(8)
CHECKS(16)

void __asan_loadN_noabort(uintptr_t address, size_t size)
{
    __keel_check_access(address, size, (struct access){CALLER, false});
}

void __asan_storeN_noabort(uintptr_t address, size_t size)
{
    __keel_check_access(address, size, (struct access){CALLER, true});
}
