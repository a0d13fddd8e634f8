/* Tests that run on the target and print TAP. docs/testing.md is the guide.
 *
 *     KEEL_TEST(sum_wraps) { KEEL_CHECK_EQ(sum(255, 1), 0); }
 *
 * A program with tests and no main of its own gets one that runs them. Each check evaluates its
 * arguments once, and is an expression that is true if it held.
 * Context: a test, what it calls, and interrupt handlers.
 * Cost:    a call, and the check's text in flash.
 * Failure: a check that fails prints why, fails the test and lets it go on. */
#ifndef KEEL_TEST_H
#define KEEL_TEST_H

#include <keel/panic.h>
#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>

/* Defines and registers a test. Those of one file run in the order written. */
#define KEEL_TEST(name)                                                                            \
    __asm__(".globl __keel_has_tests");                                                            \
    static void keel_test_##name##_(void);                                                         \
    static const struct __keel_test __keel_entry_##name                                            \
        __attribute__((used, section("keel_tests"))) = {keel_test_##name##_, #name, __FILE__,      \
                                                        __LINE__};                                 \
    static void keel_test_##name##_(void)

#define KEEL_CHECK(...) __keel_check(!!(__VA_ARGS__), __KEEL_SITE(#__VA_ARGS__))

/* Compares numbers, enums or pointers by value, so -1 differs from UINT_MAX. In C++ it also takes
 * any types that have ==, of which it prints those that hold characters, such as std::string. */
#define KEEL_CHECK_EQ(a, b) __KEEL_CHECK_EQ(a, b, __KEEL_SITE(#a " == " #b))

/* Holds if two numbers differ by no more than `tolerance`. */
#define KEEL_CHECK_NEAR(a, b, tolerance)                                                           \
    __keel_check_near(a, b, tolerance, __KEEL_SITE(#a " within " #tolerance " of " #b))

/* Compares strings. NULL equals only NULL. */
#define KEEL_CHECK_STR(a, b) __keel_check_strings(a, b, __KEEL_SITE(#a " equals " #b))

/* Runs a statement that must panic with `code`. keel_on_panic is called, nothing is reported, and
 * the test goes on, as after a longjmp. If the panic is in an interrupt handler that the statement
 * set off, the test ends there. Another code crashes the test. */
#define KEEL_EXPECT_PANIC(code, ...)                                                               \
    do {                                                                                           \
        struct __keel_expectation __keel_expected                                                  \
            __attribute__((cleanup(__keel_end_expectation)));                                      \
        if (setjmp(__keel_expected.resume) == 0) {                                                 \
            __keel_expect_panic(&__keel_expected, code,                                            \
                                __KEEL_SITE(#__VA_ARGS__ " panics with " #code));                  \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    } while (0)

#ifdef __cplusplus
extern "C" {
#endif

/* Runs the tests, for a program with a main of its own. Arguments choose tests by name, with * for
 * any text, and --list prints the names instead.
 * Context: once, from main. Cost: the tests'.
 * Failure: returns 1 if a test failed or an argument matched none, and otherwise 0. */
int keel_test_main(int argc, char **argv);

/* Excuses the running test from the leak check, for what it means to keep.
 * Context: a test. Cost: one store. Failure: none. */
void keel_test_allow_leaks(void);

/* The rest serves the macros. */

#define __KEEL_TEXT(x)    #x
#define __KEEL_LINE(line) __KEEL_TEXT(line)
#define __KEEL_SITE(what) __FILE__, __KEEL_LINE(__LINE__) ": failed: " what

struct __keel_test {
    void (*run)(void);
    const char *name, *file;
    int line;
};

struct __keel_expectation {
    jmp_buf resume;
    struct __keel_expectation *outer;
    const char *file, *what;
    int code;
    uint32_t mask, context, task_sp, main_sp;
    size_t heap_used;
};

enum { __KEEL_UNSIGNED, __KEEL_SIGNED, __KEEL_POINTER };

int __keel_check(int holds, const char *file, const char *what);
int __keel_check_integers(uint64_t a, uint64_t b, int kind_a, int kind_b, const char *file,
                          const char *what);
/* The library takes doubles in core registers, whatever the float ABI of its caller. */
__attribute__((pcs("aapcs"))) int __keel_check_near(double a, double b, double tolerance,
                                                    const char *file, const char *what);
int __keel_check_strings(const char *a, const char *b, const char *file, const char *what);
void __keel_show_strings(const char *a, size_t size_a, const char *b, size_t size_b);
size_t __keel_test_length(const char *string); /* 0 for NULL */
void __keel_expect_panic(struct __keel_expectation *expectation, int code, const char *file,
                         const char *what);
/* Runs however the statement is left, so that a `return` or a `break` cannot pass for a panic. */
void __keel_end_expectation(struct __keel_expectation *expectation);

/* Classes that __builtin_classify_type gives. */
#define __KEEL_IS_POINTER(x) (__builtin_classify_type(x) == 5)
#define __KEEL_IS_REAL(x)    (__builtin_classify_type(x) == 8)

#ifndef __cplusplus

/* The branch that is not chosen must still compile, so each sees 0 in place of another kind. */
#define __KEEL_UNLESS_POINTER(x) __builtin_choose_expr(__KEEL_IS_POINTER(x), 0, x)
#define __KEEL_BITS(x)                                                                             \
    __builtin_choose_expr(__KEEL_IS_POINTER(x), (uintptr_t)(x), (uint64_t)__KEEL_UNLESS_POINTER(x))
#define __KEEL_KIND(x)                                                                             \
    (__KEEL_IS_POINTER(x) ? __KEEL_POINTER : !((__typeof__(+__KEEL_UNLESS_POINTER(x) + 0LL))-1 > 0))
#define __KEEL_CHECK_EQ(a, b, site)                                                                \
    __builtin_choose_expr(__KEEL_IS_REAL(a) || __KEEL_IS_REAL(b),                                  \
                          __keel_check_near((double)__KEEL_UNLESS_POINTER(a),                      \
                                            (double)__KEEL_UNLESS_POINTER(b), 0, site),            \
                          __keel_check_integers(__KEEL_BITS(a), __KEEL_BITS(b), __KEEL_KIND(a),    \
                                                __KEEL_KIND(b), site))

#else
}

extern "C++" {
namespace __keel
{

template <class T>
struct is_object {
    static const bool yes = __is_class(T) || __is_union(T);
};

enum { INTEGER, REAL, OTHER };
template <int>
struct tag {
};

template <class T, bool = __is_enum(T), bool = is_object<T>::yes>
struct value {
    static const int form = INTEGER;
    static uint64_t bits(T x) { return static_cast<uint64_t>(x); }
    static int kind() { return static_cast<T>(-1) > T() ? __KEEL_UNSIGNED : __KEEL_SIGNED; }
};
template <class T>
struct value<T, true, false> : value<__underlying_type(T)> {
    static uint64_t bits(T x) { return static_cast<uint64_t>(x); }
};
template <class T>
struct value<T, false, true> {
    static const int form = OTHER;
};
template <class T, class C>
struct value<T C::*, false, false> : value<C> {
};
template <class T>
struct value<T *, false, false> {
    static const int form = INTEGER;
    static uint64_t bits(T *x) { return reinterpret_cast<uintptr_t>(x); }
    static int kind() { return __KEEL_POINTER; }
};
template <>
struct value<decltype(nullptr)> : value<void *> {
};
template <>
struct value<float> {
    static const int form = REAL;
};
template <>
struct value<double> : value<float> {
};
template <>
struct value<long double> : value<float> {
};

template <class A, class B>
int equal(tag<INTEGER>, A a, B b, const char *file, const char *what)
{
    return __keel_check_integers(value<A>::bits(a), value<B>::bits(b), value<A>::kind(),
                                 value<B>::kind(), file, what);
}

/* A pointer to a base may equal one to the whole object, at another address. */
template <class A, class B>
int equal(tag<INTEGER> form, A *a, B *b, const char *file, const char *what)
{
    return a == b || equal<uintptr_t, B *>(form, reinterpret_cast<uintptr_t>(a), b, file, what);
}

template <class A, class B>
int equal(tag<REAL>, A a, B b, const char *file, const char *what)
{
    return __keel_check_near(static_cast<double>(a), static_cast<double>(b), 0, file, what);
}

struct text {
    const char *bytes;
    size_t size;
};
inline text text_of(const char *x)
{
    return {x, __keel_test_length(x)};
}
template <class T>
auto text_of(const T &x) -> decltype(text{x.data(), static_cast<size_t>(x.size())})
{
    return {x.size() ? x.data() : "", static_cast<size_t>(x.size())};
}

/* The last argument makes this the first choice, where both operands have a text. */
template <class A, class B>
auto show(const A &a, const B &b, int) -> decltype(__keel::text_of(a), __keel::text_of(b), void())
{
    text left = __keel::text_of(a), right = __keel::text_of(b);
    __keel_show_strings(left.bytes, left.size, right.bytes, right.size);
}
template <class A, class B>
void show(const A &, const B &, long)
{
}

template <class A, class B>
int equal(tag<OTHER>, const A &a, const B &b, const char *file, const char *what)
{
    int holds = __keel_check(static_cast<bool>(a == b), file, what);
    if (!holds) {
        __keel::show(a, b, 0);
    }
    return holds;
}

template <class A, class B>
int compare(const A &a, const B &b, const char *file, const char *what)
{
    enum { FORM = value<A>::form > value<B>::form ? value<A>::form : value<B>::form };
    return equal(tag<FORM>(), a, b, file, what);
}

/* Only an object of a class is taken by reference. Copying the rest decays arrays, reads a
 * volatile once, and needs no definition of a static constant. */
template <class T, bool = is_object<T>::yes>
struct taken {
    typedef T by_value;
};
template <class T>
struct taken<T, true> {
    typedef const T &by_reference;
};
template <class T>
typename taken<T>::by_value operand(T x)
{
    return x;
}
template <class T>
typename taken<T>::by_reference operand(const T &x)
{
    return x;
}

} // namespace __keel
}

/* The comma keeps GCC from warning that NULL is passed as a number. */
#define __KEEL_CHECK_EQ(a, b, site)                                                                \
    ::__keel::compare(::__keel::operand(((void)0, a)), ::__keel::operand(((void)0, b)), site)

#endif
#endif
