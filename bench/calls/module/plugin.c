/* The module that host.c loads. It has RELOCATIONS pointers in its data. */
// lint: -DRELOCATIONS=16
#include <keel/module_self.h>

#include "plugin.h"

KEEL_IMPORT(host_identity);

static int target;
int *pointers[RELOCATIONS] = {[0 ... RELOCATIONS - 1] = &target};
KEEL_EXPORT(pointers);

int identity(int value)
{
    return value;
}
KEEL_EXPORT(identity);

int sixth(int a, int b, int c, int d, int e, int f)
{
    return f;
}
KEEL_EXPORT(sixth);

int round_trip(int value)
{
    return host_identity(value);
}
KEEL_EXPORT(round_trip);
