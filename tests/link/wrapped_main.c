// An RTOS that wraps main and exit gets control through both wrappers.
// boards: each-library
// flags: -Os -Wl,--wrap=main,--wrap=exit
// expect: exit 7
int __real_main(void);
void __real_exit(int);
static int started;

int __wrap_main(void)
{
    started = 1;
    return __real_main() + 2;
}
void __wrap_exit(int status)
{
    __real_exit(status + 4);
}

int main(void)
{
    return started;
}
