/* From the user's request to a device. */
#include "linker/host/devices/device.h"

#include <string.h>

#include "linker/host/devices/catalogue.h"
#include "linker/host/devices/inherit.h"
#include "linker/host/devices/pattern.h"

/* The name goes into the linker script and the image's facts. */
static const char *checked_name(const char *typed)
{
    char *name = lower_case(text("%s", typed + strspn(typed, " \t")));
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_./,@");
    if (length == 0 || length > MAX_NAME || *name == '@' ||
        name[length + strspn(name + length, " \t\r\n")] != '\0') {
        die("'%.80s' cannot be a target: a name has up to %d letters, digits and \"-_./,@\"", typed,
            MAX_NAME);
    }
    name[length] = '\0';
    return name;
}

/* The --set options, as if they were one rule. */
static struct rule command_line_rule(strings words)
{
    struct rule rule = {.pattern = "--set"};
    for (size_t i = 0; i < words.count; i++) {
        const struct source source = {"--set", 0};
        if (strchr(words.at[i], '=') == NULL) {
            die_at(source, "'%s' is not KEY=VALUE", words.at[i]);
        }
        APPEND(rule.properties, parse_property(text("%s", words.at[i]), source));
    }
    return rule;
}

static properties stated_by_rules(const rules *all, const char *name, properties set,
                                  bool own_start)
{
    struct rule *rule = find_rule(all, name);
    if (rule != NULL) {
        return gather(all, rule, name);
    }
    return last_property(set, "core") != NULL ? (properties){0}
                                              : complete_or_die(all, name, own_start);
}

/* A vendor's header takes the place of the names in the rules, but not of those in --set. */
static properties without_interrupt_names(properties stated)
{
    properties kept = {0};
    for (size_t i = 0; i < stated.count; i++) {
        if (!starts_with(stated.at[i].key, "irq.")) {
            APPEND(kept, stated.at[i]);
        }
    }
    return kept;
}

static void settle_core(struct draft *draft)
{
    struct device *device = &draft->device;
    if (device->core == NULL) {
        die("%s has no core: give it as core=cortex-m4, say", device->name);
    }
    bool is_arm7 = device->architecture == ARMV4T;
    bool can_have_fpu = device->architecture == ARMV8M_MAIN ||
                        (device->architecture == ARMV7M && strcmp(device->core, "cortex-m3") != 0);
    if (draft->fpu != NULL && !can_have_fpu) {
        die("%s: fpu=%s, but a %s has no FPU", device->name, draft->fpu, device->core);
    }
    if (draft->fpu != NULL && strcmp(device->core, "cortex-m4") == 0 &&
        starts_with(draft->fpu, "fpv5")) {
        die("%s: fpu=%s, but a cortex-m4's FPU is fpv4-sp-d16", device->name, draft->fpu);
    }
    if (is_arm7 && (device->has_mpu || device->has_vtor || device->has_data_cache)) {
        die("%s: a %s has no MPU, VTOR or data cache", device->name, device->core);
    }
    device->has_fpu = draft->fpu != NULL;
    /* "auto" is what both compilers do unasked, and clang refuses the word. */
    bool names_fpu = device->has_fpu && strcmp(draft->fpu, "auto") != 0;
    /* ARM7 gets neither -marm nor -mthumb, so that the user's choice stands. */
    device->cpu_flags = text("-mcpu=%s%s%s%s", device->core, is_arm7 ? "" : " -mthumb",
                             names_fpu ? " -mfpu=" : "", names_fpu ? draft->fpu : "");
}

/* The program's own script lays the image out, so a memory that the rules leave out may be taken as
 * all that the architecture sets aside for it. */
static void assume_memory(struct memory *memory, uint32_t origin)
{
    if (memory->source.file == NULL) {
        *memory = (struct memory){
            .region = {NULL, origin, 512 << 20}, .has_origin = true, .source.file = "the core"};
    }
}

const struct device *device_find(const char *root, const struct device_request *request)
{
    const char *name = checked_name(request->name);
    rules all = load_rules(root, request->rules_files);
    struct rule command_line = command_line_rule(request->properties);
    properties set = gather(&all, &command_line, name);

    properties stated = stated_by_rules(&all, name, set, request->own_start);
    if (request->cmsis_header != NULL) {
        stated = without_interrupt_names(stated);
    }
    append_properties(&stated, set);
    struct draft *draft = draft_of(&all, name, stated);
    if (request->own_start) {
        assume_memory(&draft->flash, 0);
        assume_memory(&draft->ram, 0x20000000);
    } else if (draft->refusal != NULL) {
        die("keel cannot boot %s: %s. --heap-only and --no-startup work with your own start-up",
            name, draft->refusal);
    }
    /* The core's default is as many as it can have, and the header knows better. */
    if (request->cmsis_header != NULL && last_property(stated, "interrupts") == NULL) {
        draft->device.interrupt_count = 0;
    }
    settle_core(draft);
    settle_memory(draft, request);
    settle_interrupts(draft, request->cmsis_header);
    return &draft->device;
}
