/* errno as the libraries set it. The program's own uses come through libc/threads/own_errno.c. */
#include <errno.h>

#include "libc/newlib/context.h"
#include "libc/threads/core.h"

REPLACEABLE int *__errno(void)
{
    static int in_handlers[HANDLER_LEVELS];
    uint32_t handler = port_handler();
    return handler ? &in_handlers[handler_level(handler)] : &__keel_reent_head.current->_errno;
}
