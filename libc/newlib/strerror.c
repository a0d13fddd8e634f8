/* The words for each errno, packed. newlib's switch takes a kilobyte more. */
#define _DEFAULT_SOURCE
#include <errno.h>
#include <string.h>

#include "crt/runtime.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define COMMON_ERRORS(X)                                                                           \
    X(0, "Success")                                                                                \
    X(EPERM, "Operation not permitted")                                                            \
    X(ENOENT, "No such file or directory")                                                         \
    X(ESRCH, "No such process")                                                                    \
    X(EINTR, "Interrupted system call")                                                            \
    X(EIO, "I/O error")                                                                            \
    X(ENXIO, "No such device or address")                                                          \
    X(E2BIG, "Arg list too long")                                                                  \
    X(ENOEXEC, "Exec format error")                                                                \
    X(EBADF, "Bad file descriptor")                                                                \
    X(ECHILD, "No children")                                                                       \
    X(EAGAIN, "Try again")                                                                         \
    X(ENOMEM, "Not enough space")                                                                  \
    X(EACCES, "Permission denied")                                                                 \
    X(EFAULT, "Bad address")                                                                       \
    X(EBUSY, "Device or resource busy")                                                            \
    X(EEXIST, "File exists")                                                                       \
    X(EXDEV, "Cross-device link")                                                                  \
    X(ENODEV, "No such device")                                                                    \
    X(ENOTDIR, "Not a directory")                                                                  \
    X(EISDIR, "Is a directory")                                                                    \
    X(EINVAL, "Invalid argument")                                                                  \
    X(ENFILE, "Too many open files in system")                                                     \
    X(EMFILE, "Too many open files")                                                               \
    X(ENOTTY, "Not a terminal")                                                                    \
    X(ETXTBSY, "Text file busy")                                                                   \
    X(EFBIG, "File too large")                                                                     \
    X(ENOSPC, "No space left on device")                                                           \
    X(ESPIPE, "Illegal seek")                                                                      \
    X(EROFS, "Read-only file system")                                                              \
    X(EMLINK, "Too many links")                                                                    \
    X(EPIPE, "Broken pipe")                                                                        \
    X(EDOM, "Argument out of domain")                                                              \
    X(ERANGE, "Result out of range")                                                               \
    X(ENOSYS, "Function not implemented")                                                          \
    X(ENOTEMPTY, "Directory not empty")                                                            \
    X(ENAMETOOLONG, "Name too long")                                                               \
    X(ETIMEDOUT, "Timed out")                                                                      \
    X(ENOTSUP, "Not supported")                                                                    \
    X(EILSEQ, "Illegal byte sequence")                                                             \
    X(EOVERFLOW, "Value too large")

/* Those of networks and operating systems, which --small only names. */
#define RARE_ERRORS(X)                                                                             \
    X(ENOMSG, "No such message")                                                                   \
    X(EIDRM, "Identifier removed")                                                                 \
    X(EDEADLK, "Deadlock")                                                                         \
    X(ENOLCK, "No lock")                                                                           \
    X(ENOSTR, "Not a stream")                                                                      \
    X(ENODATA, "No data")                                                                          \
    X(ETIME, "Timer expired")                                                                      \
    X(ENOSR, "No stream resources")                                                                \
    X(ENOLINK, "Link severed")                                                                     \
    X(EPROTO, "Protocol error")                                                                    \
    X(EMULTIHOP, "Multihop attempted")                                                             \
    X(EBADMSG, "Bad message")                                                                      \
    X(ELOOP, "Too many symbolic links")                                                            \
    X(EOPNOTSUPP, "Operation not supported on socket")                                             \
    X(ECONNRESET, "Connection reset by peer")                                                      \
    X(ENOBUFS, "No buffer space available")                                                        \
    X(EAFNOSUPPORT, "Address family not supported")                                                \
    X(EPROTOTYPE, "Wrong protocol type")                                                           \
    X(ENOTSOCK, "Not a socket")                                                                    \
    X(ENOPROTOOPT, "Protocol not available")                                                       \
    X(ECONNREFUSED, "Connection refused")                                                          \
    X(EADDRINUSE, "Address already in use")                                                        \
    X(ECONNABORTED, "Connection aborted")                                                          \
    X(ENETUNREACH, "Network is unreachable")                                                       \
    X(ENETDOWN, "Network is down")                                                                 \
    X(EHOSTDOWN, "Host is down")                                                                   \
    X(EHOSTUNREACH, "Host is unreachable")                                                         \
    X(EINPROGRESS, "Operation in progress")                                                        \
    X(EALREADY, "Operation already in progress")                                                   \
    X(EDESTADDRREQ, "Destination address required")                                                \
    X(EMSGSIZE, "Message too long")                                                                \
    X(EPROTONOSUPPORT, "Unknown protocol")                                                         \
    X(EADDRNOTAVAIL, "Address not available")                                                      \
    X(ENETRESET, "Connection aborted by network")                                                  \
    X(EISCONN, "Socket is already connected")                                                      \
    X(ENOTCONN, "Socket is not connected")                                                         \
    X(ECANCELED, "Operation canceled")                                                             \
    X(ENOTRECOVERABLE, "State not recoverable")                                                    \
    X(EOWNERDEAD, "Previous owner died")

#define NUMBER(number, words) number,
#define NAME(number, words)   #number "\0"
#define WORDS(number, words)  words "\0"

/* newlib's hook, with which a program gives words to numbers of its own. */
REPLACEABLE char *_user_strerror(int number, int internal, int *error)
{
    return NULL;
}

/* perror and strerror_r call this, and take "" to mean that the number is unknown. */
REPLACEABLE char *_strerror_r(struct _reent *context, int number, int internal, int *error)
{
    static const uint8_t numbers[] = {COMMON_ERRORS(NUMBER) RARE_ERRORS(NUMBER)};
    const char *words = KEEL_SMALL ? COMMON_ERRORS(WORDS) RARE_ERRORS(NAME)
                                   : COMMON_ERRORS(WORDS) RARE_ERRORS(WORDS);
    for (size_t i = 0; i < sizeof numbers; i++, words += strlen(words) + 1) {
        if (numbers[i] == number) {
            return (char *)words;
        }
    }
    char *own = _user_strerror(number, internal, error ? error : &errno);
    return own ? own : "";
}

REPLACEABLE char *strerror(int number)
{
    char *words = _strerror_r(NULL, number, 0, NULL);
    return *words ? words : "Unknown error";
}
