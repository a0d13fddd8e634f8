// boards: each-library mps2-an386
#include "abi/support/sweep.h"
#include "arithmetic/support/folded.h"

static volatile bool wrong;

static void work(void)
{
    wrong |= !SAME(3.14159f, +, -3.1f) || !SAME(3.14159f, *, 0.007f) ||
             !SAME(3.14159f, /, 0.007f) || !SAME(3.14159, +, -3.1) || !SAME(3.14159, *, 0.007) ||
             !SAME(3.14159, /, 0.007);
}

static void intrude(void)
{
    wrong |= !all_is_right();
}

KEEL_TEST(a_handler_may_compute_at_any_instruction_of_a_computation)
{
    sweep(work, intrude);
    KEEL_CHECK(!wrong);
}
