/* Tells keel-check how much of the image is keel's and how much other libraries'. The sums from
 * ld's map are written over two facts that wait for them. */
#include <stdio.h>
#include <string.h>

#include "linker/host/front/link.h"

struct share {
    const char *fact;
    uint32_t flash, ram;
};

/* Strings that the linker has merged away are listed with the size that they had. */
static void credit(struct share *share, const struct image *image, const struct piece *piece,
                   const struct piece *next)
{
    bool is_cut =
        next && next->section == piece->section && next->address - piece->address < piece->size;
    uint32_t size = is_cut ? next->address - piece->address : piece->size;
    if (piece->section && (piece->section->flags & SHF_ALLOC)) {
        share->flash += piece->section->bytes ? size : 0;
        share->ram += image_is_ram(image, piece->section) ? size : 0;
    }
}

void usage_record(const struct link *link, const struct image *image, pieces map)
{
    struct share shares[] = {{"keel-uses", 0, 0}, {"libraries-use", 0, 0}};
    for (size_t i = 0; i < map.count; i++) {
        const char *file = map.at[i].file;
        bool is_keels = starts_with(file, link->library);
        bool is_member = ends_with(file, ")") && !strstr(file, " 0x"); /* not LONG 0x... (x) */
        if (is_keels || is_member) {
            credit(&shares[!is_keels], image, &map.at[i],
                   i + 1 < map.count ? &map.at[i + 1] : NULL);
        }
    }
    for (size_t i = 0; map.count && i < COUNT(shares); i++) {
        char *fact = (char *)image_fact(image, shares[i].fact);
        if (fact && strcmp(fact, USAGE_UNKNOWN) == 0) {
            snprintf(fact, sizeof USAGE_UNKNOWN, "0x%08x,0x%08x", shares[i].flash, shares[i].ram);
        }
    }
}
