#include "host/linux.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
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

int anonymous_file(bool outlives_exec)
{
    return memfd_create("keel", outlives_exec ? 0 : MFD_CLOEXEC);
}

void end_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void widen_pipe(int pipe, int size)
{
    fcntl(pipe, F_SETPIPE_SZ, size);
}
