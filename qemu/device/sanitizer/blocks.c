/* Tells of blocks: the one that an access has missed, and those that are still live. */
#include "qemu/device/sanitizer/blocks.h"

#include <keel/console.h>
#include <keel/heap.h>
#include <keel/sanitize.h>
#include <stdio.h>
#include <string.h>

#include "qemu/device/framework.h"
#include "qemu/device/protocol.h"
#include "qemu/device/sanitizer/objects.h"
#include "qemu/device/sanitizer/words.h"

__typeof__(memcpy) __real_memcpy;

/* Returns their number. */
static size_t calls_of(const struct trace *trace, const uint32_t **calls)
{
    *calls = is_longer(trace) ? trace->longer.calls : trace->calls;
    return is_longer(trace) ? trace->longer.count : FEW_CALLS;
}

static void say_trace(const char *label, const struct trace *trace)
{
    const uint32_t *calls;
    __keel_say("; %s " TRACE_OPENS, label);
    for (size_t i = 0, count = calls_of(trace, &calls); i < count; i++) {
        __keel_say(i ? " %lx" : "%lx", calls[i]);
    }
    __keel_say(TRACE_CLOSES);
}

static const struct block *find(const struct block *block, uintptr_t address)
{
    while (block && (address < bytes_of(block) - (1U << block->padding_log) ||
                     address >= (uintptr_t)(release_of(block) + 1))) {
        block = block->next;
    }
    return block;
}

void __keel_describe_block(uintptr_t address)
{
    const struct block *block = find(__keel_blocks.live, address);
    block = block ? block : find(__keel_blocks.oldest_freed, address);
    if (!block) {
        return;
    }
    __keel_say_where(address, bytes_of(block), block->size);
    __keel_say("block at %p", (void *)bytes_of(block));
    say_trace("allocated", &block->allocation);
    if (block->state == FREED) {
        say_trace("freed", release_of(block));
    }
}

struct site {
    uint64_t key;
    size_t blocks, bytes;
    size_t count;
    uint32_t calls[MOST_CALLS];
};

/* The first caller is often only operator new, so two tell a site. Within the C++ library, any of
 * the rest may be the one that does. */
static uint64_t key_of(const struct block *block)
{
    const uint32_t *calls;
    size_t count = calls_of(&block->allocation, &calls);
    uint32_t rest = calls[1] & CALL_OFFSET;
    for (size_t i = 2; i < count && (count > FEW_CALLS || is_librarys(calls[1])); i++) {
        rest = rest * 0x9e3779b1 + (calls[i] & CALL_OFFSET);
    }
    return (uint64_t)(calls[0] & CALL_OFFSET) << 32 | rest;
}

/* The site with the lowest key from `least` up. It has no blocks if there is none. */
static void find_site(struct site *site, uint64_t least, bool of_this_era)
{
    *site = (struct site){.key = UINT64_MAX};
    uint32_t lock = keel_heap_lock();
    for (const struct block *block = __keel_blocks.live; block; block = block->next) {
        uint64_t key = key_of(block);
        if (key < least || key > site->key || (of_this_era && block->era != __keel_blocks.era)) {
            continue;
        }
        if (key < site->key) {
            const uint32_t *calls;
            *site = (struct site){.key = key, .count = calls_of(&block->allocation, &calls)};
            __real_memcpy(site->calls, calls, site->count * sizeof *calls);
        }
        site->blocks++;
        site->bytes += block->size;
    }
    keel_heap_unlock(lock);
}

static void print_sites(bool of_this_era)
{
    struct site site;
    for (uint64_t least = 0; find_site(&site, least, of_this_era), site.blocks;
         least = site.key + 1) {
        char line[64 + MOST_CALLS * sizeof "ffffffff"];
        int length =
            sprintf(line, "%c%c%zu bytes in %zu block%s; allocated " TRACE_OPENS, REPORT_MARK,
                    NOTE_MARK, site.bytes, site.blocks, site.blocks > 1 ? "s" : "");
        for (size_t i = 0; i < site.count; i++) {
            length += sprintf(line + length, i + 1 < site.count ? "%lx " : "%lx" TRACE_CLOSES "\n",
                              site.calls[i]);
        }
        keel_console_write(line, (size_t)length);
    }
}

void keel_print_blocks(void)
{
    /* Without --sanitize there would be nothing to print, and this makes that a link error. */
    __asm__("" ::"r"(__keel_watched_start));
    print_sites(false);
}

void __keel_test_begin_era(void)
{
    __keel_blocks.era++;
}

void __keel_test_print_leaks(void)
{
    print_sites(true);
}
