// A program can opt out of the traps for a null store and a zero divisor.
// boards: lm3s6965evb mps2-an505
// options: --null-guard=off --divide-trap=off
int main(void)
{
    volatile int zero = 0, *volatile low = (int *)0x20;
    *low = *low;
    return 100 / zero; /* NOLINT(clang-analyzer-core.DivideZero) */
}
