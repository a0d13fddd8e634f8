// Tables that the linker gathers have exact bounds, also after neighbours of odd sizes.
// boards: each-library
// flags: -Os -flto
struct command {
    const char *name;
    int (*run)(void);
};
static int one(void)
{
    return 1;
}
static int ten(void)
{
    return 10;
}
__attribute__((section("odd_bytes"), used)) static const char odd[3] = "ab";
__attribute__((section("commands"), used)) static const struct command a = {"one", one},
                                                                       b = {"ten", ten};
__attribute__((section("odd_state"), used)) static char flag = 1;
__attribute__((section("counters"), used)) static long long first = 100, second = 1000;
extern const char __start_odd_bytes[];
extern char __start_odd_state[];
extern const struct command __start_commands[], __stop_commands[];
extern long long __start_counters[], __stop_counters[];

int main(void)
{
    long long sum = __start_odd_bytes[0] - 'a' + __start_odd_state[0] - 1;
    for (const struct command *c = __start_commands; c < __stop_commands; c++) {
        sum += c->run();
    }
    for (long long *c = __start_counters; c < __stop_counters; c++) {
        sum += (*c)++;
    }
    return sum != 1111;
}
