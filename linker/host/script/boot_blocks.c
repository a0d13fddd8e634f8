#include "linker/host/script/boot_blocks.h"

#include "linker/host/script/script.h"

#define ERASED 0xffffffffU

enum { BOOT2_SIZE = 256 };

/* Words at a fixed offset in flash. All but the last are as erased flash has them. */
struct field {
    const char *section, *own; /* `own` names the sections in which vendors' code gives them */
    uint32_t offset, size, last_word;
};

/* Only FSEC, the last word's low byte, differs from erased flash, which would secure the part. An
 * S32K1 also wants a reserved bit of FOPT clear. */
static struct field flash_config(uint32_t last_word)
{
    return (struct field){".flash_config", ".FlashConfig .flashconfig .flash_config", 0x400, 16,
                          last_word};
}

/* Its size is 0 if the part has none. */
static struct field field_of(const struct device *device)
{
    if (has_quirk(device, "crp")) {
        uint32_t offset = device->architecture == ARMV4T ? 0x1fc : 0x2fc;
        return (struct field){".crp", ".crp", offset, 4, ERASED};
    }
    if (has_quirk(device, "kinetis")) {
        return flash_config(0xfffffffe);
    }
    if (has_quirk(device, "s32k")) {
        return flash_config(0xffff7ffe);
    }
    if (has_quirk(device, "ra-options")) {
        return (struct field){".rom_registers", ".rom_registers", 0x400, 60, ERASED};
    }
    return (struct field){0};
}

/* A script cannot write words only if a section is empty, so the program's own push keel's aside.
 */
static void write_field(FILE *out, const struct device *device, struct field field)
{
    if (device->bootloader_size > field.offset) {
        die("the bootloader would end inside the words at 0x%x that can lock %s", field.offset,
            device->name);
    }
    fprintf(out,
            "\n    /* Code that happened to land on these words could lock the part for good. */\n"
            "    %s ORIGIN(FLASH) + 0x%x :\n    {\n        KEEP(*(%s))\n",
            field.section, field.offset - device->bootloader_size, field.own);
    for (uint32_t at = 4; at <= field.size; at += 4) {
        fprintf(out, "        LONG(0x%08x)\n", at == field.size ? field.last_word : ERASED);
    }
    fprintf(out,
            "    } >FLASH :flash\n"
            "    ASSERT(SIZEOF(%s) == %u || SIZEOF(%s) == %u,\n"
            "        \"keel: the program's %s must hold exactly %u bytes\")\n",
            field.section, field.size, field.section, 2 * field.size, field.section, field.size);
}

/* The least that the RP2350's ROM accepts, within the first 4K. */
static const char image_definition[] =
    "\n    .image_def : ALIGN(4)\n    {\n"
    "        LONG(0xffffded3)\n"
    "        LONG(0x10210142) /* a secure Arm program for an RP2350 */\n"
    "        LONG(0x000001ff) /* the last item, after one word of others */\n"
    "        LONG(0)          /* the only block */\n"
    "        LONG(0xab123579)\n"
    "    } >FLASH :flash\n"
    "    ASSERT(. <= ORIGIN(FLASH) + 4K, \"keel: .image_info is too large\")\n";

void write_boot_words(FILE *out, const struct device *device)
{
    const struct field field = field_of(device);
    if (device->bootloader_size < field.offset + field.size) {
        write_field(out, device, field);
    }
    if (has_quirk(device, "rp2350")) {
        fputs(image_definition, out);
    }
}

uint32_t vector_table_offset(const struct device *device)
{
    return has_quirk(device, "rp2040") && device->bootloader_size == 0 ? BOOT2_SIZE : 0;
}

void write_boot_ahead(FILE *out, const struct device *device)
{
    if (vector_table_offset(device) != 0) {
        fprintf(out,
                "    .boot2 : { KEEP(*(.boot2 .keel.boot2)) } >FLASH :flash\n"
                "    ASSERT(SIZEOF(.boot2) == %d,\n"
                "        \"keel: the image needs one second stage of %d bytes; with a .boot2 of "
                "its own, give keel-config --set=quirks=rp2040\")\n\n",
                BOOT2_SIZE, BOOT2_SIZE);
    }
}
