/* Chooses the start-up steps that an image needs; crt/steps.h says how they chain. */
#include <string.h>

#include "linker/host/front/code_scan.h"
#include "linker/host/front/link.h"
#include "linker/host/script/script.h"

/* Below this, the word loops take a few hundred cycles and bursts are not worth their flash. */
enum { BURSTS_FROM = 512 };

struct choice {
    const struct image *image; /* NULL before the first pass */
    const struct plan *before;
    struct plan *plan;
    bool works; /* whether `before` had everything that this image needs */
};

/* Steps that `guess` includes in the first pass are those that most programs need. */
static void keep_if(struct choice *t, const char *sections, bool needed, bool guess)
{
    if (!(t->image ? needed : guess)) {
        APPEND(t->plan->discarded, sections);
    } else if (t->image && contains(t->before->discarded, sections)) {
        t->works = false;
    }
}

static void step_if(struct choice *t, const char *step, bool needed, bool guess)
{
    if (t->image ? needed : guess) {
        APPEND(t->plan->steps, step);
    }
    keep_if(t, text(".keel.reset.?.??.%s", step), needed, guess);
}

static void fixed_step(struct choice *t, const char *step, bool needed)
{
    step_if(t, step, needed, needed);
}

static bool has_bank_contents(const struct link *link, const struct image *image)
{
    for (size_t i = 0; image && i < link->device->banks.count; i++) {
        const char *name = link->device->banks.at[i].region.name;
        const struct section *data = image_section(image, text(".%s_data", name));
        const struct section *bss = image_section(image, text(".%s_bss", name));
        if ((data && data->size) || (bss && bss->size)) {
            return true;
        }
    }
    return false;
}

/* Regions of keel's that a program's own set-up did not overwrite would outrank its lower ones, and
 * grant what it meant to forbid. One that releases the guard empties the MPU itself. */
static bool needs_default_map(const struct image *image)
{
    return may_drop_privilege(image) &&
           (is_live(image, "keel_stack_guard_release") || !writes_mpu_control(image));
}

static void choose_core_steps(struct choice *t, const struct link *link)
{
    const struct device *device = link->device;
    bool cortex_m = device->architecture != ARMV4T;
    bool quiet = cortex_m && (!link->options->small || device->bootloader_size);
    bool mpu_guard = guard_of(link) == GUARD_MPU;
    fixed_step(t, "stack", cortex_m);
    fixed_step(t, "unmask", true);
    fixed_step(t, "main", true);
    fixed_step(t, "quiet", quiet);
    fixed_step(t, "quiet_mpu", quiet && device->has_mpu && !link->options->no_guard);
    fixed_step(t, "vtor", device->has_vtor);
    fixed_step(t, "stack_align", strcmp(device->core, "cortex-m3") == 0);
    fixed_step(t, "fpu", device->has_fpu);
    fixed_step(t, "quiet_limits", quiet && device->architecture == ARMV8M_MAIN);
    fixed_step(t, "stack_limit", guard_of(link) == GUARD_LIMIT);
    fixed_step(t, "guard", mpu_guard);
    bool known_controller = has_quirk(device, "reset-lpc2000") || has_quirk(device, "reset-at91");
    fixed_step(t, "board",
               has_quirk(device, "versatilepb") || (known_controller && device->bootloader_size));
    fixed_step(t, "count_starts", !link->options->semihosting && !link->options->halt_on_panic);
    step_if(t, "default_map", mpu_guard && needs_default_map(t->image), false);

    bool system_init = inputs_find(link->symbols, "SystemInit", "TW") != NULL;
    fixed_step(t, "system_init", system_init);
    fixed_step(t, "vtor_again", system_init && device->has_vtor);
}

static void choose_memory_steps(struct choice *t, const struct link *link)
{
    const struct image *image = t->image;
    bool fast = !link->options->small;
    uint32_t data = span(image, "__data_start", "__data_end");
    uint32_t bss = span(image, "__bss_start", "__bss_end");
    step_if(t, "data", data, true);
    step_if(t, "data_bursts", fast && data >= BURSTS_FROM, fast);
    step_if(t, "bss", bss, true);
    step_if(t, "bss_bursts", fast && bss >= BURSTS_FROM, fast);
    step_if(t, "tbss", span(image, "__data_end", "__tbss_end"), false);
    step_if(t, "paint", is_live(image, "keel_stack_peak"), false);
    step_if(t, "banks", has_bank_contents(link, image), false);
    step_if(t, "publish_code",
            link->device->has_data_cache && span(image, "__ramfunc_start", "__ramfunc_end"), false);
    step_if(t, "constructors", span(image, "__preinit_array_start", "__init_array_end"), true);

    /* Unwind tables are dead weight unless something can find them. */
    keep_if(t, ".ARM.exidx* .ARM.extab*", is_live(image, "__exidx_start"), true);
}

bool choose_steps(const struct link *link, const struct image *image, const struct plan *before,
                  struct plan *plan)
{
    struct choice t = {image, before, plan, true};
    choose_core_steps(&t, link);
    choose_memory_steps(&t, link);
    return t.works;
}
