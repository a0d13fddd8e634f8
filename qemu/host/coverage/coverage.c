#include "qemu/host/coverage/coverage.h"

#include <stdlib.h>
#include <string.h>

#include "qemu/host/coverage/gcda.h"
#include "qemu/host/memory.h"
#include "qemu/host/search.h"

#define LIST_HEAD "__keel_coverage"
#define SUFFIX    ".gcda"

/* A version starts with GCC's tens as a letter and its units as a digit. */
enum { GCC_12 = 'B' << 8 | '2', MOST_ITEMS = 1 << 20 };

/* GCC's gcov_info. It has a merge function for each kind of counter, and only the first is set.
 * Their number grows with the version, so the two words after them are found by not being 0: the
 * number of functions, and the address of their table. */
struct object {
    uint32_t version, next, stamp, checksum, path, merge_arcs, rest[12];
};

/* GCC's gcov_fn_info. */
struct counted_function {
    uint32_t owner, identity[3], arc_count, arcs;
};

static void need_sound(bool sound)
{
    if (!sound) {
        die("no coverage: the program has overwritten GCC's records in RAM");
    }
}

static void *fetch(struct stub *stub, uint32_t address, uint32_t count, uint32_t size)
{
    need_sound(count <= MOST_ITEMS);
    void *items = allocate(count, size);
    need_sound(stub_read(stub, address, items, count * size));
    return items;
}

static struct gcda_function function_at(struct stub *stub, uint32_t address, uint32_t owner)
{
    struct counted_function counted = {0};
    struct gcda_function function = {0};
    need_sound(!address || stub_read(stub, address, &counted, sizeof counted));
    if (counted.owner == owner) {
        memcpy(function.identity, counted.identity, sizeof function.identity);
        function.arc_count = counted.arc_count;
        function.arcs = fetch(stub, counted.arcs, counted.arc_count, sizeof(uint64_t));
    }
    return function;
}

/* Returns the address of the next. */
static uint32_t save_object(const struct image *image, struct stub *stub, uint32_t address)
{
    struct object object;
    need_sound(stub_read(stub, address, &object, sizeof object));
    if (object.version >> 16 < GCC_12) {
        die("no coverage: it needs code compiled by GCC 12 or later");
    }
    const char *path = image_string(image, object.path);
    need_sound(path && ends_with(path, SUFFIX));

    const uint32_t *rest = object.rest;
    while (!*rest && rest < object.rest + COUNT(object.rest) - 2) {
        rest++;
    }
    struct gcda counts = {object.version, object.stamp, object.checksum, .runs = 1};
    uint32_t *table = fetch(stub, rest[1], rest[0], sizeof *table);
    for (uint32_t i = 0; i < rest[0]; i++) {
        APPEND(counts.functions, function_at(stub, table[i], address));
    }
    free(table);
    gcda_add_to(&counts, path);
    return object.next;
}

bool coverage_is_counted(const struct image *image)
{
    if (!image->symbols.count && image_holds(image, SUFFIX)) {
        die("%s: compiled with --coverage, which needs an image that is not stripped", image->path);
    }
    return image_symbol(image, LIST_HEAD);
}

void coverage_save(const struct image *image, struct stub *stub)
{
    uint32_t address;
    need_sound(stub_read(stub, image_symbol(image, LIST_HEAD)->value, &address, sizeof address));
    /* The list is garbage until start-up has cleared it. */
    for (size_t objects = 0; address && address != GARBAGE_WORD; objects++) {
        need_sound(objects < image->symbols.count);
        address = save_object(image, stub, address);
    }
}
