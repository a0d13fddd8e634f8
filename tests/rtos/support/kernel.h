/* A preemptive scheduler with fixed priorities, which is also a port of <keel/task.h>. It defines
 * main, and runs the tests in a task. Time stands still until every task is blocked. */
#pragma once

#include <keel/clock.h>
#include <keel/task.h>
#include <keel/test.h>

#include "support/machine.h"

enum { TEST_PRIORITY = 2, TASKS = 4, STACK_WORDS = 400, NEIGHBOUR_WORDS = 64 };
enum state { ENDED, READY, BLOCKED };

struct task {
    uint32_t *sp;
    struct keel_task *keel;
    void (*body)(void);
    volatile enum state state;
    int priority, own_priority;
    uint64_t wake_at;
    uint32_t neighbour[NEIGHBOUR_WORDS]; /* what an overflow would reach first */
    uint32_t stack[STACK_WORDS];
};

static struct task tasks[TASKS], *running;
static uint64_t virtual_time;

HANDLER uint64_t keel_clock_us(void)
{
    return virtual_time;
}

static struct task *most_urgent(void)
{
    struct task *best = NULL, *soonest = NULL;
    for (struct task *task = tasks; task < tasks + TASKS; task++) {
        if (task->state == READY && (!best || task->priority > best->priority)) {
            best = task;
        }
        if (task->state == BLOCKED && (!soonest || task->wake_at < soonest->wake_at)) {
            soonest = task;
        }
    }
    if (best) {
        return best;
    }
    if (soonest->wake_at == UINT64_MAX) {
        keel_panic('d', "every task is blocked");
    }
    virtual_time = soonest->wake_at;
    soonest->state = READY;
    return soonest;
}

HANDLER __attribute__((used)) uint32_t *kernel_switch(uint32_t *sp)
{
    if (running) {
        running->sp = sp;
    }
    running = most_urgent();
    keel_task_switch(running->keel, (uintptr_t)sp);
    return running->sp;
}

#if __ARM_ARCH_PROFILE == 'M'

/* A saved context is EXC_RETURN, r8-r11, r4-r7 and the core's frame. No task uses s16-s31. */
enum { CONTEXT_WORDS = 17, PC_AT = 15, PSR_AT = 16 };
#define FIRST_PSR(entry) (1u << 24)

HANDLER __attribute__((naked)) void PendSV_Handler(void)
{
    __asm__(".syntax unified\n cpsid i\n mrs r0, psp\n subs r0, #16\n stm r0!, {r4-r7}\n"
            "mov r4, r8\n mov r5, r9\n mov r6, r10\n mov r7, r11\n"
            "subs r0, #36\n mov r1, lr\n stm r0!, {r1, r4-r7}\n subs r0, #20\n"
            "bl kernel_switch\n ldm r0!, {r1}\n"
            "ldm r0!, {r4-r7}\n mov r8, r4\n mov r9, r5\n mov r10, r6\n mov r11, r7\n"
            "ldm r0!, {r4-r7}\n msr psp, r0\n cpsie i\n bx r1");
}

static void reschedule(void)
{
    ICSR = 1 << 28;
    barrier();
}

static void start_first_task(void)
{
    static uint32_t discarded[10];
    REGISTER(0xe000ed20) = 0xff << 16;
    __asm__ volatile("msr psp, %0" ::"r"(discarded + 10));
    reschedule();
}

static uint32_t hold(void)
{
    uint32_t before;
    __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(before)::"memory");
    return before;
}

static void release(uint32_t before)
{
    __asm__ volatile("msr primask, %0\n isb" ::"r"(before) : "memory");
}

#else

/* A saved context is the PC, the CPSR, r0-r12 and lr. Every interrupt ends in a switch. */
enum { CONTEXT_WORDS = 16, PC_AT = 0, PSR_AT = 1 };
#define FIRST_PSR(entry) (0x1f | ((entry)&1) << 5)
#define ARM_STATE        __attribute__((target("arm"), noinline))

HANDLER void IRQ_Handler(void);

/* Line 7 asks for nothing but the switch. */
HANDLER __attribute__((used)) uint32_t *kernel_interrupt(uint32_t *sp)
{
    VIC_CLEAR = 1 << 7;
    if (REGISTER(0x10140000)) {
        IRQ_Handler();
    }
    return kernel_switch(sp);
}

HANDLER ARM_STATE __attribute__((naked)) void IRQ_Entry(void)
{
    __asm__("msr cpsr_c, #0x9f\n push {r0-r12, lr}\n mov r0, sp\n msr cpsr_c, #0x92\n"
            "sub r1, lr, #4\n mrs r2, spsr\n stmdb r0!, {r1, r2}\n bl kernel_interrupt\n"
            "ldm r0!, {r1, r2}\n mov lr, r1\n msr spsr_fc, r2\n"
            "msr cpsr_c, #0x9f\n mov sp, r0\n pop {r0-r12, lr}\n msr cpsr_c, #0x92\n movs pc, lr");
}

/* QEMU looks for interrupts only between blocks of code. */
static __attribute__((noinline)) void take_interrupts(void)
{
    __asm__ volatile("" ::: "memory");
}

static void reschedule(void)
{
    VIC_ENABLE = VIC_RAISE = 1 << 7;
    take_interrupts();
}

static void start_first_task(void)
{
    reschedule();
}

static ARM_STATE uint32_t hold(void)
{
    uint32_t before;
    __asm__ volatile("mrs %0, cpsr" : "=r"(before));
    __asm__ volatile("msr cpsr_c, %0" ::"r"(before | 0x80) : "memory");
    return before;
}

static ARM_STATE void release(uint32_t before)
{
    __asm__ volatile("msr cpsr_c, %0" ::"r"(before) : "memory");
    take_interrupts();
}

#endif

/* Ends a task, which may be the caller. */
static void kill_task(struct task *task)
{
    if (task != running) {
        task->state = ENDED;
    }
    keel_task_finish(task->keel);
    task->state = ENDED;
    reschedule();
}

static void run_body(void)
{
    running->body();
    kill_task(running);
}

/* Sets a task up, for start_task to run. */
static struct task *new_task(const char *name, int priority, void (*body)(void))
{
    struct task *task = tasks;
    while (task->state != ENDED) {
        REQUIRE(++task < tasks + TASKS);
    }
    task->keel = keel_task_create(task, name, task->stack, task->stack + STACK_WORDS);
    task->sp = (uint32_t *)task->keel - CONTEXT_WORDS;
    task->sp[0] = 0xfffffffd; /* Cortex-M's EXC_RETURN */
    task->sp[PC_AT] = (uintptr_t)run_body & ~1u;
    task->sp[PSR_AT] = FIRST_PSR((uintptr_t)run_body);
    task->body = body;
    task->priority = task->own_priority = priority;
    task->wake_at = UINT64_MAX;
    task->state = BLOCKED;
    return task;
}

/* A handler may call this too. */
static void start_task(struct task *task)
{
    task->state = READY;
    reschedule();
}

static inline struct task *spawn(const char *name, int priority, void (*body)(void))
{
    struct task *task = new_task(name, priority, body);
    start_task(task);
    return task;
}

HANDLER void keel_kernel_wait(const volatile uint32_t *word, uint32_t expected,
                              uint32_t microseconds, struct keel_task *holder)
{
    uint32_t before = hold();
    if (*word == expected) {
        struct task *owner = holder ? (struct task *)holder->handle : NULL;
        if (owner && owner->priority < running->priority) {
            owner->priority = running->priority;
            holder->borrowed_priority = true;
        }
        running->keel->waits_on = word;
        running->wake_at = microseconds == KEEL_FOREVER ? UINT64_MAX : virtual_time + microseconds;
        running->state = BLOCKED;
        reschedule();
    }
    release(before);
}

HANDLER void keel_kernel_wake(const volatile uint32_t *word, bool in_handler)
{
    (void)in_handler;
    uint32_t before = hold();
    for (struct task *task = tasks; task < tasks + TASKS; task++) {
        if (task->state == BLOCKED && task->keel->waits_on == word) {
            start_task(task);
        }
    }
    release(before);
}

HANDLER void keel_kernel_restore_priority(struct keel_task *task)
{
    (void)task;
    running->priority = running->own_priority;
    reschedule();
}

static void run_tests(void)
{
    exit(keel_test_main(0, NULL));
}

int main(void)
{
    new_task("tests", TEST_PRIORITY, run_tests)->state = READY;
    start_first_task();
    return 1;
}
