/* Alone in its member, so that the linker takes it only for a program that has no main. */
#include "qemu/device/framework.h"

/* Only keel's start-up has this. A program's own seldom sets argc and argv. */
extern const char __keel_arguments[] __attribute__((weak));

int main(int argc, char **argv)
{
    return keel_test_main(__keel_arguments ? argc : 0, argv);
}
