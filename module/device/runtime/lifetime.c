/* The two functions that an image's header names. The loader calls them with r9 set. */
typedef void (*const initialiser)(void);

extern initialiser __init_array_start[], __init_array_end[];
extern initialiser __fini_array_start[], __fini_array_end[];

void __keel_run_exit_handlers(void);

void __keel_module_start(void)
{
    for (initialiser *entry = __init_array_start; entry != __init_array_end; entry++) {
        (*entry)();
    }
}

/* The order is that of exit. */
void __keel_module_stop(void)
{
    __keel_run_exit_handlers();
    for (initialiser *entry = __fini_array_end; entry != __fini_array_start;) {
        (*--entry)();
    }
    __keel_run_exit_handlers();
}
