/* What runs where the program defines no hook. */
#include "crt/panic.h"

REPLACEABLE void keel_on_panic(int code, const char *message)
{
    (void)code;
    (void)message;
}

REPLACEABLE void __keel_write_back(void) {}
