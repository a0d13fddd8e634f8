/* For a program that sets PSP. The main stack says nothing about a task that has overflowed. */
#include "fault_status.h"
#include "return_address.h"

extern const uint32_t __ram_end[];

INLINE bool frame_is_whole(const uint32_t *frame, uint32_t status)
{
    return frame_is_readable(frame, status) && !frame_is_at_task_limit(frame, status);
}

INLINE uint32_t likely_pc(const uint32_t *frame, uintptr_t main_sp, uint32_t status)
{
    enum { WORDS_SEARCHED = 256 };
    /* A needless search could meet another task's guard. */
    if (frame_is_whole(frame, status)) {
        return 0;
    }
    if ((uintptr_t)frame == main_sp) {
        return first_return_address(__stack_bottom, __stack_top);
    }
    /* Only the main RAM is known to be there. */
    const uint32_t *start = frame + FRAME_WORDS;
    if ((uintptr_t)start % sizeof *start || start < __stack_bottom || start >= __ram_end) {
        return 0;
    }
    return first_return_address(start, __ram_end - start < WORDS_SEARCHED ? __ram_end
                                                                          : start + WORDS_SEARCHED);
}

#include "fault_capture.h"
