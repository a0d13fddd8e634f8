/* Chooses the start-up code for the device and the options. */
#include <string.h>

#include "linker/host/plan/plan.h"
#include "linker/host/script/boot_blocks.h"
#include "linker/host/script/script.h"

enum { CCR_DIV_0_TRP = 1 << 4, CCR_STKALIGN = 1 << 9 };

strings startup_objects(const struct options *options)
{
    const struct device *device = options->device;
    bool startup = !options->no_startup, arm7 = device->architecture == ARMV4T;

    strings objects = {0};
    add_if(&objects, startup, "reset");
    add_if(&objects, startup, "steps");
    add_if(&objects, startup && arm7, "vectors");
    add_if(&objects, startup && arm7, "canaries");
    add_if(&objects, startup && device->has_data_cache, "data-cache");
    add_if(&objects, startup && !arm7, "part-steps");
    add_if(&objects, startup && has_quirk(device, "boot2") && vector_table_offset(device), "boot2");
    add_if(&objects, has_quirk(device, "rp2040") || has_quirk(device, "rp2350"), "reset-rp");

    static const char *const quirks[] = {"reset-lpc2000", "reset-at91", "versatilepb"};
    for (size_t i = 0; i < COUNT(quirks); i++) {
        add_if(&objects, has_quirk(device, quirks[i]), quirks[i]);
    }
    return objects;
}

void step_if(FILE *out, bool wanted, const char *name)
{
    if (wanted) {
        fprintf(out, "EXTERN(__keel_step_%s)\n", name);
    }
}

/* Keeps the step only if the program defines `hook`. lld keeps it always. */
static void step_for_hook(FILE *out, const char *name, const char *hook)
{
    fprintf(
        out,
        "EXTERN(__keel_keeps_%s)\nPROVIDE(__keel_keeps_%s = DEFINED(%s) ? __keel_step_%s : 0);\n",
        name, name, hook, name);
}

static void write_hook_steps(FILE *out, const struct device *device)
{
    if (device->has_vtor) {
        step_for_hook(out, "vtor_again", "SystemInit");
        fprintf(out, "__keel_flash_start = 0x%08x;\n__keel_flash_size = 0x%x;\n",
                device->flash.origin - device->bootloader_size,
                device->flash.size + device->bootloader_size);
    }
    static const char *const hooks[][2] = {{"supply", "ExitRun0Mode"},
                                           {"before_ram", "keel_before_ram"},
                                           {"system_init", "SystemInit"}};
    for (size_t i = 0; i < COUNT(hooks); i++) {
        step_for_hook(out, hooks[i][0], hooks[i][1]);
        fprintf(out, "EXTERN(%s) PROVIDE(%s = __keel_no_hook);\n", hooks[i][1], hooks[i][1]);
    }
}

/* The end of the main RAM, or of the array that an S32K1 has just above it. */
static uint32_t end_of_arrays(const struct device *device)
{
    struct region last = device->ram;
    for (size_t i = 0; i < device->banks.count; i++) {
        if (strcmp(device->banks.at[i].region.name, "upper") == 0) {
            last = device->banks.at[i].region;
        }
    }
    return last.origin + last.size;
}

static void write_part_steps(FILE *out, const struct device *device)
{
    step_if(out, has_quirk(device, "kinetis"), "kinetis_watchdog");
    if (has_quirk(device, "s32k")) {
        step_if(out, true, "s32k");
        fprintf(out, "__keel_ecc_start = 0x%08x;\n__keel_ecc_end = 0x%08x;\n", device->ram.origin,
                end_of_arrays(device));
    }
    if (device->bits) {
        step_if(out, true, "set_bits");
        fprintf(out, "__keel_bits_address = 0x%08x;\n__keel_bits = 0x%08x;\n", device->bits_address,
                device->bits);
    }
}

static void write_control_bits(FILE *out, const struct options *options)
{
    const struct device *device = options->device;
    bool mainline = device->architecture == ARMV7M || device->architecture == ARMV8M_MAIN;
    unsigned bits = (mainline && !options->no_divide_trap ? CCR_DIV_0_TRP : 0) |
                    (strcmp(device->core, "cortex-m3") == 0 ? CCR_STKALIGN : 0);
    step_if(out, bits, "control_bits");
    fprintf(out, "__keel_control_bits = 0x%x;\n", bits);
}

static void write_core_steps(FILE *out, const struct options *options)
{
    const struct device *device = options->device;
    bool cortex_m = device->architecture != ARMV4T;
    bool quiet = cortex_m && (!options->small || device->bootloader_size);
    bool known_controller = has_quirk(device, "reset-lpc2000") || has_quirk(device, "reset-at91");
    step_if(out, cortex_m, "stack");
    step_if(out, quiet, "quiet");
    step_if(out, quiet && device->has_mpu && !options->no_guard, "quiet_mpu");
    step_if(out, quiet && device->architecture == ARMV8M_MAIN, "quiet_limits");
    step_if(out, device->has_vtor, "vtor");
    step_if(out, device->has_fpu, "fpu");
    step_if(out, has_quirk(device, "versatilepb") || (known_controller && device->bootloader_size),
            "board");
    write_control_bits(out, options);
}

void write_steps(FILE *out, const struct options *options)
{
    static const char *const always[] = {"data", "bss", "unmask", "constructors", "main"};
    for (size_t i = 0; i < COUNT(always); i++) {
        step_if(out, true, always[i]);
    }
    step_if(out, !options->small, "data_bursts");
    step_if(out, !options->small, "bss_bursts");
    step_if(out, has_ram_banks(options->device), "banks");
    step_if(out, options->device->has_data_cache, "publish_code");
    step_if(out, !options->semihosting && !options->halt_on_panic, "count_starts");
    write_core_steps(out, options);
    write_part_steps(out, options->device);
    write_hook_steps(out, options->device);
}
