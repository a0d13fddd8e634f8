/* Commits the fault that its argument names. */
// NOLINTBEGIN(clang-analyzer-*,clang-diagnostic-*,bugprone-*)
#include <keel/sanitize.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static int gains[3];
static volatile int one = 1, most = INT_MAX;
void *volatile kept;

static __attribute__((noipa)) int *plan(void)
{
    return calloc(3, sizeof(int)); // allocates
}

static __attribute__((noipa)) void forget(int *pose)
{
    free(pose); // frees
}

static __attribute__((noipa)) int read_at(const int *values, int at)
{
    return values[at]; // reads
}

int main(int argc, char **argv)
{
    int ranges[2] = {0}, *pose = plan(); // plans
    switch (argv[argc - 1][0]) {
    case 'f':
        forget(pose); // forgets
        return read_at(pose, 1);
    case 'd':
        forget(pose);
        free(pose);
        return 1;
    case 'i':
        forget(pose + one);
        return 1;
    case 'g':
        return read_at(gains, 3);
    case 'l':
        return read_at(ranges, -1);
    case '+':
        return most + one;
    case '*':
        return (long long)most * most * -most > 0;
    case '<':
        return one << 40 * one;
    case '[':
        return gains[one + 2];
    case 'a':
        return *(int *)((char *)pose + one);
#ifdef __SANITIZE_ADDRESS__
    case 'p':
        for (int i = 0; i < 3 * one; i++) {
            kept = malloc(10); // leaks
        }
        keel_print_blocks();
#endif
    }
    return 0;
}
// NOLINTEND(clang-analyzer-*,clang-diagnostic-*,bugprone-*)
