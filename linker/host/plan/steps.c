/* Chooses the start-up code for the device and the options. */
#include <string.h>

#include "linker/host/plan/plan.h"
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
    step_if(out, device->has_vtor, "vtor_again");
    step_if(out, device->has_fpu, "fpu");
    step_if(out, has_quirk(device, "versatilepb") || (known_controller && device->bootloader_size),
            "board");
    write_control_bits(out, options);
}

void write_steps(FILE *out, const struct options *options)
{
    static const char *const always[] = {"data",        "bss",          "unmask",
                                         "system_init", "constructors", "main"};
    for (size_t i = 0; i < COUNT(always); i++) {
        step_if(out, true, always[i]);
    }
    step_if(out, !options->small, "data_bursts");
    step_if(out, !options->small, "bss_bursts");
    step_if(out, has_ram_banks(options->device), "banks");
    step_if(out, options->device->has_data_cache, "publish_code");
    step_if(out, !options->semihosting && !options->halt_on_panic, "count_starts");
    write_core_steps(out, options);
}
