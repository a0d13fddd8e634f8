#include "linker/host/script/script.h"

#include <string.h>

#include "linker/host/script/boot_blocks.h"
#include "linker/host/script/vectors.h"

bool has_quirk(const struct device *device, const char *quirk)
{
    for (size_t i = 0; i < device->quirks.count; i++) {
        if (strcmp(device->quirks.at[i], quirk) == 0) {
            return true;
        }
    }
    return false;
}

bool has_ram_banks(const struct device *device)
{
    for (size_t i = 0; i < device->banks.count; i++) {
        if (device->banks.at[i].kind == BANK_RAM) {
            return true;
        }
    }
    return false;
}

static void write_region(FILE *out, const char *name, const struct region *region)
{
    fprintf(out, "    %s : ORIGIN = 0x%08x, LENGTH = 0x%x\n", name, region->origin, region->size);
}

static void write_memory(FILE *out, const struct device *device)
{
    write_region(out, "FLASH (rx)", &device->flash);
    write_region(out, "RAM", &device->ram);
    /* A region fills upwards, so what goes at its top needs one of its own. */
    if (device->noinit == NOINIT_TOP) {
        write_region(out, "SAME_RAM", &device->ram);
    }
    for (size_t i = 0; i < device->banks.count; i++) {
        const struct region *region = &device->banks.at[i].region;
        write_region(out, text("bank_%s", region->name), region);
    }
}

static void write_segments(FILE *out, const struct device *device)
{
    for (size_t i = 0; i < device->banks.count; i++) {
        if (device->banks.at[i].kind == BANK_RAM) {
            fprintf(out, "    bank_%s PT_LOAD FLAGS(6);\n", device->banks.at[i].region.name);
        }
    }
}

static void write_cortex_m_settings(FILE *out, const struct device *device)
{
    fprintf(out, "__keel_nvic_bytes = %u;\n", (device->interrupt_count + 31) / 32 * 4);
    if (device->has_vtor) {
        unsigned alignment = 128;
        while (alignment < 4 * (16 + device->interrupt_count)) {
            alignment *= 2;
        }
        fprintf(out,
                "ASSERT(__keel_vectors %% %u == 0,\n"
                "       \"VTOR needs the image to start on a multiple of %u bytes\")\n",
                alignment, alignment);
    }
}

static void write_settings(FILE *out, const struct options *options)
{
    fprintf(out, "__stack_size = 0x%x;\n", options->stack[STACK_MAIN]);
    if (options->device->uf2_family) {
        fprintf(out, "__keel_uf2_family = 0x%08x;\n", options->device->uf2_family);
    }
    if (options->device->architecture == ARMV4T) {
        fputs("EXTERN(__keel_reset_vector)\n", out);
    } else {
        write_cortex_m_settings(out, options->device);
    }
}

static void write_mode_stacks(FILE *out, const struct options *options)
{
    for (int i = STACK_IRQ; i < STACK_COUNT && options->stack[i]; i++) {
        fprintf(out,
                "        __%s_stack_bottom = .;\n        . += 0x%x;\n        __%s_stack_top = .;\n",
                stack_names[i], options->stack[i], stack_names[i]);
    }
}

/* A bootloader's variables would cover an application's .noinit anywhere but at the top of RAM. So
 * that its heap does not, any image for a part that may be a bootloader leaves that much unused. */
enum { NOINIT_RESERVE = 512, KEEL_SHARE = 256, LEAST_RAM_TO_RESERVE = 8192 };

static void write_noinit(FILE *out, const char *address, const char *after_keel, const char *region)
{
    fprintf(out,
            "    .noinit %s(NOLOAD) :\n    {\n"
            "        __noinit_start = .;\n"
            "        *(SORT_BY_NAME(.noinit.keel.*))\n%s"
            "        *(.noinit .noinit.* .no_init .no_init.* .non_init .uninitialized_data*)\n"
            "        . = ALIGN(4);\n"
            "        __noinit_end = .;\n"
            "    } >%s :NONE\n",
            address, after_keel, region);
}

static void write_noinit_in_place(FILE *out, const struct device *device)
{
    if (device->noinit != NOINIT_TOP) {
        fputs("    /* First above the stack, so that it stays put from one build to the next. */\n",
              out);
        write_noinit(out, "", "", "RAM");
        return;
    }
    fputs("    /* At the top of RAM, clear of a bootloader's stack and variables. */\n", out);
    write_noinit(
        out,
        text("((ORIGIN(RAM) + LENGTH(RAM) - MAX(%d, SIZEOF(.noinit))) &\n"
             "        -MAX(8, ALIGNOF(.noinit))) ",
             NOINIT_RESERVE),
        text("        . = __noinit_start + %d;\n        __keel_spared_noinit = .;\n", KEEL_SHARE),
        "SAME_RAM");
}

static void write_ram_end(FILE *out, const struct device *device)
{
    const char *top = "ORIGIN(RAM) + LENGTH(RAM)";
    if (device->noinit == NOINIT_TOP) {
        fputs("    __ram_end = __noinit_start;\n"
              "    ASSERT(_end <= __ram_end, \"region `RAM' overflowed into "
              ".noinit\")\n",
              out);
    } else if (device->noinit == NOINIT_BY_DEFAULT && !device->is_board &&
               device->ram.size >= LEAST_RAM_TO_RESERVE) {
        fprintf(
            out,
            "    /* Should this be a bootloader, its application's .noinit is above the heap. */\n"
            "    __ram_end = MAX(_end, (%s - %d) & -8);\n",
            top, NOINIT_RESERVE);
    } else {
        fprintf(out, "    __ram_end = %s;\n", top);
    }
}

/* Writes `pattern` with the bank's name in place of each '@'. */
static void write_for_banks(FILE *out, const struct device *device, enum bank_kind kind,
                            const char *pattern)
{
    for (size_t i = 0; i < device->banks.count; i++) {
        for (const char *c = pattern; device->banks.at[i].kind == kind && *c; c++) {
            fputs(*c == '@' ? device->banks.at[i].region.name : (char[]){*c, 0}, out);
        }
    }
}

static void write_bank_table(FILE *out, const struct device *device)
{
    if (!has_ram_banks(device)) {
        fputs("    PROVIDE(__keel_banks_start = 0);\n    PROVIDE(__keel_banks_end = 0);\n", out);
        return;
    }
    fputs("\n    .keel.banks : ALIGN(4)\n    {\n        __keel_banks_start = .;\n", out);
    write_for_banks(out, device, BANK_RAM,
                    "        LONG(ADDR(.@_data)) LONG(ADDR(.@_data) + SIZEOF(.@_data))\n"
                    "        LONG(LOADADDR(.@_data)) LONG(ADDR(.@_bss) + SIZEOF(.@_bss))\n");
    fputs("        __keel_banks_end = .;\n    } >FLASH :flash\n", out);
}

static void write_banks(FILE *out, const struct device *device)
{
    write_bank_table(out, device);
    write_for_banks(
        out, device, BANK_RAM,
        "\n    .@_data : ALIGN(4)\n    {\n"
        "        *(.@_text .@_text.* .@_data .@_data.* .@ .@.* .@ram .@ram.* .ram_@ .ram_@.*)\n"
        "        . = ALIGN(. != 0 ? 4 : 1);\n"
        "    } >bank_@ AT>FLASH :bank_@\n"
        "    .@_bss (NOLOAD) : { *(.@_bss .@_bss.*) } >bank_@ :NONE\n"
        "    __@_heap_start = ALIGN(ADDR(.@_bss) + SIZEOF(.@_bss), 8);\n"
        "    __@_heap_end = ORIGIN(bank_@) + LENGTH(bank_@);\n");
    write_for_banks(out, device, BANK_KEPT,
                    "\n    .@ (NOLOAD) : { KEEP(*(.@ .@.*)) } >bank_@ :NONE\n"
                    "    __@_start = ORIGIN(bank_@);\n"
                    "    __@_end = ORIGIN(bank_@) + LENGTH(bank_@);\n");
}

static void write_checks(FILE *out, const struct device *device)
{
    uint32_t end = device->flash.origin + device->flash.size;
    fprintf(out,
            "ASSERT(__image_end + (SIZEOF(.image_info) ? 4 : 0) <= 0x%08x%s,\n       \"%s\")\n",
            end - device->erased_with_settings,
            device->erased_with_settings ? "" : " || __image_end > ORIGIN(FLASH) + LENGTH(FLASH)",
            device->erased_with_settings ? "the image shares a flash sector with the settings, and "
                                           "erasing them would erase it"
                                         : "region `FLASH' overflowed by the image's CRC");
}

/* With the C++ library, a sanitizer's message may have to hold two traces of 23 calls. */
static void write_message_room(FILE *out, const struct options *options)
{
    if (options->sanitize) {
        fputs("        *(.bss.__keel_message)\n"
              "        . += __keel_library_end > __keel_library_start ? 344 : 0;\n"
              "        __keel_message_end = .;\n",
              out);
    }
}

/* The sanitizer records calls until it has passed those within the C++ library. */
static void write_library_code(FILE *out, const struct options *options)
{
    if (options->sanitize) {
        fputs("        __keel_library_start = .;\n"
              "        *(.text._ZSt* .text._ZNS[a-z]* .text._ZNKS[a-z]* .text._ZZNS[a-z]*\n"
              "          .text._ZN9__gnu_cxx* .text._ZNK9__gnu_cxx*)\n"
              "        __keel_library_end = .;\n",
              out);
    }
}

static void write_field(FILE *out, const char *field, const struct options *options)
{
    const struct device *device = options->device;
    if (strcmp(field, "TARGET") == 0) {
        fputs(device->name, out);
    } else if (strcmp(field, "MEMORY") == 0) {
        write_memory(out, device);
    } else if (strcmp(field, "SEGMENTS") == 0) {
        write_segments(out, device);
    } else if (strcmp(field, "SETTINGS") == 0) {
        write_settings(out, options);
    } else if (strcmp(field, "HANDLERS") == 0) {
        write_handlers(out, device);
    } else if (strcmp(field, "VECTORS") == 0) {
        write_vector_table(out, device);
    } else if (strcmp(field, "BOOT_AHEAD") == 0) {
        write_boot_ahead(out, device);
    } else if (strcmp(field, "NOINIT") == 0) {
        write_noinit_in_place(out, device);
    } else if (strcmp(field, "RAM_END") == 0) {
        write_ram_end(out, device);
    } else if (strcmp(field, "BOOT_WORDS") == 0) {
        write_boot_words(out, device);
    } else if (strcmp(field, "LIBRARY_CODE") == 0) {
        write_library_code(out, options);
    } else if (strcmp(field, "MESSAGE_ROOM") == 0) {
        write_message_room(out, options);
    } else if (strcmp(field, "BANKS") == 0) {
        write_banks(out, device);
    } else if (strcmp(field, "CHECKS") == 0) {
        write_checks(out, device);
    } else if (strcmp(field, "MODE_STACKS") == 0) {
        write_mode_stacks(out, options);
    } else {
        die("keel.ld has an unknown field, @%s@", field);
    }
}

void script_write(FILE *out, const struct options *options)
{
    char *rest = read_file(text("%s/share/keel/keel.ld", options->root), NULL);
    for (const char *plain; (plain = split_off(&rest, "@"));) {
        fputs(plain, out);
        if (rest) {
            write_field(out, split_off(&rest, "@"), options);
            /* A field alone on its line ends its own lines. */
            rest += rest && *rest == '\n' && ends_with(plain, "\n");
        }
    }
}
