/* Works out how the core can trap a stack overflow and a store through a null pointer. */
#include "linker/host/plan/plan.h"

/* The null guard spans the members of any likely struct. An ARMv6-M region is at least 256 bytes.
 */
enum { MOST_NULL_GUARD = 4096, LEAST_NULL_GUARD = 256 };

/* Fields of ARMv6-M's and ARMv7-M's MPU_RASR. The last two are whole regions, which span 4 GiB and
 * repeat the default map in the eighths of it that have their kind of memory. */
#define ENABLE        1U
#define NEVER_EXECUTE 0x10000000U
#define READ_ONLY     0x06020000U
#define WRITE_BACK    0x030bf53fU
#define WRITE_THROUGH 0x0302ee3fU

/* Fields of ARMv8-M's MPU_RBAR and MPU_RLAR. */
#define READ_WRITE   2U
#define ATTRIBUTES_7 0xeU
#define GRANULE      32U

static bool has_classic_mpu(const struct device *device)
{
    return device->has_mpu && (device->architecture == ARMV6M || device->architecture == ARMV7M);
}

static bool may_guard(const struct options *options)
{
    return !options->no_guard && !options->no_startup;
}

static bool uses_limit(const struct options *options)
{
    return may_guard(options) && options->device->architecture == ARMV8M_MAIN;
}

static bool uses_guard_region(const struct options *options)
{
    return may_guard(options) && has_classic_mpu(options->device) && options->device->guard.size;
}

/* ARMv8-M faults where regions overlap, so there the guard could break a program's own. A board
 * gets it all the same, since a test should find the store. */
static bool wants_null_guard(const struct options *options)
{
    const struct device *device = options->device;
    bool newer_mpu = device->has_mpu && device->architecture == ARMV8M_MAIN;
    if (options->null_guard == BY_DEFAULT) {
        return !options->small && (has_classic_mpu(device) || (newer_mpu && device->is_board));
    }
    return options->null_guard == ON && (has_classic_mpu(device) || newer_mpu);
}

/* 0 if there is none. It stops short of any RAM. */
static uint32_t null_guard_size(const struct options *options)
{
    const struct device *device = options->device;
    uint32_t lowest = device->ram.origin, size = MOST_NULL_GUARD;
    for (size_t i = 0; i < device->banks.count; i++) {
        uint32_t origin = device->banks.at[i].region.origin;
        lowest = origin < lowest ? origin : lowest;
    }
    while (size > lowest) {
        size /= 2;
    }
    return may_guard(options) && wants_null_guard(options) && size >= LEAST_NULL_GUARD ? size : 0;
}

static bool uses_classic_mpu(const struct options *options)
{
    return uses_guard_region(options) ||
           (has_classic_mpu(options->device) && null_guard_size(options));
}

/* Unprivileged code would end the guard at once. */
static bool uses_newer_mpu(const struct options *options)
{
    return uses_limit(options) && null_guard_size(options) && !options->unprivileged;
}

strings guard_objects(const struct options *options)
{
    strings objects = {0};
    add_if(&objects, uses_classic_mpu(options), "guard-mpu");
    add_if(&objects, uses_limit(options), "guard-limit");
    add_if(&objects, uses_newer_mpu(options), "guard-null");
    return objects;
}

static uint32_t size_field(uint32_t size)
{
    uint32_t field = 0;
    for (; size > 2; size /= 2) {
        field += 2;
    }
    return field;
}

static void write_value(FILE *out, const char *name, uint32_t value)
{
    fprintf(out, "__keel_%s = 0x%08x;\n", name, value);
}

static void write_classic_regions(FILE *out, const struct options *options)
{
    const struct device *device = options->device;
    bool ram_is_write_back = device->ram.origin >> 29 & 1;
    step_if(out, true, "mpu");
    step_if(out, options->unprivileged, "default_map");
    write_value(out, "ram_grant", ram_is_write_back ? WRITE_BACK : WRITE_THROUGH);
    write_value(out, "other_grant", ram_is_write_back ? WRITE_THROUGH : WRITE_BACK);

    step_if(out, uses_guard_region(options), "stack_guard");
    write_value(out, "guard_base", device->guard.origin);
    write_value(out, "guard_attributes", NEVER_EXECUTE | size_field(device->guard.size) | ENABLE);

    step_if(out, null_guard_size(options), "null_guard");
    write_value(out, "null_attributes", READ_ONLY | size_field(null_guard_size(options)) | ENABLE);
}

static void write_newer_regions(FILE *out, const struct options *options)
{
    const struct region *ram = &options->device->ram;
    step_if(out, true, "mpu");
    write_value(out, "ram_base", (ram->origin & -GRANULE) | READ_WRITE);
    write_value(out, "ram_grant",
                ((ram->origin + ram->size - 1) & -GRANULE) | ATTRIBUTES_7 | ENABLE);
    write_value(out, "null_attributes",
                (null_guard_size(options) - GRANULE) | ATTRIBUTES_7 | ENABLE);
}

void write_guards(FILE *out, const struct options *options)
{
    step_if(out, uses_limit(options), "stack_limit");
    if (uses_classic_mpu(options)) {
        write_classic_regions(out, options);
    } else if (uses_newer_mpu(options)) {
        write_newer_regions(out, options);
    }
}
