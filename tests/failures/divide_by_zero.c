// Dividing by zero stops the program, on a core with a divide instruction too.
// boards: each-library mps2-an505
// expect: panic zero
int main(void)
{
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): on purpose
    volatile int distance = 100, elapsed = 0, speed = distance / elapsed;
    (void)speed;
    return 1;
}
