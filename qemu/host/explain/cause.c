#include "qemu/host/explain/cause.h"

#include <ctype.h>
#include <string.h>

#include "keel/panic.h"
#include "qemu/host/memory.h"
#include "qemu/host/search.h"

enum { FIRST_INTERRUPT = 16, NULL_SPAN = 4096, ADDRESS_VALID = 1 << 7 | 1 << 15 };

enum detail { NONE, SIZE, POINTER };

static const struct wording {
    uint32_t code;
    enum detail detail;
    const char *words, *before_detail;
} wordings[] = {
    {KEEL_PANIC_ABORT, NONE, "abort was called", NULL},
    {KEEL_PANIC_ASSERT, NONE, "assertion failed", NULL},
    {KEEL_PANIC_HEAP_CORRUPT, POINTER, "heap corrupt", " at"},
    {KEEL_PANIC_DOUBLE_FREE, POINTER, "double free", " of"},
    {KEEL_PANIC_EXCEPTION, NONE, "C++ exception, with exceptions off", NULL},
    {KEEL_PANIC_FAULT, NONE, "CPU fault", NULL},
    {KEEL_PANIC_STACK_SMASHED, NONE, "stack smashing detected", NULL},
    {KEEL_PANIC_HEAP_SEALED, SIZE, "allocation from a sealed heap", ", asking for"},
    {KEEL_PANIC_UNHANDLED, NONE, "unhandled interrupt", NULL},
    {KEEL_PANIC_INVALID_FREE, POINTER, "invalid free", " of"},
    {KEEL_PANIC_MISUSE, NONE, "misuse of the runtime", NULL},
    {KEEL_PANIC_DELETED_CALL, NONE, "deleted virtual function called", NULL},
    {KEEL_PANIC_OUT_OF_MEMORY, SIZE, "out of memory", ", asking for"},
    {KEEL_PANIC_NO_FLOAT, NONE, "floating-point format in an image linked with --printf=int", NULL},
    {KEEL_PANIC_PROGRAM, NONE, "stopped by the program", NULL},
    {KEEL_PANIC_RECURSIVE_INIT, POINTER,
     "recursive initialisation of a local static (or a second task reached it: include "
     "<keel/freertos.h>, or port the scheduler with <keel/task.h>, to make tasks wait)",
     ", whose guard is at"},
    {KEEL_PANIC_STACK_OVERFLOW, NONE, "stack overflow", NULL},
    {KEEL_PANIC_TERMINATE, NONE, "std::terminate was called", NULL},
    {KEEL_PANIC_PURE_VIRTUAL, NONE, "pure virtual function called", NULL},
    {KEEL_PANIC_NO_TASK_STATE, NONE,
     "an RTOS task (a thread on the process stack) used errno, strtok, thread_local or a lock, "
     "which all tasks would share; include <keel/freertos.h> in FreeRTOSConfig.h, or port the "
     "scheduler with <keel/task.h> (docs/rtos.md); a lone thread calls "
     "keel_tls_switch(keel_tls_current()) first",
     NULL},
    {KEEL_PANIC_UNPRIVILEGED, NONE,
     "unprivileged code cannot mask interrupts, so the heap, and atomics that the core cannot do "
     "inline, cannot serve it; make the task privileged, use 32-bit atomics, or give the heap a "
     "lock (keel_heap_lock)",
     NULL},
    {KEEL_PANIC_BAD_ACCESS, NONE, "bad memory access", NULL},
    {KEEL_PANIC_UNDEFINED, NONE, "undefined behaviour", NULL},
    {KEEL_PANIC_DIVIDE_BY_ZERO, NONE, "integer division by zero", NULL},
};

static const struct status_bit {
    int bit; /* in CFSR, or 32 more than in HFSR */
    const char *name, *meaning;
} status_bits[] = {
    {0, "IACCVIOL", "a jump to memory that may not hold code"},
    {1, "DACCVIOL", "a load or store that the MPU forbids"},
    {3, "MUNSTKERR", "the MPU forbade unstacking, on return from an exception"},
    {4, "MSTKERR", "the MPU forbade stacking, on entry to an exception"},
    {5, "MLSPERR", "the MPU forbade saving the floating-point state"},
    {8, "IBUSERR", "a bus error on fetching an instruction"},
    {9, "PRECISERR", "a bus error on a load or store"},
    {10, "IMPRECISERR", "a bus error on a store somewhat before this point"},
    {11, "UNSTKERR", "a bus error on return from an exception"},
    {12, "STKERR", "a bus error on entry to an exception"},
    {13, "LSPERR", "a bus error on saving the floating-point state"},
    {16, "UNDEFINSTR", "an undefined instruction, such as __builtin_trap's"},
    {17, "INVSTATE", "a jump to an even address, such as a null function pointer"},
    {18, "INVPC", "a bad return from an exception"},
    {19, "NOCP", "the FPU or coprocessor is off or absent"},
    {20, "STKOF", "the stack pointer met its limit"},
    {24, "UNALIGNED", "an unaligned access"},
    {25, "DIVBYZERO", "a division by zero"},
    {32 + 1, "VECTTBL", "a bus error on reading the vector table"},
    {32 + 30, "FORCED", "escalated to HardFault"},
    {32 + 31, "DEBUGEVT", "a breakpoint with no debugger attached"},
};

static const char *const cortex_m_exceptions[FIRST_INTERRUPT] = {
    [2] = "NMI",         [3] = "HardFault", [4] = "MemManage", [5] = "BusFault", [6] = "UsageFault",
    [7] = "SecureFault", [11] = "SVC",      [12] = "DebugMon", [14] = "PendSV",  [15] = "SysTick"};

static const char *const arm7_exceptions[] = {
    "jump to address 0", "undefined instruction", "SWI", "prefetch abort",
    "data abort",        "reserved vector",       "IRQ", "FIQ"};

static bool is_arm7(const struct image *image)
{
    return starts_with(image_fact(image, "core") ?: "", "arm7");
}

static const char *exception_name(const struct image *image, uint32_t number)
{
    if (is_arm7(image)) {
        return arm7_exceptions[number % COUNT(arm7_exceptions)];
    }
    if (number >= FIRST_INTERRUPT) {
        return text("IRQ%u", number - FIRST_INTERRUPT);
    }
    return cortex_m_exceptions[number] ?: text("exception %u", number);
}

/* The fact lists the vectors in order, and an interrupt's name from the vendor before its number's.
 */
static const char *handler_name(const struct image *image, uint32_t exception)
{
    const char *plain = text("%s_Handler", exception_name(image, exception));
    const char *names = image_fact(image, "handlers") ?: "";
    const char *end = strstr(names, text(" %s", plain));
    const char *start = end ? memrchr(names, ' ', (size_t)(end - names)) : NULL;
    if (exception < FIRST_INTERRUPT || !start) {
        return plain;
    }
    const char *before = text("%.*s", (int)(end - start - 1), start + 1);
    bool is_vendors = strcmp(before, text("%s_Handler", exception_name(image, exception - 1))) != 0;
    return is_vendors ? text("%s or %s", before, plain) : plain;
}

static const char *unhandled(const struct image *image, const struct keel_crash *crash)
{
    const char *name = exception_name(image, crash->exception);
    const char *which;
    if (is_arm7(image)) {
        which = crash->detail ? text("%s, pending lines 0x%08x", name, crash->detail) : name;
    } else if (crash->exception >= FIRST_INTERRUPT) {
        which = text("%u (exception %u)", crash->exception - FIRST_INTERRUPT, crash->exception);
    } else {
        which = text("%s (exception %u)", name, crash->exception);
    }
    return text(" %s; define %s", which, handler_name(image, crash->exception));
}

static const char *particulars(const struct image *image, const struct wording *wording,
                               const struct keel_crash *crash)
{
    if (wording->detail != NONE) {
        return text(wording->detail == SIZE ? "%s %u bytes" : "%s 0x%08x", wording->before_detail,
                    crash->detail);
    }
    const char *file = image_string(image, crash->r[0]);
    switch (crash->code) {
    case KEEL_PANIC_ASSERT:
        return file ? text(" at %s:%u", file, crash->detail) : text(" on line %u", crash->detail);
    case KEEL_PANIC_UNHANDLED:
        return unhandled(image, crash);
    case KEEL_PANIC_FAULT:
        if (crash->cfsr & ADDRESS_VALID && crash->detail < NULL_SPAN) {
            return text(": an access through a null pointer, at address 0x%08x", crash->detail);
        }
        if (crash->psr && !crash->pc) {
            return ": a call through a null pointer, to address 0";
        }
        return text(": %s%s", exception_name(image, crash->exception),
                    crash->cfsr & ADDRESS_VALID || crash->detail
                        ? text(", fault address 0x%08x", crash->detail)
                        : "");
    default:
        return "";
    }
}

static const char *words_for(const struct image *image, const struct report *report)
{
    uint32_t code = report->crash.code;
    if (!code && !report->words) {
        return "its cause did not reach the console";
    }
    for (size_t i = 0; i < COUNT(wordings); i++) {
        if (wordings[i].code == code) {
            bool needs_exception = code == KEEL_PANIC_FAULT || code == KEEL_PANIC_UNHANDLED;
            bool known = needs_exception ? HAS(report, exception) : HAS(report, detail);
            return text("%s%s", wordings[i].words,
                        known ? particulars(image, &wordings[i], &report->crash) : "");
        }
    }
    return code < 128 && isalpha((int)code) ? text("code '%c'", code) : text("code %d", (int)code);
}

/* libstdc++'s messages use no conversions but these two. */
static const char *filled_in(const struct image *image, const char *format,
                             const struct keel_crash *crash)
{
    const char *done = "", *mark;
    for (size_t i = 0; i < COUNT(crash->r) && (mark = strchr(format, '%')); i++) {
        bool is_string = starts_with(mark, "%s");
        if (!is_string && !starts_with(mark, "%zu")) {
            break;
        }
        const char *value =
            is_string ? image_string(image, crash->r[i]) ?: "?" : text("%u", crash->r[i]);
        done = text("%s%.*s%s", done, (int)(mark - format), format, value);
        format = mark + strlen(is_string ? "%s" : "%zu");
    }
    return text("%s%s", done, format);
}

const char *cause_of(const struct image *image, const struct report *report)
{
    const char *message = report->message ?: image_string(image, report->crash.message);
    if (message && report->crash.code == KEEL_PANIC_EXCEPTION && report->crash.detail) {
        message = filled_in(image, message, &report->crash);
    }
    return text("%s%s%s", words_for(image, report), message ? ": " : "", message ?: "");
}

bool cause_is_exception(const struct keel_crash *crash)
{
    return crash->psr != 0;
}

/* Near enough to be a member of an object that it points to. */
static bool is_near_garbage(uint32_t value)
{
    return value - (GARBAGE_WORD - 256) < 4096;
}

strings cause_details(const struct image *image, const struct keel_crash *crash)
{
    strings lines = {0};
    uint64_t status = (uint64_t)crash->hfsr << 32 | crash->cfsr;
    for (size_t i = 0; i < COUNT(status_bits); i++) {
        if (status >> status_bits[i].bit & 1) {
            APPEND(lines, text("%s: %s", status_bits[i].name, status_bits[i].meaning));
        }
    }
    if (is_near_garbage(crash->pc) || is_near_garbage(crash->detail)) {
        APPEND(lines, "0xa5a5a5a5 is what keel-run fills RAM with: is a variable not initialised?");
    }
    if (cause_is_exception(crash)) {
        APPEND(lines, text("r0  0x%08x  r1 0x%08x  r2 0x%08x  r3 0x%08x", crash->r[0], crash->r[1],
                           crash->r[2], crash->r[3]));
        APPEND(lines,
               text("r12 0x%08x  sp 0x%08x  lr 0x%08x  pc 0x%08x  %s 0x%08x", crash->r12, crash->sp,
                    crash->lr, crash->pc, is_arm7(image) ? "cpsr" : "xpsr", crash->psr));
    }
    if (status) {
        APPEND(lines, text("CFSR 0x%08x  HFSR 0x%08x", crash->cfsr, crash->hfsr));
    }
    return lines;
}
