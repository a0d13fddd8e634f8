// Correct C++ that GCC's check of alignment mistakes runs, and a misaligned access still stops.
// boards: each-library
// small: none
// options: --sanitize
// flags: -fsanitize=alignment -fsanitize-recover=alignment
#include <functional>
#include <keel/test.h>

static int answer()
{
    return 42;
}

KEEL_TEST(a_function_may_be_passed_by_reference)
{
    std::function<int()> wrapped = answer;
    KEEL_CHECK_EQ(wrapped(), 42);
}

struct Wide {
    double value = 1;
};
struct Left : virtual Wide {
};
struct Right : virtual Wide {
};
struct Both : Left, Right {
};

KEEL_TEST(a_base_need_not_be_aligned_for_its_virtual_base)
{
    Both both;
    Right *volatile right = &both;
    KEEL_CHECK(reinterpret_cast<uintptr_t>(right) % 8 == 4 && right->value == 1);
}

KEEL_TEST(a_misaligned_access_stops)
{
    alignas(8) static char bytes[24];
    char *volatile odd = bytes + 1, *volatile half = bytes + 4;
    KEEL_EXPECT_PANIC(KEEL_PANIC_UNDEFINED, *reinterpret_cast<volatile int *>(odd) = 1);
    KEEL_EXPECT_PANIC(KEEL_PANIC_UNDEFINED, reinterpret_cast<volatile Wide *>(odd)->value = 1);
    KEEL_EXPECT_PANIC(KEEL_PANIC_UNDEFINED, *reinterpret_cast<volatile double *>(half) = 1);
}
