/* Tells of blocks: the one that an access has missed, and those that are still live. */
#include "qemu/device/sanitizer/blocks.h"

#include <keel/console.h>
#include <keel/heap.h>
#include <keel/sanitize.h>
#include <stdio.h>

#include "qemu/device/framework.h"
#include "qemu/device/protocol.h"
#include "qemu/device/sanitizer/objects.h"
#include "qemu/device/sanitizer/words.h"

#define TRACE_FORMAT       TRACE_OPENS "%lx %lx %lx %lx" TRACE_CLOSES
#define TRACE_WORDS(trace) (trace).calls[0], (trace).calls[1], (trace).calls[2], (trace).calls[3]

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
    __keel_say("block at %p; allocated " TRACE_FORMAT, (void *)bytes_of(block),
               TRACE_WORDS(block->allocation));
    if (block->state == FREED) {
        __keel_say("; freed " TRACE_FORMAT, TRACE_WORDS(*release_of(block)));
    }
}

struct site {
    uint64_t key;
    struct trace trace;
    size_t blocks, bytes;
};

/* The first caller is often only operator new, so two tell a site. */
static uint64_t key_of(const struct block *block)
{
    enum { OFFSET = (1 << CALL_OFFSET_BITS) - 1 };
    const uint32_t *calls = block->allocation.calls;
    return (uint64_t)(calls[0] & OFFSET) << 32 | (calls[1] & OFFSET);
}

/* The site with the lowest key from `least` up. It has no blocks if there is none. */
static struct site next_site(uint64_t least, bool of_this_era)
{
    struct site site = {.key = UINT64_MAX};
    uint32_t lock = keel_heap_lock();
    for (const struct block *block = __keel_blocks.live; block; block = block->next) {
        uint64_t key = key_of(block);
        if (key < least || key > site.key || (of_this_era && block->era != __keel_blocks.era)) {
            continue;
        }
        site = key < site.key ? (struct site){key, block->allocation, 0, 0} : site;
        site.blocks++;
        site.bytes += block->size;
    }
    keel_heap_unlock(lock);
    return site;
}

static void print_sites(bool of_this_era)
{
    for (struct site site = next_site(0, of_this_era); site.blocks;
         site = next_site(site.key + 1, of_this_era)) {
        char line[96];
        int length = snprintf(line, sizeof line,
                              "%c%c%zu bytes in %zu block%s; allocated " TRACE_FORMAT "\n",
                              REPORT_MARK, NOTE_MARK, site.bytes, site.blocks,
                              site.blocks > 1 ? "s" : "", TRACE_WORDS(site.trace));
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
