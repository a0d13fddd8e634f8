#include <ctype.h>
#include <stdlib.h>

#include "linker/host/devices/device.h"

bool parse_size(const char *word, uint32_t *size)
{
    char *end = NULL;
    bool is_hex = starts_with(word, "0x") || starts_with(word, "0X");
    unsigned long long value = strtoull(word, &end, is_hex ? 16 : 10);
    int unit = tolower((unsigned char)*end);
    unsigned shift = unit == 'k' ? 10 : unit == 'm' ? 20 : 0;
    if (!isdigit((unsigned char)*word) || end[shift != 0] != '\0' || value > UINT32_MAX >> shift) {
        return false;
    }
    *size = (uint32_t)(value << shift);
    return true;
}

char *format_size(uint32_t size)
{
    if (size == 0 || size % 1024 != 0) {
        return text("%u", size);
    }
    return size % (1 << 20) != 0 ? text("%uK", size >> 10) : text("%uM", size >> 20);
}
