/* The parts of the crash record that the failure itself does not bring. */
#include "crt/build_note.h"
#include "crt/panic.h"
#include "crt/report.h"

/* Weak, since a program's own script has none of these, and only a port to an RTOS has the last. */
extern const char __text_start[] __attribute__((weak)), __text_size[] __attribute__((weak));
extern const uint32_t __keel_stacks_start[] __attribute__((weak)), __keel_stacks_end[] __attribute__((weak)), __keel_tasks_end[] __attribute__((weak));
const char *keel_task_name(void) __attribute__((weak));

INLINE void record_task(struct keel_crash *crash)
{
    const char *name = keel_task_name ? keel_task_name() : NULL;
    for (char *out = crash->task; name && *name && out != crash->task + sizeof crash->task - 1;) {
        *out++ = *name++;
    }
}

/* Only the words that may be return addresses are kept, with their places. That is all that
 * unwinding reads, and it reaches ten times as far as a copy of the stack would. */
INLINE void record_calls(struct keel_crash *crash)
{
    const uint32_t *word = (const uint32_t *)(crash->sp & ~3U);
    word = word < __keel_stacks_start ? __keel_stacks_start : word;
    /* Only the main RAM is known to be there. */
    const uint32_t *end = word < __keel_stacks_end ? __keel_stacks_end : __keel_tasks_end;
    uint32_t *entry = crash->calls;
    for (int left = CALL_SPAN / 4; left && word < end && entry != &crash->last_checksum;
         left--, word++) {
        uint32_t offset = *word - (uintptr_t)__text_start;
        if (offset < (uintptr_t)__text_size && port_follows_call(*word)) {
            *entry++ = (uintptr_t)word << (CALL_OFFSET_BITS - 2) | offset;
        }
    }
}

void __keel_record_scene(void)
{
    struct keel_crash *crash = opaque(&__keel_crash);
    record_task(crash);
    if (__text_size) {
        crash->build[0] = __keel_build_note.id[0];
        crash->build[1] = __keel_build_note.id[1];
        record_calls(crash);
    }
}

/* The script makes __keel_crash_clock the program's keel_clock_us, or else this. */
uint64_t __keel_crash_clock(void);
uint64_t __keel_no_clock(void)
{
    return 0;
}

void __keel_record_time(void)
{
    uint64_t time = __keel_crash_clock();
    __keel_crash.time[0] = (uint32_t)time;
    __keel_crash.time[1] = (uint32_t)(time >> 32);
}
