#include "qemu/host/patch.h"

#include <string.h>

enum { MOST_ARGUMENTS = 255, MOVS_R0 = 0x2000, MOV_R1_SP = 0x4669 };

static uint8_t *word_at_symbol(const struct image *image, const char *name)
{
    const struct symbol *symbol = image_symbol(image, name);
    return symbol ? image_bytes(image, symbol->value & ~1U, 4) : NULL;
}

static void store(uint8_t *at, uint32_t word)
{
    memcpy(at, &word, sizeof word);
}

static struct blob lay_out(strings arguments, uint32_t stack_top)
{
    size_t table_size = 4 * (arguments.count + 1), size = table_size;
    for (size_t i = 0; i < arguments.count; i++) {
        size += strlen(arguments.at[i]) + 1;
    }
    size = (size + 7) & ~(size_t)7;
    uint32_t address = stack_top - (uint32_t)size;
    uint8_t *bytes = allocate(size, 1);
    char *next = (char *)bytes + table_size;
    for (size_t i = 0; i < arguments.count; i++) {
        store(bytes + 4 * i, address + (uint32_t)(next - (char *)bytes));
        next = stpcpy(next, arguments.at[i]) + 1;
    }
    return (struct blob){address, (uint32_t)size, bytes};
}

struct blob patch_arguments(struct image *image, strings arguments)
{
    uint8_t *code = word_at_symbol(image, "__keel_arguments");
    uint8_t *initial_sp = word_at_symbol(image, "__keel_initial_sp");
    const struct symbol *bottom = image_symbol(image, "__stack_bottom");
    bool optional = arguments.count == 1;
    if (!code || !initial_sp || !bottom) {
        if (optional) {
            return (struct blob){0};
        }
        die("%s: arguments need keel's start-up code and an image that is not stripped",
            image->path);
    }
    uint32_t top;
    memcpy(&top, initial_sp, sizeof top);
    struct blob blob = lay_out(arguments, top);
    uint32_t room = (top - bottom->value) / 2;
    if (arguments.count > MOST_ARGUMENTS) {
        die("too many arguments: main can be given %d", MOST_ARGUMENTS - 1);
    }
    if (blob.size > room) {
        if (optional) {
            return (struct blob){0};
        }
        die("the arguments take %u bytes, and half of the stack is %u; link with a larger --stack",
            blob.size, room);
    }
    store(code, MOVS_R0 | (uint32_t)arguments.count | MOV_R1_SP << 16);
    store(initial_sp, blob.address);
    return blob;
}

/* Constants count too, since a module that is embedded among them runs in place. */
static uint32_t end_of_code(const struct image *image, const struct section *first)
{
    uint32_t end = first->address + first->size;
    for (size_t i = 0; i < image->sections.count; i++) {
        const struct section *next = &image->sections.at[i];
        enum { LARGEST_GAP = 4096 };
        if ((next->flags & SHF_ALLOC) && next->address - end <= LARGEST_GAP) {
            end = next->address + next->size;
        }
    }
    return end;
}

struct trap patch_trap(struct image *image, const char *function)
{
    enum { PAST_ITS_PAGE = 8192, REACH = 1 << 22 };
    const struct symbol *symbol = image_symbol(image, function);
    uint8_t *code = word_at_symbol(image, function);
    if (!code || symbol->size < 4 || symbol->section >= image->sections.count) {
        return (struct trap){0};
    }
    const struct section *section = &image->sections.at[symbol->section];
    struct trap trap = {.entry = symbol->value};
    /* Each function gets a landing of its own. */
    uint32_t distance = (end_of_code(image, section) - section->address + PAST_ITS_PAGE) & ~3U;
    trap.landing = (trap.entry & ~1U) + distance;
    if (distance >= REACH) {
        return (struct trap){0};
    }
    memcpy(trap.original, code, sizeof trap.original);
    if (symbol->value & 1) {
        uint32_t halfwords = (distance - 4) / 2; /* bl, since b is too short before Thumb-2 */
        store(code, 0xf800f000 | halfwords >> 11 | (halfwords & 0x7ff) << 16);
    } else {
        store(code, 0xea000000 | (distance - 8) / 4); /* b */
    }
    return trap;
}
