/* ThreadX's settings for keel_port.h. Build the kernel, its assembly too, with
 * -DTX_INCLUDE_USER_DEFINE_FILE -DTX_ENABLE_EXECUTION_CHANGE_NOTIFY. */
#define TX_THREAD_USER_EXTENSION                                                                   \
    struct keel_task *keel;                                                                        \
    void (*keel_entry)(ULONG);

#define TX_THREAD_CREATE_INTERNAL_EXTENSION(thread)                                                \
    extern void keel_threadx_create(TX_THREAD *);                                                  \
    keel_threadx_create(thread);
