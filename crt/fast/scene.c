/* The parts of the crash record that the failure itself does not bring. */
#include "crt/build_note.h"
#include "crt/calls.h"
#include "crt/panic.h"

/* Weak, since a program's own script has none of these. */
extern const uint32_t __keel_stacks_start[] __attribute__((weak)),
    __keel_stacks_end[] __attribute__((weak)), __keel_tasks_end[] __attribute__((weak));

INLINE void record_calls(struct keel_crash *crash)
{
    const uint32_t *word = (const uint32_t *)(crash->sp & ~3U);
    word = word < __keel_stacks_start ? __keel_stacks_start : word;
    /* Where a task's stack ends is not known, and only the main RAM is known to be there. */
    const uint32_t *end = __keel_stacks_end;
    if (word >= end) {
        end = word + CALL_SPAN / sizeof *word;
        end = end < __keel_tasks_end ? end : __keel_tasks_end;
    }
    pack_calls(word, end, crash->calls, &crash->last_checksum);
}

void __keel_record_scene(struct keel_crash *crash)
{
    if (__text_size) {
        crash->build[0] = __keel_build_note.id[0];
        crash->build[1] = __keel_build_note.id[1];
        record_calls(crash);
    }
}
