/* errno as the program uses it. */
#include <errno.h>

#include "abi/tls.h"

int *__keel_own_errno(void)
{
    int *number = &errno;
    if (number == &__keel_reent_head.shared_errno) {
        require_own_state(CALLER);
    }
    return number;
}
