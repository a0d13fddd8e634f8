/* Atomic operations. Neither newlib nor picolibc supplies those that a core lacks. */
#include <stdatomic.h>

#include "bench/workload.h"

static _Atomic uint32_t narrow;
static _Atomic uint64_t wide;

MEASURED uint32_t whole_add32(void)
{
    return atomic_fetch_add(&narrow, 1);
}

MEASURED int whole_swap32(uint32_t expected)
{
    return atomic_compare_exchange_strong(&narrow, &expected, 7);
}

MEASURED uint64_t whole_add64(void)
{
    return atomic_fetch_add(&wide, 1);
}

int main(void)
{
    return whole_add32() || !whole_swap32(1) || whole_add64();
}
