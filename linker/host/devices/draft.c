/* What each key of a rules file means. */
#include "linker/host/devices/draft.h"

#include <ctype.h>
#include <string.h>

void reject(const struct property *property, const char *cause)
{
    die_at(property->source, "%s=%s: %s", property->key, property->value, cause);
}

bool is_identifier(const char *word)
{
    const char *at = word;
    while (isalnum((unsigned char)*at) || *at == '_') {
        at++;
    }
    return *at == '\0' && at != word && !isdigit((unsigned char)*word);
}

/* The place of `word` among `choices`, which are separated by ", ". */
static int choice_of(const struct property *property, const char *word, const char *choices)
{
    int place = 0;
    for (const char *at = choices; *at != '\0'; place++) {
        size_t length = strcspn(at, ",");
        if (strncmp(at, word, length) == 0 && word[length] == '\0') {
            return place;
        }
        at += length + strspn(at + length, ", ");
    }
    reject(property, text("choose from %s", choices));
}

static bool flag_of(const struct property *property)
{
    return choice_of(property, property->value, "yes, no") == 0;
}

static uint32_t size_of(const struct property *property, const char *word)
{
    uint32_t size = 0;
    if (!parse_size(word, &size)) {
        reject(property, text("'%s' is not a size or an address, such as 64K or 0x2000", word));
    }
    return size;
}

/* Such a word goes into the compiler's flags or QEMU's command. */
static const char *word_of(const struct property *property)
{
    if (property->value[strspn(property->value, "abcdefghijklmnopqrstuvwxyz0123456789-.")]) {
        reject(property, "only letters, digits, '-' and '.' are allowed");
    }
    return strcmp(property->value, "none") != 0 ? property->value : NULL;
}

static void set_memory(struct memory *memory, const struct property *property)
{
    char *origin = text("%s", property->value);
    const char *size = split_off(&origin, "@");
    if (*size != '\0') {
        memory->region.size = size_of(property, size);
    }
    if (origin != NULL) {
        memory->region.origin = size_of(property, origin);
        memory->has_origin = true;
    }
    if ((memory->region.origin | memory->region.size) % 4 != 0) {
        reject(property, "an address and a size are multiples of 4");
    }
    memory->source = property->source;
}

static void set_main_ram(struct draft *draft, const struct property *property)
{
    const struct memory before = draft->ram;
    set_memory(&draft->ram, property);
    /* What was said of the old start is untrue of the new: a radio stack may own the RAM below. */
    if (before.has_origin && before.region.origin != draft->ram.region.origin) {
        draft->gap = draft->ram_reserved_start = 0;
    }
}

static void set_bank(struct draft *draft, const struct property *property, enum bank_kind kind)
{
    const char *name = strchr(property->key, '.') + 1;
    if (!is_identifier(name)) {
        reject(property, "a bank's name is made of letters, digits and '_'");
    }
    if (strstr(" text rodata data bss stack noinit ramfunc tdata tbss crp settings isr_vector"
               " init_array fini_array keel ram flash boot2 image_info ",
               text(" %s ", name))) {
        reject(property, "that name belongs to one of keel's own sections");
    }
    size_t i = 0;
    while (i < draft->banks.count && strcmp(draft->banks.at[i].region.name, name) != 0) {
        i++;
    }
    if (i == draft->banks.count) {
        APPEND(draft->banks, (struct memory){.region.name = name});
    }
    draft->banks.at[i].kind = kind;
    set_memory(&draft->banks.at[i], property);
}

static void set_sectors(struct draft *draft, const struct property *property)
{
    draft->sectors.count = 0;
    char *rest = text("%s", property->value);
    for (char *size; (size = split_off(&rest, ","));) {
        const char *count = strchr(size, '*') != NULL ? split_off(&size, "*") : "1";
        APPEND(draft->sectors, (struct sectors){size_of(property, count), size_of(property, size)});
    }
}

static void set_quirks(struct device *device, const struct property *property)
{
    device->quirks = (strings){0};
    char *rest = text("%s", property->value);
    for (const char *quirk; (quirk = split_off(&rest, ","));) {
        if (choice_of(
                property, quirk,
                "none, lpc-checksum, crp, reset-lpc2000, reset-at91, versatilepb, kinetis, s32k, "
                "ra-options, rp2040, boot2, rp2350") != 0) {
            APPEND(device->quirks, quirk);
        }
    }
}

static void set_bits(struct device *device, const struct property *property)
{
    const char *at = strchr(property->value, '@');
    if (at == NULL) {
        reject(property, "write it as BITS@ADDRESS");
    }
    device->bits = size_of(property, text("%.*s", (int)(at - property->value), property->value));
    device->bits_address = size_of(property, at + 1);
    if (device->bits_address % 4 != 0) {
        reject(property, "a register's address is a multiple of 4");
    }
}

static bool is(const struct property *property, const char *key)
{
    return strcmp(property->key, key) == 0;
}

static bool apply_to_core(struct draft *draft, const struct property *property)
{
    struct device *device = &draft->device;
    if (is(property, "core")) {
        device->core = word_of(property);
    } else if (is(property, "architecture")) {
        device->architecture = (enum architecture)choice_of(
            property, property->value, "armv4t, armv6-m, armv7-m, armv8-m.base, armv8-m.main");
    } else if (is(property, "fpu")) {
        choice_of(property, property->value, "none, fpv4-sp-d16, fpv5-sp-d16, fpv5-d16, auto");
        draft->fpu = word_of(property);
    } else if (is(property, "mpu")) {
        device->has_mpu = flag_of(property);
    } else if (is(property, "vtor")) {
        device->has_vtor = flag_of(property);
    } else if (is(property, "data-cache")) {
        device->has_data_cache = flag_of(property);
    } else {
        return false;
    }
    return true;
}

static bool apply_to_memory(struct draft *draft, const struct property *property)
{
    if (is(property, "flash")) {
        set_memory(&draft->flash, property);
    } else if (is(property, "ram")) {
        set_main_ram(draft, property);
    } else if (starts_with(property->key, "ram.")) {
        set_bank(draft, property, BANK_RAM);
    } else if (starts_with(property->key, "kept.")) {
        set_bank(draft, property, BANK_KEPT);
    } else if (is(property, "noinit")) {
        draft->device.noinit =
            (enum noinit_place)choice_of(property, property->value, "auto, low, top");
    } else if (is(property, "gap")) {
        draft->gap = size_of(property, property->value);
    } else if (is(property, "sector")) {
        set_sectors(draft, property);
    } else if (is(property, "ram-reserved-start")) {
        draft->ram_reserved_start = size_of(property, property->value);
    } else if (is(property, "ram-reserved-end")) {
        draft->ram_reserved_end = size_of(property, property->value);
    } else {
        return false;
    }
    return true;
}

static bool apply_to_interrupts(struct draft *draft, const struct property *property)
{
    if (starts_with(property->key, "irq.") || starts_with(property->key, "isr.")) {
        read_name_list(property, size_of(property, strchr(property->key, '.') + 1),
                       starts_with(property->key, "irq.") ? draft->vendor_names : draft->isr_names);
    } else if (is(property, "interrupts")) {
        draft->device.interrupt_count = size_of(property, property->value);
        if (draft->device.interrupt_count > MAX_INTERRUPTS) {
            reject(property, "no core has that many");
        }
    } else if (is(property, "handler-suffix")) {
        draft->device.handler_suffix = property->value;
        if (!is_identifier(property->value)) {
            reject(property, "a handler's name cannot end in that");
        }
    } else {
        return false;
    }
    return true;
}

static bool apply_to_rest(struct draft *draft, const struct property *property)
{
    if (is(property, "quirks")) {
        set_quirks(&draft->device, property);
    } else if (is(property, "set-bits")) {
        set_bits(&draft->device, property);
    } else if (is(property, "uf2")) {
        draft->device.uf2_family = size_of(property, property->value);
    } else if (is(property, "qemu")) {
        draft->device.qemu = word_of(property);
    } else if (is(property, "board")) {
        draft->device.is_board = flag_of(property);
    } else if (is(property, "note")) {
        APPEND(draft->device.notes, property->value);
    } else if (is(property, "refuse")) {
        draft->refusal = property->value;
    } else {
        /* These two guide the search for rules, which is over. */
        return is(property, "parent") || is(property, "suffix");
    }
    return true;
}

void draft_apply(struct draft *draft, const struct property *property)
{
    if (!apply_to_interrupts(draft, property) && !apply_to_memory(draft, property) &&
        !apply_to_core(draft, property) && !apply_to_rest(draft, property)) {
        die_at(property->source,
               "unknown key '%s'; the keys are core, fpu, mpu, vtor, data-cache, architecture, "
               "flash, ram, ram.NAME, kept.NAME, gap, sector, ram-reserved-start, "
               "ram-reserved-end, noinit, interrupts, irq.N, isr.N, handler-suffix, quirks, "
               "set-bits, uf2, qemu, board, note, refuse, suffix and parent",
               property->key);
    }
}
