/* Threads' blocks of variables. */
#include "abi/tls.h"

#include <string.h>

/* From the linker script. The last is a number. */
extern char __tls_block[], __tls_image[], __tls_data_size[];

/* With this member linked, each task has its own results of gmtime and its kin. */
__asm__(".globl __keel_results_for_each_task");

/* The ABI puts two words between the thread pointer and the block, which is then aligned. */
static char *pointer_to(char *block)
{
    return block - ((size_t)__tls_align > 8 ? (size_t)__tls_align : 8);
}

struct keel_tls *keel_tls_current(void)
{
    if (!__keel_running.tls) {
        NEEDS_STEP(tls);
        __keel_main_tls.pointer = pointer_to(__tls_block);
        __atomic_signal_fence(__ATOMIC_SEQ_CST);
        __keel_running.tls = &__keel_main_tls;
    }
    return __keel_running.tls;
}

void __keel_tls_start(struct keel_tls *tls, char *block)
{
    keel_tls_current();
    memset(block, 0, (size_t)__tls_size);
    memcpy(block, __tls_image, (size_t)__tls_data_size);
    *tls = (struct keel_tls){.pointer = pointer_to(block)};
}

static size_t alignment(void)
{
    size_t needed = (size_t)__tls_align;
    return needed > _Alignof(struct keel_tls) ? needed : _Alignof(struct keel_tls);
}

size_t keel_tls_size(void)
{
    return alignment() - 1 + sizeof(struct keel_tls) + (size_t)__tls_size;
}

struct keel_tls *keel_tls_init(void *memory, size_t size)
{
    if (!memory || size < keel_tls_size()) {
        PANIC(KEEL_PANIC_MISUSE, "keel_tls_init needs keel_tls_size() bytes", size, CALLER);
    }
    char *block = (char *)memory + sizeof(struct keel_tls);
    block += -(uintptr_t)block & (alignment() - 1);
    struct keel_tls *tls = (struct keel_tls *)(void *)block - 1;
    __keel_tls_start(tls, block);
    return tls;
}
