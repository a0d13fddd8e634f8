/* Turns the memories that the rules state into the map that an image is linked for. */
#include <stdlib.h>
#include <string.h>

#include "linker/host/devices/draft.h"

/* ARMv6-M's smallest MPU region. */
enum { LEAST_GUARD = 256 };

/* Keeps objects and functions in a bank at address 0 distinct from a null pointer, and leaves
 * room for an MPU region that catches a store through one. */
enum { NULL_MARGIN = 256 };

static uint64_t end_of(struct region region)
{
    return (uint64_t)region.origin + region.size;
}

static bool overlap(struct region left, struct region right)
{
    return left.origin < end_of(right) && right.origin < end_of(left);
}

static void take_start(struct region *region, uint32_t size)
{
    region->origin += size;
    region->size -= size;
}

typedef LIST(struct memory) memories;

/* Flash, the main RAM, then the banks that have a size. */
static memories checked_memories(struct draft *draft)
{
    draft->flash.region.name = "flash";
    draft->ram.region.name = "ram";
    memories all = {0};
    APPEND(all, draft->flash);
    APPEND(all, draft->ram);
    for (size_t i = 0; i < draft->banks.count; i++) {
        if (draft->banks.at[i].region.size != 0) {
            APPEND(all, draft->banks.at[i]);
        }
    }
    for (const struct memory *memory = all.at; memory != all.at + all.count; memory++) {
        const char *name = memory->region.name;
        if (memory->source.file == NULL) {
            die("%s has no %s: give it as %s=SIZE@ADDRESS", draft->device.name, name, name);
        }
        if (memory->region.size == 0 || !memory->has_origin) {
            die_at(memory->source, "%s has no %s: give it as SIZE@ADDRESS", name,
                   memory->region.size == 0 ? "size" : "address");
        }
        if (end_of(memory->region) > UINT32_MAX) {
            die_at(memory->source, "%s runs off the end of the address space", name);
        }
        for (const struct memory *other = all.at; other != memory; other++) {
            if (overlap(memory->region, other->region)) {
                /* The command line has the last word, so it is the likelier culprit. */
                die_at(other->source.line == 0 ? other->source : memory->source,
                       "%s (%s at 0x%08x) overlaps %s (%s at 0x%08x)", name,
                       format_size(memory->region.size), memory->region.origin, other->region.name,
                       format_size(other->region.size), other->region.origin);
            }
        }
    }
    return all;
}

static int by_origin(const void *left, const void *right)
{
    uint32_t first = ((const struct memory *)left)->region.origin;
    uint32_t second = ((const struct memory *)right)->region.origin;
    return (first > second) - (first < second);
}

static bool is_main(const struct region *region)
{
    return strcmp(region->name, "ram") == 0;
}

/* A run of adjacent RAM is the main RAM if that is part of it, or else has its lowest bank's name.
 */
static void join_banks(struct device *device, struct memory *banks, size_t count)
{
    qsort(banks, count, sizeof *banks, by_origin);
    for (size_t i = 0; i < count;) {
        struct bank run = {banks[i].region, banks[i].kind};
        for (i++; i < count && run.kind == BANK_RAM && banks[i].kind == BANK_RAM &&
                  banks[i].region.origin == end_of(run.region);
             i++) {
            run.region.size += banks[i].region.size;
            run.region.name = is_main(&banks[i].region) ? "ram" : run.region.name;
        }
        if (run.kind == BANK_RAM && is_main(&run.region)) {
            device->ram = run.region;
            continue;
        }
        if (run.region.origin == 0 && run.region.size > NULL_MARGIN) {
            take_start(&run.region, NULL_MARGIN);
        }
        APPEND(device->banks, run);
    }
}

/* Comes before joining, so that the boot ROM's share parts the main RAM from a neighbour. */
static void reserve_ram(const struct draft *draft, struct region *ram)
{
    if ((uint64_t)draft->ram_reserved_start + draft->ram_reserved_end >= ram->size) {
        die("%s: the reserved RAM leaves none for the program", draft->device.name);
    }
    take_start(ram, draft->ram_reserved_start);
    ram->size -= draft->ram_reserved_end;
}

static bool is_clear(struct region guard, memories all)
{
    for (size_t i = 0; i < all.count; i++) {
        if (overlap(guard, all.at[i].region)) {
            return false;
        }
    }
    return true;
}

/* The largest region that fits the gap, since a big frame can jump a small guard. */
static void place_guard(struct device *device, uint32_t gap, memories all)
{
    struct region *ram = &device->ram;
    for (uint32_t size = 1U << 31; size >= LEAST_GUARD; size /= 2) {
        device->guard = (struct region){"guard", ram->origin - size, size};
        if (size <= gap && size <= ram->origin && ram->origin % size == 0 &&
            is_clear(device->guard, all)) {
            return;
        }
    }
    uint32_t taken = -ram->origin % LEAST_GUARD + LEAST_GUARD;
    if (taken >= ram->size) {
        die("%s: the stack guard leaves no RAM; set mpu=no", device->name);
    }
    take_start(ram, taken);
    device->guard = (struct region){"guard", ram->origin - LEAST_GUARD, LEAST_GUARD};
}

/* How far into its erase sector the byte at `offset` in flash is; 0 if the rules do not say. */
static uint32_t offset_in_sector(const struct draft *draft, uint32_t offset)
{
    for (size_t i = 0; i < draft->sectors.count; i++) {
        struct sectors run = draft->sectors.at[i];
        if (run.size != 0 && (offset / run.size < run.count || i + 1 == draft->sectors.count)) {
            return offset % run.size;
        }
        offset -= run.count * run.size;
    }
    return 0;
}

static void reserve_flash(struct draft *draft, const struct device_request *request)
{
    struct device *device = &draft->device;
    struct region *flash = &device->flash;
    uint32_t bootloader = request->reserved_start, settings = request->reserved_end;
    if ((uint64_t)bootloader + settings >= flash->size) {
        die("--bootloader and --settings leave none of the %s of flash in %s",
            format_size(flash->size), device->name);
    }
    if ((bootloader | settings) % 4 != 0) {
        die("--bootloader and --settings take a multiple of 4 bytes");
    }
    uint32_t offset = flash->size - settings;
    if (settings != 0) {
        APPEND(device->banks,
               (struct bank){{"settings", flash->origin + offset, settings}, BANK_KEPT});
        device->erased_with_settings = offset_in_sector(draft, offset);
    }
    flash->size = offset;
    take_start(flash, bootloader);
    device->bootloader_size = bootloader;
    if (bootloader != 0 && device->noinit == NOINIT_BY_DEFAULT) {
        device->noinit = NOINIT_TOP;
        APPEND(device->notes, ".noinit is at the top of RAM; if the bootloader is not keel's and "
                              "has its stack there, add --set=noinit=low");
    }
    if (bootloader != 0 && !device->has_vtor) {
        APPEND(device->notes,
               "with no VTOR, the bootloader must pass exceptions on to the image's vectors");
    }
}

void settle_memory(struct draft *draft, const struct device_request *request)
{
    struct device *device = &draft->device;
    memories all = checked_memories(draft);
    reserve_ram(draft, &all.at[1].region);
    join_banks(device, all.at + 1, all.count - 1);

    /* ARMv8-M has a stack limit register, and another kind of MPU. */
    if (device->has_mpu && (device->architecture == ARMV6M || device->architecture == ARMV7M)) {
        bool starts_at_gap = device->ram.origin == draft->ram.region.origin;
        place_guard(device, starts_at_gap ? draft->gap : 0, all);
    }
    device->flash = draft->flash.region;
    reserve_flash(draft, request);
}
