// lint: host
/* usage: fuzz ROUNDS SEED [IMAGE...]
 * Runs the loader on the host, under the sanitizers, on damaged copies of good images. Every image
 * and workspace is a heap block of the exact size, so a stray access stops the run. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "module/device/loader/loader.h"
#include "module/platform.h"
#include "random.h"
#include "version1.h"

enum { LARGEST_WORKSPACE = 1 << 16, RESULTS = KEEL_MODULE_NO_MEMORY };

const struct module_platform __keel_module_platform = {FEATURE_ARMV6M | FEATURE_ARMV7M, 0};
const struct keel_service __keel_module_services[] = {
    {"keel_console_read", ""}, {"keel_console_write", ""}, {"keel_host_assert", ""},
    {"keel_host_panic", ""},   {"keel_sync_code", ""},     {0}};
static const struct keel_service services[] = {
    {"note", ""}, {"host_sum_v2", ""}, {"host_apply", ""}, {"host_variable_v2", ""}, {0}};

static uint64_t state;
static unsigned long seen[RESULTS];
static const struct module_header *placed;

const struct module_header *__keel_module_header(const struct keel_module *module)
{
    (void)module;
    return placed;
}

static uint32_t below(uint32_t limit)
{
    return (uint32_t)(next_random(&state) % limit);
}

static void *exact_block(size_t alignment, size_t size)
{
    void *block = NULL;
    int error = posix_memalign(&block, alignment < 64 ? 64 : alignment, size);
    assert(!error);
    return block;
}

static void use_exports(const struct module_header *header, char *workspace)
{
    placed = header;
    const struct module_symbol *exports = image_at(header, header->exports.offset);
    for (uint32_t i = 0; i < header->exports.count; i++) {
        uintptr_t found =
            (uintptr_t)keel_module_find((void *)workspace, image_at(header, exports[i].name));
        assert(!found || found - (uintptr_t)header <= header->size ||
               found - (uintptr_t)workspace <= header->workspace_size);
    }
}

static int load(const void *bytes, size_t size)
{
    void *image = memcpy(exact_block(64, size), bytes, size);
    struct keel_module_info info;
    int result = keel_module_check(&info, image, size, services);
    assert(!info.missing_import || strlen(info.missing_import) < size);
    if (result == KEEL_MODULE_OK && info.workspace_size <= LARGEST_WORKSPACE &&
        info.workspace_alignment <= LARGEST_WORKSPACE) {
        char *workspace = exact_block(info.workspace_alignment, info.workspace_size);
        memset(workspace, 0xa5, MODULE_RESERVED);
        result = __keel_module_place(image, services, workspace, info.workspace_size);
        assert(result == KEEL_MODULE_OK);
        assert(memcmp(workspace, workspace + 1, MODULE_RESERVED - 1) == 0);
        use_exports(image, workspace);
        free(workspace);
    }
    free(image);
    seen[result]++;
    return result;
}

/* Values at the edges that the checks guard. */
static uint32_t awkward(const struct module_header *header, uint32_t old)
{
    uint32_t data_end = MODULE_RESERVED + header->data.count;
    const uint32_t edges[] = {0,
                              old,
                              header->size,
                              data_end,
                              2 * data_end,
                              2 * MODULE_RESERVED,
                              data_end + header->zeroed_size,
                              2 * header->workspace_size,
                              2 * header->size,
                              1U << below(32),
                              below(header->size),
                              below(-1U)};
    return edges[below(sizeof edges / sizeof *edges)] + (below(2) ? 0 : below(17) - 8);
}

/* Changes the header and the tables, and makes the checksum agree. */
static void mutate(uint32_t *words, const struct module_header *good)
{
    struct module_header *header = (struct module_header *)words;
    uint32_t tables = good->relocations.offset / 4;
    for (uint32_t changes = 1 + below(3); changes; changes--) {
        uint32_t at =
            below(2) ? below(sizeof *header / 4) : tables + below(good->size / 4 - tables);
        words[at] = awkward(good, words[at]);
    }
    if (header->size >= sizeof *header && header->size <= good->size && header->size % 4 == 0) {
        header->checksum = module_checksum(header);
    }
}

static void fuzz(const void *image, size_t size, unsigned long rounds)
{
    struct module_header good;
    memcpy(&good, image, sizeof good);
    assert(load(image, size) == KEEL_MODULE_OK);
    uint32_t *copy = memcpy(malloc(size), image, size);

    /* Every cut and every flipped bit of a small image, and a sample of a large one's. */
    size_t step = size < 1024 ? 1 : 61;
    for (size_t cut = 0; cut < size; cut += step) {
        assert(load(image, cut) == KEEL_MODULE_TRUNCATED);
    }
    for (size_t bit = 0; bit < size * 8; bit += step) {
        copy[bit / 32] ^= 1U << bit % 32;
        assert(load(copy, size) != KEEL_MODULE_OK);
        copy[bit / 32] ^= 1U << bit % 32;
    }
    while (rounds--) {
        mutate(memcpy(copy, image, size), &good);
        load(copy, size);
    }
    free(copy);
}

int main(int argc, char **argv)
{
    assert(argc >= 3);
    unsigned long rounds = strtoul(argv[1], NULL, 0);
    state = strtoul(argv[2], NULL, 0) * 2 + 1;
    fuzz(version1_armv6m, sizeof version1_armv6m, rounds);
    for (int i = 3; i < argc; i++) {
        static uint32_t image[1 << 16];
        FILE *file = fopen(argv[i], "rb");
        assert(file);
        fuzz(image, fread(image, 1, sizeof image, file), rounds / 10);
        fclose(file);
    }
    for (int result = 0; result <= KEEL_MODULE_MISALIGNED; result++) {
        printf("result %d: %lu times\n", result, seen[result]);
        assert(seen[result] > 0);
    }
    return 0;
}
