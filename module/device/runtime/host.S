/* The services that every host offers; loader/services.c is the other side. They are weak, so
 * that a module can have a console of its own. */
#include <keel/module_asm.h>

#define SERVICE(name) KEEL_IMPORT(name); .weak name, __keel_import_##name

SERVICE(keel_console_read)
SERVICE(keel_console_write)
SERVICE(keel_host_assert)
SERVICE(keel_host_panic)
SERVICE(keel_sync_code)
