/* ThreadX's settings for keel_port.h. Build the kernel, its assembly too, with
 * -DTX_INCLUDE_USER_DEFINE_FILE -DTX_ENABLE_EXECUTION_CHANGE_NOTIFY. On Cortex-M0, leave out
 * ThreadX 6.4's tx_thread_context_save.S and _restore.S, which then do not assemble. */
#define TX_THREAD_USER_EXTENSION                                                                   \
    struct keel_task *keel;                                                                        \
    void (*keel_entry)(ULONG);

#define TX_THREAD_CREATE_INTERNAL_EXTENSION(thread)                                                \
    extern void keel_threadx_create(TX_THREAD *);                                                  \
    keel_threadx_create(thread);
