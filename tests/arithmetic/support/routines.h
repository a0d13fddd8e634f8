/* The routines under test, for both sides of the pipe: name, operands' types, result's type, and
 * the answer as the host works it out from a and b. */
#pragma once

#define FORMAT_ROUTINES(X, f, sf, type)                                                            \
    X(__aeabi_##f##add, type, type, type, a + b)                                                   \
    X(__aeabi_##f##sub, type, type, type, a - b)                                                   \
    X(__aeabi_##f##rsub, type, type, type, b - a)                                                  \
    X(__aeabi_##f##mul, type, type, type, (a) * (b))                                               \
    X(__aeabi_##f##div, type, type, type, a / b)                                                   \
    X(__aeabi_##f##cmplt, type, type, i32, a < b)                                                  \
    X(__aeabi_##f##cmple, type, type, i32, a <= b)                                                 \
    X(__aeabi_##f##cmpgt, type, type, i32, a > b)                                                  \
    X(__aeabi_##f##cmpge, type, type, i32, a >= b)                                                 \
    X(__aeabi_##f##cmpeq, type, type, i32, a == b)                                                 \
    X(__aeabi_##f##cmpun, type, type, i32, isunordered(a, b))                                      \
    X(__le##sf##2, type, type, i32, a < b ? -1 : a != b)                                           \
    X(__ge##sf##2, type, type, i32, a > b ? 1 : -(a != b))                                         \
    X(__aeabi_c##f##cmple, type, type, flags, (a == b) * 2 + !(a < b))                             \
    X(__aeabi_c##f##rcmple, type, type, flags, (a == b) * 2 + !(b < a))                            \
    X(__aeabi_##f##2iz, type, none, i32, SATURATED(a, INT32_MIN, INT32_MAX, i32))                  \
    X(__aeabi_##f##2uiz, type, none, u32, SATURATED(a, 0, UINT32_MAX, u32))                        \
    X(__aeabi_##f##2lz, type, none, i64, SATURATED(a, INT64_MIN, INT64_MAX, i64))                  \
    X(__aeabi_##f##2ulz, type, none, u64, SATURATED(a, 0, UINT64_MAX, u64))                        \
    X(__aeabi_i2##f, i32, none, type, a)                                                           \
    X(__aeabi_ui2##f, u32, none, type, a)                                                          \
    X(__aeabi_l2##f, i64, none, type, a)                                                           \
    X(__aeabi_ul2##f, u64, none, type, a)

#define ROUTINES(X)                                                                                \
    FORMAT_ROUTINES(X, f, sf, f32)                                                                 \
    FORMAT_ROUTINES(X, d, df, f64)                                                                 \
    X(__aeabi_f2d, f32, none, f64, a)                                                              \
    X(__aeabi_d2f, f64, none, f32, a)                                                              \
    X(__aeabi_lmul, u64, u64, u64, (a) * (b))                                                      \
    X(__aeabi_uidivmod, u32, u32, two32, DIVIDED(two32, 0, UINT32_MAX))                            \
    X(__aeabi_idivmod, i32, i32, two32, DIVIDED(two32, INT32_MIN, INT32_MAX))                      \
    X(__aeabi_uldivmod, u64, u64, two64, DIVIDED(two64, 0, UINT64_MAX))                            \
    X(__aeabi_ldivmod, i64, i64, two64, DIVIDED(two64, INT64_MIN, INT64_MAX))
