/* What every runtime source shares. KEEL_SMALL, 0 or 1, comes from the build. */
#pragma once

#include <keel/check.h>
#include <keel/panic.h>
#include <stddef.h>

#include "port.h"

/* A definition that the program, or an option object, may replace with its own. */
#define REPLACEABLE __attribute__((weak))
#define ALIAS(name) __attribute__((alias(#name)))
#define INLINE      static inline __attribute__((always_inline))
#define LIKELY(x)   __builtin_expect(!!(x), 1)
#define UNLIKELY(x) __builtin_expect(!!(x), 0)
#define CALLER      __builtin_return_address(0)

/* Within a function: keeps a start-up step (crt/steps.h) in any image that keeps the function. The
 * reference is weak, since an image with its own start-up code has no steps. */
#define NEEDS_STEP(name)                                                                           \
    __asm__(".weak __keel_step_" #name "\n.reloc ., R_ARM_NONE, __keel_step_" #name)

#ifdef __cplusplus
extern "C" {
#endif

/* keel_panic with a number for the report and the address to blame. */
__attribute__((noreturn)) void __keel_panic(int code, const char *message, uintptr_t detail,
                                            const void *pc);

/* keel_panic with nothing but the code, which is all that --small keeps. Only for that profile. */
__attribute__((noreturn)) void __keel_fail(int code);

/* __keel_panic for assert, whose record names the file too. */
__attribute__((noreturn)) void __keel_assert_failed(const char *file, int line,
                                                    const char *expression, const void *pc);

/* __keel_panic for an exception whose message has a %s or %zu for each of up to four words. */
struct operands {
    uint32_t words[4];
};
__attribute__((noreturn)) void __keel_exception_with(const char *format, struct operands operands,
                                                     const void *pc);

#ifdef __cplusplus
}
#endif

/* How the runtime panics. `message` is NULL wherever the code says it all. */
#define PANIC(code, message, detail, pc)                                                           \
    (KEEL_SMALL ? __keel_fail(code) : __keel_panic(code, message, (uintptr_t)(detail), pc))
