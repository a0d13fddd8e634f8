/* The aligned and the nothrow forms of operator new. */
#include "abi/new.h"

REPLACEABLE extern const std::nothrow_t std::nothrow{};

REPLACEABLE void *__keel_new_aligned(size_t size, std::align_val_t alignment)
{
    return or_panic(allocate(size, alignment), size, CALLER);
}
REPLACEABLE void *operator new(size_t, std::align_val_t) ALIAS(__keel_new_aligned);

template <typename Function>
INLINE bool is_keels(Function *linked, Function *keels)
{
    __asm__("" : "+r"(linked)); /* only the linker knows */
    return linked == keels;
}

/* A nothrow form must call a replaced plain form, since the program's delete will get the block.
 * keel's plain form would panic, so it is bypassed. */
REPLACEABLE void *operator new(size_t size, const std::nothrow_t &) noexcept
{
    return is_keels(operator new, __keel_new) ? allocate(size) : operator new(size);
}

REPLACEABLE void *operator new(size_t size, std::align_val_t alignment,
                               const std::nothrow_t &) noexcept
{
    return is_keels(operator new, __keel_new_aligned) ? allocate(size, alignment) :
                                                      operator new(size, alignment);
}

REPLACEABLE void *operator new[](size_t size, const std::nothrow_t &tag) noexcept
{
    return is_keels(operator new[], __keel_new_array) ? operator new(size, tag) :
                                                      operator new[](size);
}

REPLACEABLE void *operator new[](size_t size, std::align_val_t alignment,
                                 const std::nothrow_t &tag) noexcept
{
    return is_keels(operator new[], __keel_new_array_aligned) ? operator new(size, alignment, tag) :
                                                              operator new[](size, alignment);
}
