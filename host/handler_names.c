#include "host/handler_names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

const char *handler_stem(const char *name)
{
    static const char *const endings[] = {"_IRQHandler", "_IRQ_Handler", "_Handler", "_isr"};
    for (size_t i = 0; i < COUNT(endings); i++) {
        int length = (int)strlen(name) - (int)strlen(endings[i]);
        if (length > 0 && strcasecmp(name + length, endings[i]) == 0) {
            return text("%.*s", length, name);
        }
    }
    return NULL;
}

/* Vendors' drivers have helpers that look like handlers but for a prefix. Programs have functions
 * such as Error_Handler, so that ending counts only after capitals or a peripheral's number, and
 * libopencm3's only after a number. */
bool looks_like_vendor_handler(const char *name, const char *stem)
{
    bool peripheral = isupper((unsigned char)*stem) &&
                      (!strpbrk(stem, "abcdefghijklmnopqrstuvwxyz") || strpbrk(stem, "0123456789"));
    bool numbered_isr = ends_with(name, "_isr") && strpbrk(stem, "0123456789");
    bool driver =
        starts_with(stem, "HAL_") || starts_with(stem, "LL_") || starts_with(stem, "BSP_");
    return !driver && (numbered_isr || ends_with(name, "_IRQHandler") ||
                       (peripheral && ends_with(name, "Handler")));
}

bool is_tabled_handler(const char *name)
{
    return ends_with(name, "IntHandler") || ends_with(name, "_InterruptHandler") ||
           strcmp(name, "SysTickHandler") == 0;
}

bool may_be_helper(const char *name)
{
    return ends_with(name, "_isr") || ends_with(name, "_handler") || starts_with(name, "isr_");
}

static bool same_stem(const char *left, const char *right)
{
    for (;; left++, right++) {
        left += strspn(left, "_");
        right += strspn(right, "_");
        if (!*left || tolower((unsigned char)*left) != tolower((unsigned char)*right)) {
            return !*left && !*right;
        }
    }
}

const char *handler_meant(strings known, const char *stem)
{
    for (size_t i = 0; i < known.count; i++) {
        const char *other = handler_stem(known.at[i]);
        if (other && same_stem(other, stem)) {
            return known.at[i];
        }
    }
    return NULL;
}
