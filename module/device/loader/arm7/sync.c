#include <keel/module_call.h>

/* An ARM7TDMI has no cache, and the return from this call refills its pipeline. */
void keel_sync_code(const void *code, size_t size)
{
    (void)code;
    (void)size;
}
