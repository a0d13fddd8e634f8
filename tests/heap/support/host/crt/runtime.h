/* Stands in for crt/runtime.h, so that alloc/ builds for the host. */
#pragma once

#include <keel/panic.h>
#include <stdint.h>

#define REPLACEABLE __attribute__((weak))
#define QUOTE(name) #name
#define ALIAS(name) __attribute__((alias(QUOTE(name))))
#define INLINE      static inline
#define LIKELY(x)   (x)
#define UNLIKELY(x) (x)
#define CALLER      __builtin_return_address(0)
#define NEEDS_STEP(name)
#define KEEL_STACK_FACT(fact)

_Noreturn void host_panic(int code);
#define PANIC(code, message, detail, pc) ((void)(detail), (void)(pc), host_panic(code))

/* What a test wants the core to say. */
extern uint32_t host_handler, host_sp;

uint32_t port_mask(void);
void port_restore(uint32_t before);
#define port_handler() host_handler
#define port_sp()      host_sp
