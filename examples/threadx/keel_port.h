/* A port of <keel/task.h> to ThreadX 6 on Cortex-M. Include it in one C file of the program.
 * Call keel_task_finish(thread->keel) after tx_thread_terminate, and create a thread again rather
 * than reset it. It lends no priority to a mutex's holder. On a part, timed waits need the
 * program's keel_clock_us. */
#include <keel/task.h>
#include <tx_api.h>
#include <tx_thread.h>

static void run(ULONG input)
{
    TX_THREAD *self = tx_thread_identify();
    self->keel_entry(input);
    keel_task_finish(self->keel);
}

void keel_threadx_create(TX_THREAD *thread)
{
    char *bottom = thread->tx_thread_stack_start;
    thread->keel = keel_task_create(thread, thread->tx_thread_name, bottom,
                                    bottom + thread->tx_thread_stack_size);
    thread->tx_thread_stack_end = (char *)thread->keel - 1;
    thread->keel_entry = thread->tx_thread_entry;
    thread->tx_thread_entry = run;
}

void _tx_execution_thread_enter(void)
{
    struct keel_task *last = keel_task_current();
    TX_THREAD *thread = last ? last->handle : _tx_thread_current_ptr;
    keel_task_switch(_tx_thread_current_ptr->keel, (uintptr_t)thread->tx_thread_stack_ptr);
}

void _tx_execution_thread_exit(void) {}
void _tx_execution_isr_enter(void) {}
void _tx_execution_isr_exit(void) {}
void _tx_execution_initialize(void) {}

/* ThreadX lets a thread sleep with interrupts masked, so nothing comes between test and sleep. */
void keel_kernel_wait(const volatile uint32_t *word, uint32_t expected, uint32_t microseconds,
                      struct keel_task *holder)
{
    (void)holder;
    UINT mask = tx_interrupt_control(TX_INT_DISABLE);
    struct keel_task *self = keel_task_current();
    if (self && *word == expected) {
        self->waits_on = word;
        tx_thread_sleep(microseconds / (1000000 / TX_TIMER_TICKS_PER_SECOND) + 2);
        self->waits_on = TX_NULL;
    }
    tx_interrupt_control(mask);
}

void keel_kernel_wake(const volatile uint32_t *word, bool in_handler)
{
    (void)in_handler;
    UINT mask = tx_interrupt_control(TX_INT_DISABLE);
    _tx_thread_preempt_disable++;
    TX_THREAD *thread = _tx_thread_created_ptr;
    for (ULONG i = 0; i < _tx_thread_created_count; i++, thread = thread->tx_thread_created_next) {
        if (thread->keel->waits_on == word) {
            tx_thread_wait_abort(thread);
        }
    }
    _tx_thread_preempt_disable--;
    tx_interrupt_control(mask);
    _tx_thread_system_preempt_check();
}
