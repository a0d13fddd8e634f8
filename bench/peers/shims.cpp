// What a careful user writes by hand so that libstdc++ brings no exception support.
#include <cstdlib>
#include <new>

void *operator new(std::size_t size)
{
    void *block = std::malloc(size);
    if (!block) {
        __builtin_trap();
    }
    return block;
}

void *operator new[](std::size_t size)
{
    return operator new(size);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is part of a declaration
#define DELETE(form)                                                                               \
    void operator form noexcept                                                                    \
    {                                                                                              \
        std::free(block);                                                                          \
    }
#define NEVER_RETURNS(signature)                                                                   \
    void signature                                                                                 \
    {                                                                                              \
        __builtin_trap();                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

#ifdef NO_HEAP
// Virtual destructors refer to delete even if nothing is ever allocated.
NEVER_RETURNS(operator delete(void *, std::size_t) noexcept)
#else
DELETE(delete (void *block))
DELETE(delete (void *block, std::size_t))
DELETE(delete[](void *block))
DELETE(delete[](void *block, std::size_t))
#endif

namespace std
{
NEVER_RETURNS(__throw_bad_alloc())
NEVER_RETURNS(__throw_bad_array_new_length())
NEVER_RETURNS(__throw_bad_function_call())
NEVER_RETURNS(__throw_length_error(const char *))
NEVER_RETURNS(__throw_logic_error(const char *))
NEVER_RETURNS(__throw_out_of_range(const char *))
NEVER_RETURNS(__throw_out_of_range_fmt(const char *, ...))
} // namespace std

extern "C" {
NEVER_RETURNS(__cxa_pure_virtual())
NEVER_RETURNS(__cxa_throw_bad_array_new_length())

char __dso_handle;

int __cxa_guard_acquire(int *guard)
{
    return !(*guard & 1);
}

void __cxa_guard_release(int *guard)
{
    *guard = 1;
}
}
