/* How a program comes to link only the allocator that it needs. docs/heap.md has the outcome.
 *
 * malloc and free are separate members of the archive, and each loads what the other lacks:
 *   malloc loads bump.c, and malloc_linked.c with the engine's `give`;
 *   free loads free_linked.c, and main_heap.c with the engine's `take`.
 * The second of each pair replaces the weak functions that the other call would reach alone.
 * So malloc alone reaches only the bump allocator, free alone reaches only a panic, and
 * --gc-sections drops the rest. A reference that must not load anything is `#pragma weak`. */
#pragma once

/* Loads the member that defines `name`, without keeping it from --gc-sections. */
#define LOADS(name) __asm__(".globl " #name)

/* The same as `#pragma weak`, for a function that is linked whenever it is called.
 * GCC then makes tail calls to it. */
#define ALREADY_LOADED(name) __asm__(".weak " #name)

/* The same for REPLACEABLE, on a function that its own file calls. It needs an ALREADY_LOADED. */
#define REPLACEABLE_CALLEE __attribute__((noipa))

/* Within a function: keeps `name` in any image that keeps the function. */
#define KEEPS(name) __asm__(".reloc ., BFD_RELOC_NONE, " #name)

/* Makes a link that keeps `name` fail with `text`, unless another member has an ALLOWS(name). */
#define REFUSES(name, text)                                                                        \
    __asm__(".pushsection .keel.refusal." #name ", \"a\"\n.weak " #name "\n" #name                 \
            ": .long \"keel: " text "\"\n.popsection")
#define ALLOWS(name) __asm__(".globl " #name "\n.set " #name ", 0")

#define REFUSES_HALF_A_HEAP(call)                                                                  \
    REFUSES(__keel_may_##call, "the program has its own malloc, but uses keel's " #call            \
                               ", which works on another heap: define that too")

/* Whether two names are one function, which only the linker knows. */
#define IS_SAME(a, b)                                                                              \
    __extension__({                                                                                \
        __typeof__(&(a)) linked = a;                                                               \
        __asm__("" : "+r"(linked));                                                                \
        linked == (b);                                                                             \
    })
