/* The checks that the compiler puts ahead of each load and store. */
#include <stdlib.h>

#include "qemu/device/sanitizer/objects.h"
#include "qemu/device/sanitizer/words.h"

/* What starts an instrumented frame. `layout` is "COUNT", then "OFFSET SIZE LENGTH NAME:LINE" for
 * each variable, in order. */
struct frame {
    uint32_t magic;
    const char *layout;
};

__typeof__(strtoul) __real_strtoul;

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
    for (size_t left = frame ? __real_strtoul(frame->layout, &next, 10) : 0; left; left--) {
        local.start = (uintptr_t)frame + __real_strtoul(next, &next, 10);
        local.size = __real_strtoul(next, &next, 10);
        local.length = (int)__real_strtoul(next, &next, 10);
        local.name = next + 1;
        next += 1 + local.length;
        local.distance =
            address < local.start ? local.start - address : address - local.start - local.size;
        nearest = local.distance < nearest.distance ? local : nearest;
    }
    if (nearest.name) {
        __keel_say_where(address, nearest.start, nearest.size);
        int name = 0;
        while (name < nearest.length && nearest.name[name] != ':') {
            name++;
        }
        __keel_say("local '%.*s'", name, nearest.name);
        if (name < nearest.length) {
            __keel_say(" of line %.*s", nearest.length - name - 1, nearest.name + name + 1);
        }
    }
}

static void describe_alloca(uintptr_t address)
{
    (void)address;
    __keel_say("; it is beside a variable-length array or a block from alloca");
}

static _Noreturn void report(uintptr_t address, uint8_t code, size_t size, const void *caller,
                             bool is_store)
{
    const char *kind = code == HEAP_FREED    ? "use after free"
                       : code == HEAP_ZONE   ? "heap buffer overflow"
                       : code == GLOBAL_ZONE ? "global buffer overflow"
                                             : "stack buffer overflow";
    __keel_say("%s: a %s of size %zu reaches %p", kind, is_store ? "write" : "read", size,
               (void *)address);
    (code == ALLOCA_ZONE     ? describe_alloca
     : is_stack_poison(code) ? describe_local
     : code == GLOBAL_ZONE   ? __keel_describe_global
                             : __keel_describe_block)(address);
    __keel_panic_as_said(KEEL_PANIC_BAD_ACCESS, address, caller);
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

INLINE bool is_constant(uintptr_t address)
{
    return address - (uintptr_t)__keel_constants_start < (uintptr_t)__keel_constants_size;
}

/* Returns 0 if the program may touch that byte. */
static uint8_t poison_at(uintptr_t address)
{
    if (is_constant(address)) {
        return __keel_follows_constant(address) ? GLOBAL_ZONE : 0;
    }
    const uint8_t *shadow = shadow_of(address);
    uint8_t code = is_watched(address) ? shadow[0] : 0;
    if (code && code < GRANULE) {
        code = address % GRANULE < code ? 0 : shadow[1];
    }
    return is_stack_poison(code) && !is_on_this_stack(address) ? 0 : code;
}

/* Whether the bytes from `first` to `last` can be seen to be allowed without a look at each. */
INLINE bool is_plainly_allowed(uintptr_t first, uintptr_t last)
{
    if (LIKELY(is_watched(first) && is_watched(last))) {
        const uint8_t *code = shadow_of(first), *final = shadow_of(last);
        while (code != final && !*code) {
            code++;
        }
        return code == final && (!*code || (int8_t)*code > (int)(last % GRANULE));
    }
    if (!is_constant(first) || !is_constant(last)) {
        return false;
    }
    while (first < last && !__keel_follows_constant(first)) {
        first += LEAST_ZONE;
    }
    return first >= last && !__keel_follows_constant(last);
}

static __attribute__((noinline)) void check_each_byte(uintptr_t address, size_t size,
                                                      const void *caller, bool is_store)
{
    for (uintptr_t at = address; at - address < size; at++) {
        uint8_t code = poison_at(at);
        if (code) {
            report(at, code, size, caller, is_store);
        }
    }
}

void __keel_check_access(uintptr_t address, size_t size, const void *caller, bool is_store)
{
    uintptr_t last = address + size - 1;
    if (last < address || !is_plainly_allowed(address, last)) {
        check_each_byte(address, size, caller, is_store);
    }
}

size_t __real_strnlen(const char *string, size_t most);

/* A string with no end is read beyond its object first, but the shadow's zeros end the main RAM. */
size_t __keel_check_string(const char *string, size_t most, const void *caller)
{
    size_t length = __real_strnlen(string, most);
    __keel_check_access((uintptr_t)string, length + (length < most), caller, false);
    return length;
}

/* It takes its arguments in the order that lets a check jump here. */
static __attribute__((noinline)) void check_slowly(uintptr_t address, size_t size,
                                                   const void *caller, bool is_store)
{
    if (is_watched(address) || is_constant(address)) {
        __keel_check_access(address, size, caller, is_store);
    }
}

/* Most accesses lie within one granule of the main RAM. */
INLINE bool is_in_allowed_granule(uintptr_t address, size_t size)
{
    if (!LIKELY(size <= GRANULE && is_watched(address) && address % size == 0)) {
        return false;
    }
    int8_t code = (int8_t)*shadow_of(address);
    return LIKELY(!code) || code >= (int)(address % GRANULE + size);
}

#define CHECK(name, size, is_store)                                                                \
    void __asan_##name##size##_noabort(uintptr_t address)                                          \
    {                                                                                              \
        if (!is_in_allowed_granule(address, size)) {                                               \
            check_slowly(address, size, CALLER, is_store);                                         \
        }                                                                                          \
    }
#define CHECKS(size) CHECK(load, size, false) CHECK(store, size, true)
CHECKS(1)
CHECKS(2)
CHECKS(4)
CHECKS(8)
CHECKS(16)

void __asan_loadN_noabort(uintptr_t address, size_t size)
{
    __keel_check_access(address, size, CALLER, false);
}

void __asan_storeN_noabort(uintptr_t address, size_t size)
{
    __keel_check_access(address, size, CALLER, true);
}
