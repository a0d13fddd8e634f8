#include "host/linux.h"

#include <unistd.h>

#include "host/system.h"

char *own_path(void)
{
    return absolute_path("/proc/self/exe");
}

char *parent_path(void)
{
    return absolute_path(text("/proc/%d/exe", getppid()));
}
