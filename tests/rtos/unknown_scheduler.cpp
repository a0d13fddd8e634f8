// A task of a scheduler that keel has not heard from panics before it shares any state.
// boards: each-library
#include <cerrno>
#include <cstring>
#include <keel/test.h>
#include <keel/tls.h>
#include <mutex>

#include "support/machine.h"

#if __ARM_ARCH_PROFILE == 'M'
static __attribute__((naked)) void run_on(uintptr_t, void *)
{
    __asm__(".syntax unified\n push {r4, lr}\n msr psp, r1\n movs r1, #2\n msr control, r1\n isb\n"
            "blx r0\n movs r1, #0\n msr control, r1\n isb\n pop {r4, pc}");
}
#else
static __attribute__((naked)) void run_on(uintptr_t, void *)
{
    __asm__(".syntax unified\n push {r4, lr}\n mov r4, sp\n mov sp, r1\n bl 1f\n"
            "mov sp, r4\n pop {r4}\n pop {r0}\n 1: bx r0");
}
#endif

static void as_task(void (*work)())
{
    static uint64_t stack[128];
    run_on(reinterpret_cast<uintptr_t>(work), stack + 128);
}

static thread_local volatile int visits;
static std::mutex mutex;

KEEL_TEST(what_tasks_would_share_panics)
{
    as_task([] {
        char text[] = "a b";
        KEEL_EXPECT_PANIC(KEEL_PANIC_NO_TASK_STATE, errno = 0);
        KEEL_EXPECT_PANIC(KEEL_PANIC_NO_TASK_STATE, strtok(text, " "));
        KEEL_EXPECT_PANIC(KEEL_PANIC_NO_TASK_STATE, visits = 1);
        KEEL_EXPECT_PANIC(KEEL_PANIC_NO_TASK_STATE, mutex.lock());
    });
}

KEEL_TEST(a_call_may_fail_where_nothing_reads_errno)
{
    as_task([] { KEEL_CHECK_EQ(strtol("1", nullptr, 99), 0); });
}

KEEL_TEST(a_lone_thread_can_say_that_it_is_alone)
{
    visits = 7;
    keel_tls_switch(keel_tls_current());
    as_task([] {
        errno = EDOM;
        KEEL_CHECK(visits == 7 && errno == EDOM);
    });
}
