/* newlib's header, with an errno that panics rather than let tasks share it. The libraries only set
 * errno, which harms no program that never reads it, so they and the runtime go unchecked. */
#include_next <sys/errno.h>

#if defined errno && !defined KEEL_SMALL && !defined KEEL_SYS_ERRNO_H
#define KEEL_SYS_ERRNO_H
#ifdef __cplusplus
extern "C"
#endif
    int *
    __keel_own_errno(void);
#undef errno
#define errno (*__keel_own_errno())
#endif
