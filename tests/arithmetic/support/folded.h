/* Holds each operation that the compiler turns into a call to the compiler's own answer. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define AT_RUN_TIME(value)    (*(volatile __typeof__(value) *)&(__typeof__(value)){value})
#define SAME(left, op, right) ((AT_RUN_TIME(left) op AT_RUN_TIME(right)) == ((left)op(right)))
#define CONVERTS(value, type) ((type)AT_RUN_TIME(value) == (type)(value))

#define OPERATIONS(a, b)                                                                           \
    (SAME(a, +, b) && SAME(a, -, b) && SAME(a, *, b) && SAME(a, /, b) && SAME(a, <, b) &&          \
     SAME(a, <=, b) && SAME(a, >, b) && SAME(a, >=, b))
#define CONVERSIONS(type)                                                                          \
    (CONVERTS(-123456789, type) && CONVERTS(4000000001U, type) &&                                  \
     CONVERTS(-0x123456789abcdefLL, type) && CONVERTS(0xfedcba9876543211ULL, type) &&              \
     CONVERTS((type)-1234.5, int32_t) && CONVERTS((type)3e9, uint32_t) &&                          \
     CONVERTS((type)-1e15, int64_t) && CONVERTS((type)1e19, uint64_t))
#define DIVIDES(a, b) (SAME(a, /, b) && SAME(a, %, b))

static inline bool floats_are_right(void)
{
    return OPERATIONS(3.14159f, -0.007f) && OPERATIONS(3e-39f, 0.7f);
}

static inline bool doubles_are_right(void)
{
    return OPERATIONS(3.14159, -0.007) && OPERATIONS(3e-309, 0.7);
}

static inline bool conversions_are_right(void)
{
    return CONVERSIONS(float) && CONVERSIONS(double) && CONVERTS(0.1, float) &&
           CONVERTS(1e-40, float) && CONVERTS(0.1f, double) && CONVERTS(1e-40f, double);
}

static inline bool quotients_are_right(void)
{
    return DIVIDES(-2000000011, 3331) && DIVIDES(4000000007U, 10U) &&
           DIVIDES(-0x123456789abcdefLL, 1000003) && DIVIDES(-2ULL, 0x123456789ULL);
}

static inline bool all_is_right(void)
{
    return floats_are_right() && doubles_are_right() && conversions_are_right() &&
           quotients_are_right();
}
