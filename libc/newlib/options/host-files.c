/* The host's files, for an image that runs under QEMU or a debugger. The calls are those of
 * "Semihosting for AArch32 and AArch64". */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

#include "crt/semihosting.h"
#include "libc/newlib/files.h"

enum {
    HOST_CLOSE = 0x02,
    HOST_WRITE = 0x05,
    HOST_SEEK = 0x0a,
    HOST_LENGTH = 0x0c,
    HOST_TEMPORARY_NAME = 0x0d,
    HOST_REMOVE = 0x0e,
    HOST_RENAME = 0x0f,
    HOST_COMMAND = 0x12,
    HOST_ERRNO = 0x13,
};

/* The host opens files as fopen does, with "rb", "r+b", "wb" and "w+b". Its "a" modes are of no
 * use, since QEMU 7 writes at the start of such a file. */
enum { MODE_READ = 1, MODE_UPDATE = 3, MODE_REPLACE = 5, MODE_REPLACE_AND_READ = 7 };

enum { LONGEST_COMMAND = 512 };

enum { FIRST_FILE = STDERR_FILENO + 1, FILE_COUNT = FOPEN_MAX - FIRST_FILE };

/* The host does not tell a file's position, and can only set it from the start. */
static struct host_file {
    int handle;
    off_t position;
    bool is_open, appends;
} files[FILE_COUNT];

static int ask_host(uintptr_t operation, uintptr_t first, uintptr_t second, uintptr_t third)
{
    const uintptr_t block[] = {first, second, third};
    return (int)port_semihost(operation, block);
}

/* Up to ERANGE, every host has newlib's numbers. */
static int host_failed(void)
{
    uintptr_t error = port_semihost(HOST_ERRNO, NULL);
    return refuse(error && error <= ERANGE ? (int)error : EIO);
}

static int ask_about(const struct host_file *file, uintptr_t operation, off_t argument)
{
    int result = ask_host(operation, (uintptr_t)file->handle, (uintptr_t)argument, 0);
    return result < 0 ? host_failed() : result;
}

bool __keel_file_is_on_host(int number)
{
    unsigned index = (unsigned)number - FIRST_FILE;
    return index < FILE_COUNT && files[index].is_open;
}

static struct host_file *find(int number)
{
    if (__keel_file_is_on_host(number)) {
        return &files[number - FIRST_FILE];
    }
    errno = EBADF;
    return NULL;
}

static int open_on_host(const char *path, uintptr_t mode)
{
    int handle = ask_host(SYS_OPEN, (uintptr_t)path, mode, strlen(path));
    return handle < 0 ? host_failed() : handle;
}

/* A mode that creates a file also empties it, so it is used only where no bytes can be lost. */
static int open_with_flags(const char *path, int flags)
{
    int access = flags & O_ACCMODE;
    if ((flags & (O_CREAT | O_TRUNC | O_EXCL)) != (O_CREAT | O_TRUNC)) {
        int handle = open_on_host(path, access == O_RDONLY ? MODE_READ : MODE_UPDATE);
        if (handle < 0 ? errno != ENOENT || !(flags & O_CREAT) : !(flags & (O_TRUNC | O_EXCL))) {
            return handle;
        }
        if (handle >= 0) {
            ask_host(HOST_CLOSE, (uintptr_t)handle, 0, 0);
            if (flags & O_EXCL) {
                return refuse(EEXIST);
            }
        }
    }
    return open_on_host(path, access == O_WRONLY ? MODE_REPLACE : MODE_REPLACE_AND_READ);
}

static struct host_file *take_free_file(void)
{
    uint32_t mask = port_mask();
    struct host_file *file = files;
    while (file != files + FILE_COUNT && file->is_open) {
        file++;
    }
    if (file == files + FILE_COUNT) {
        file = NULL;
    } else {
        file->is_open = true;
    }
    port_restore(mask);
    return file;
}

/* These exist only beside keel's _read and _write. A program's own, for its UART say, would take
 * a file's bytes without complaint. */
extern const bool __keel_read_knows_files __attribute__((weak));
extern const bool __keel_write_knows_files __attribute__((weak));

REPLACEABLE int _open(const char *path, int flags, ...)
{
    if (((flags & O_ACCMODE) != O_WRONLY && !&__keel_read_knows_files) ||
        ((flags & O_ACCMODE) != O_RDONLY && !&__keel_write_knows_files)) {
        return refuse(ENOSYS);
    }
    struct host_file *file = take_free_file();
    if (!file) {
        return refuse(EMFILE);
    }
    file->handle = open_with_flags(path, flags);
    if (file->handle < 0) {
        file->is_open = false;
        return -1;
    }
    file->position = 0;
    file->appends = flags & O_APPEND;
    return (int)(file - files) + FIRST_FILE;
}

int __keel_file_close(int number)
{
    struct host_file *file = find(number);
    if (!file) {
        return -1;
    }
    int result = ask_about(file, HOST_CLOSE, 0);
    file->is_open = false;
    return result;
}

off_t __keel_file_size(int number)
{
    const struct host_file *file = find(number);
    return file ? ask_about(file, HOST_LENGTH, 0) : -1;
}

off_t __keel_file_seek(int number, off_t offset, int whence)
{
    struct host_file *file = find(number);
    if (!file) {
        return -1;
    }
    off_t target = whence == SEEK_CUR ? file->position : 0;
    if (whence == SEEK_END && (target = __keel_file_size(number)) < 0) {
        return -1;
    }
    if ((unsigned)whence > SEEK_END || __builtin_add_overflow(target, offset, &target) ||
        target < 0) {
        return refuse(EINVAL);
    }
    return ask_about(file, HOST_SEEK, target) < 0 ? -1 : (file->position = target);
}

/* The host answers with the number of bytes that it did not move, which on an error is all. */
static int transfer(struct host_file *file, uintptr_t operation, const void *bytes, size_t length)
{
    size_t left = (size_t)ask_host(operation, (uintptr_t)file->handle, (uintptr_t)bytes, length);
    int moved = left < length ? (int)(length - left) : 0;
    file->position += moved;
    return moved;
}

int __keel_file_write(int number, const void *bytes, size_t length)
{
    struct host_file *file = find(number);
    if (!file || (file->appends && __keel_file_seek(number, 0, SEEK_END) < 0)) {
        return -1;
    }
    int moved = transfer(file, HOST_WRITE, bytes, length);
    return moved || !length ? moved : refuse(EIO);
}

int __keel_file_read(int number, void *bytes, size_t length)
{
    struct host_file *file = find(number);
    if (!file) {
        return -1;
    }
    int moved = transfer(file, SYS_READ, bytes, length);
    return moved || !length || file->position >= __keel_file_size(number) ? moved : refuse(EIO);
}

/* The host tells a folder from a file only by its reason for refusing to write to one. */
static bool is_folder(const char *path)
{
    int handle = ask_host(SYS_OPEN, (uintptr_t)path, MODE_UPDATE, strlen(path));
    if (handle >= 0) {
        ask_host(HOST_CLOSE, (uintptr_t)handle, 0, 0);
    }
    return handle < 0 && port_semihost(HOST_ERRNO, NULL) == EISDIR;
}

REPLACEABLE int _stat(const char *path, struct stat *status)
{
    int file = _open(path, O_RDONLY);
    if (file < 0) {
        return -1;
    }
    int result = 0;
    if (__keel_file_is_on_host(file) && is_folder(path)) {
        *status = (struct stat){.st_mode = S_IFDIR};
    } else {
        result = _fstat(file, status);
    }
    _close(file);
    return result;
}

/* Semihosting has no call for this, so it takes a command, which only a POSIX shell reads rightly.
 * The path is quoted, so that the shell takes none of it for syntax. */
REPLACEABLE int _mkdir(const char *path, mode_t mode)
{
    (void)mode;
    struct stat status;
    if (_stat("/bin/sh", &status) < 0) {
        return refuse(ENOSYS);
    }
    if (_stat(path, &status) == 0) {
        return refuse(EEXIST);
    }
    static const char quote[] = "'\\''";
    char command[LONGEST_COMMAND];
    char *end = stpcpy(command, "mkdir 2>/dev/null -- '");
    for (; *path; path++) {
        if ((size_t)(command + sizeof command - end) <= sizeof quote) {
            return refuse(ENAMETOOLONG);
        }
        end = *path == '\'' ? stpcpy(end, quote) : mempcpy(end, path, 1);
    }
    end = stpcpy(end, "'");
    /* The command gives no reason, so errno stays as the failure to open the path left it. */
    return ask_host(HOST_COMMAND, (uintptr_t)command, (uintptr_t)(end - command), 0) ? -1 : 0;
}

/* Output goes to a pipe or a debugger's log, where colours would spoil what other tools read. */
REPLACEABLE int _isatty(int number)
{
    if (number != STDIN_FILENO && (is_console(number) || find(number))) {
        errno = ENOTTY;
    }
    return number == STDIN_FILENO;
}

REPLACEABLE int _unlink(const char *path)
{
    return ask_host(HOST_REMOVE, (uintptr_t)path, strlen(path), 0) ? host_failed() : 0;
}

/* newlib's would make a second link to the file, which semihosting cannot. */
REPLACEABLE int _rename_r(struct _reent *context, const char *from, const char *to)
{
    (void)context;
    const uintptr_t block[] = {(uintptr_t)from, strlen(from), (uintptr_t)to, strlen(to)};
    return port_semihost(HOST_RENAME, block) ? host_failed() : 0;
}

void __keel_temporary_prefix(char *name)
{
    if (ask_host(HOST_TEMPORARY_NAME, (uintptr_t)name, 0, TEMPORARY_PREFIX_SIZE)) {
        strcpy(name, "keel");
    }
}

/* A program that was written for -lrdimon calls this, and would get a second set of files. */
REPLACEABLE void initialise_monitor_handles(void) {}
