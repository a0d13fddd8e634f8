/* The specification of version 1 of the module image, shared by the link step and the loader. Users
 * store these images, so nothing here may change.
 *
 * An image starts with struct module_header. Every field is a little-endian word, and offsets count
 * from the start of the image. The image ends with a zero byte, and its size is a multiple of 4.
 *
 * Calls follow the Arm procedure call standard, with the workspace's address in r9. A module sees
 * nothing of its host but its imports. Every host offers these services after those of its own
 * table, in which it may replace them:
 *
 *   int  keel_console_read(void);
 *   void keel_console_write(const char *bytes, size_t length);
 *   void keel_host_assert(const char *file, int line, const char *expression, const void *pc);
 *   void keel_host_panic(int code, const char *message, uintptr_t detail, const void *pc);
 *   void keel_sync_code(const void *code, size_t size);
 */
#pragma once

#include <stdint.h>

#define MODULE_MAGIC 0x646f6d6bU /* "kmod" */

enum {
    MODULE_VERSION = 1,
    /* The start of each workspace belongs to the loader. */
    MODULE_RESERVED = 16,
    /* No size or alignment is larger, so sums of a few cannot wrap. */
    MODULE_SIZE_LIMIT = 1 << 27,
    /* What the link allows each of the code and the workspace, which leaves room for the tables. */
    MODULE_PART_LIMIT = MODULE_SIZE_LIMIT / 4,
};

/* What a module's code needs of the core. A host must have each, and agree on HARD_FLOAT. */
enum module_feature {
    FEATURE_HARD_FLOAT = 1 << 0,
    FEATURE_ARMV4T = 1 << 1,
    FEATURE_ARMV6M = 1 << 2,
    FEATURE_ARMV7M = 1 << 3,
    FEATURE_ARMV8M = 1 << 4,
    FEATURE_ARMV81M = 1 << 5,
    FEATURE_DSP = 1 << 6,
    FEATURE_FPU = 1 << 7,
    FEATURE_FPU_DOUBLE = 1 << 8,
    FEATURE_FPU_V5 = 1 << 9,
    FEATURE_MVE = 1 << 10,
    FEATURE_MVE_FLOAT = 1 << 11,
    FLOAT_FEATURES = FEATURE_HARD_FLOAT | FEATURE_FPU | FEATURE_FPU_DOUBLE | FEATURE_FPU_V5 |
                     FEATURE_MVE | FEATURE_MVE_FLOAT,
};

/* `count` items at `offset` bytes into the image. */
struct module_table {
    uint32_t offset, count;
};

struct module_header {
    uint32_t magic, version;
    uint32_t checksum; /* of everything after this word */
    uint32_t size, alignment, features;
    uint32_t workspace_size, workspace_alignment;
    uint32_t zeroed_size; /* bytes to clear after the data; the rest is the module's heap */
    uint32_t start, stop; /* offsets of the functions for load and unload; odd for Thumb, or 0 */
    struct module_table data; /* bytes, copied to MODULE_RESERVED in the workspace */
    /* Tagged offsets of words in the workspace, to each of which the tag's base is added. */
    struct module_table relocations;
    /* Symbols, whose values say which word of the workspace takes each service's address. */
    struct module_table imports;
    /* Symbols, whose values are tagged offsets, in strcmp order. */
    struct module_table exports;
};

struct module_symbol {
    uint32_t name; /* an offset in the image, whose last byte is 0 */
    uint32_t value;
};

/* A tagged offset is twice the offset, plus the base that goes with it. */
enum module_base { BASE_WORKSPACE, BASE_IMAGE };

static inline uint32_t module_tagged(uint32_t offset, enum module_base base)
{
    return offset * 2 + base;
}

static inline uint32_t module_rotate(uint32_t word, unsigned left)
{
    return word << left | word >> (32 - left);
}

/* MurmurHash3_x86_32 with seed 0. It needs no table and takes a word at a step, and each step is a
 * bijection, so damage within one word always shows. The size must be a multiple of 4. */
static inline uint32_t module_checksum(const struct module_header *header)
{
    const uint32_t *word = &header->checksum + 1;
    const uint32_t *end = &header->magic + header->size / 4;
    uint32_t length = (uint32_t)(end - word) * 4;
    uint32_t hash = 0;
    do {
        hash ^= module_rotate(*word++ * 0xcc9e2d51U, 15) * 0x1b873593U;
        hash = module_rotate(hash, 13) * 5 + 0xe6546b64U;
    } while (word != end);
    hash ^= length;
    hash = (hash ^ hash >> 16) * 0x85ebca6bU;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35U;
    return hash ^ hash >> 16;
}
