#include "host/text_file.h"

#include <string.h>

#include "host/system.h"

size_t drop_carriage_returns(char *bytes, size_t length)
{
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        while (bytes[i] == '\n' && kept && bytes[kept - 1] == '\r') {
            kept--;
        }
        bytes[kept++] = bytes[i];
    }
    memset(bytes + kept, 0, length - kept);
    return kept;
}

char *read_saved_text(const char *path, size_t *length)
{
    size_t size;
    char *bytes = read_file(path, &size);
    if (starts_with(bytes, "\xff\xfe") || starts_with(bytes, "\xfe\xff")) {
        bytes = from_utf16(bytes, &size);
        if (!bytes) {
            die("%s: starts as UTF-16 but is not; save it as UTF-8", path);
        }
    } else if (starts_with(bytes, "\xef\xbb\xbf")) {
        bytes += 3;
        size -= 3;
    }
    size = drop_carriage_returns(bytes, size);
    if (length) {
        *length = size;
    }
    return bytes;
}

char *read_text(const char *path)
{
    size_t length;
    char *contents = read_saved_text(path, &length);
    if (strlen(contents) != length) {
        die("%s: not a text file; save it as UTF-8", path);
    }
    for (char *at = contents; (at = strchr(at, '\r')) != NULL;) {
        *at = '\n';
    }
    return contents;
}
