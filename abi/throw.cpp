/* What libstdc++ calls in place of `throw` when exceptions are off. Its own versions only abort. */
#include <bits/functexcept.h>
#include <stdarg.h>
#include <stddef.h>

#include "crt/runtime.h"

#define FAILURE REPLACEABLE __attribute__((noreturn))

extern "C" [[noreturn]] void __keel_throw(const char *message)
{
    PANIC(KEEL_PANIC_EXCEPTION, message, 0, CALLER);
}

/* keel-run fills the values in, which spares the image a formatter. */
extern "C" [[noreturn]] void __keel_throw_formatted(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    __keel_exception_with(format, va_arg(values, struct operands), CALLER);
    va_end(values);
}

/* --small has no text, so there the functions that differ only in theirs are one function. */
#if KEEL_SMALL
#define SAYING(text)        ALIAS(__keel_throw);
#define COUNTING(text, ...) ALIAS(__keel_throw);
#define FORMATTING          ALIAS(__keel_throw);
#else
#define SAYING(text)                                                                               \
    {                                                                                              \
        __keel_panic(KEEL_PANIC_EXCEPTION, text, 0, CALLER);                                       \
    }
#define COUNTING(text, number)                                                                     \
    {                                                                                              \
        __keel_exception_with(text, {{static_cast<uint32_t>(number)}}, CALLER);                    \
    }
#define FORMATTING ALIAS(__keel_throw_formatted);
#endif
#pragma GCC diagnostic ignored "-Wattribute-alias"

namespace std
{
namespace regex_constants
{
enum error_type : int;
}

FAILURE void __throw_domain_error(const char *) ALIAS(__keel_throw);
FAILURE void __throw_invalid_argument(const char *) ALIAS(__keel_throw);
FAILURE void __throw_ios_failure(const char *) ALIAS(__keel_throw);
FAILURE void __throw_ios_failure(const char *, int) ALIAS(__keel_throw);
FAILURE void __throw_length_error(const char *) ALIAS(__keel_throw);
FAILURE void __throw_logic_error(const char *) ALIAS(__keel_throw);
FAILURE void __throw_out_of_range(const char *) ALIAS(__keel_throw);
FAILURE void __throw_overflow_error(const char *) ALIAS(__keel_throw);
FAILURE void __throw_range_error(const char *) ALIAS(__keel_throw);
FAILURE void __throw_runtime_error(const char *) ALIAS(__keel_throw);
FAILURE void __throw_underflow_error(const char *) ALIAS(__keel_throw);

/* clang-format off */
FAILURE void __throw_out_of_range_fmt(const char *, ...) FORMATTING
FAILURE void __throw_bad_array_new_length() SAYING("bad_array_new_length")
FAILURE void __throw_bad_cast() SAYING("bad_cast")
FAILURE void __throw_bad_exception() SAYING("bad_exception")
FAILURE void __throw_bad_function_call() SAYING("bad_function_call")
FAILURE void __throw_bad_typeid() SAYING("bad_typeid")
FAILURE void __throw_future_error(int code) COUNTING("future_error %zu", code)
FAILURE void __throw_system_error(int code) COUNTING("system_error %zu", code)
FAILURE void __throw_regex_error(regex_constants::error_type code) COUNTING("regex_error %zu", code)

FAILURE void __throw_bad_alloc()
{
    PANIC(KEEL_PANIC_OUT_OF_MEMORY, "bad_alloc", 0, CALLER);
}
/* clang-format on */
} // namespace std

/* Second names, to which the options' script leads where libstdc++ has brought its own. */
#define SECOND_NAME(name, mangled) extern "C" [[noreturn, gnu::cold]] void name() ALIAS(mangled)
SECOND_NAME(__keel_throw_bad_function_call, _ZSt25__throw_bad_function_callv);
SECOND_NAME(__keel_throw_future_error, _ZSt20__throw_future_errori);
SECOND_NAME(__keel_throw_system_error, _ZSt20__throw_system_errori);
SECOND_NAME(__keel_throw_regex_error, _ZSt19__throw_regex_errorNSt15regex_constants10error_typeE);

/* What new[] calls when the size of the array overflows. */
extern "C" FAILURE void __cxa_throw_bad_array_new_length()
#if KEEL_SMALL
    ALIAS(__keel_throw);
#else
    ALIAS(_ZSt28__throw_bad_array_new_lengthv);
#endif
