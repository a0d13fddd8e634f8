// A task that calls exit destroys its own thread_local objects, and then the statics.
// boards: lm3s6965evb
// stdout: task's
// stdout: static
#include <cstdio>

#include "rtos/support/kernel.h"

struct Named {
    const char *name;
    ~Named() { puts(name); }
};

static thread_local Named own;

KEEL_TEST(both_are_built)
{
    own.name = "task's";
    static Named later{"static"};
}
