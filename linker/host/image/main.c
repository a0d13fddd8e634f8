/* keel-image: turns a linked image into the file that a bootloader takes. */
#include <string.h>

#include "host/command_line.h"
#include "host/image.h"

static const char usage[] =
    "usage: keel-image IMAGE.elf OUTPUT.bin\n"
    "       keel-image IMAGE.elf OUTPUT.uf2\n"
    "\n"
    "Writes what the image stores in flash, as plain bytes or as blocks for a UF2 bootloader's\n"
    "drive. If the image has a section .image_info, the CRC-32 of those bytes follows them.\n";

/* More than any part's flash: the image stores something in another memory as well. */
enum { MOST_BYTES = 64 << 20 };

struct flash {
    uint32_t origin, size;
    uint8_t *bytes; /* with room for a CRC, and to round up to a UF2 block */
};

enum { UF2_BLOCK = 512, UF2_PAYLOAD = 256 };

static void put_word(uint8_t *bytes, uint32_t word)
{
    for (unsigned i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(word >> 8 * i);
    }
}

typedef LIST(GElf_Phdr) segments;

static segments stored_segments(const struct image *image)
{
    segments stored = {0};
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(image->elf, i, &segment) != NULL; i++) {
        if (segment.p_type != PT_LOAD || segment.p_filesz == 0) {
            continue;
        }
        if (segment.p_offset + segment.p_filesz > image->file_size) {
            die("%s: the ELF file is truncated or damaged", image->path);
        }
        APPEND(stored, segment);
    }
    if (stored.count == 0) {
        die("%s stores nothing in flash", image->path);
    }
    return stored;
}

static struct flash flash_of(const struct image *image)
{
    const segments stored = stored_segments(image);
    uint64_t start = UINT64_MAX, end = 0;
    for (const GElf_Phdr *segment = stored.at; segment != stored.at + stored.count; segment++) {
        start = segment->p_paddr < start ? segment->p_paddr : start;
        uint64_t after = segment->p_paddr + segment->p_filesz;
        end = after > end ? after : end;
    }
    if (end - start > MOST_BYTES) {
        die("%s stores bytes from 0x%08x to 0x%08x, which is more than one flash", image->path,
            (uint32_t)start, (uint32_t)end);
    }
    struct flash flash = {(uint32_t)start, (uint32_t)(end - start),
                          allocate(end - start + UF2_BLOCK, 1)};
    for (const GElf_Phdr *segment = stored.at; segment != stored.at + stored.count; segment++) {
        memcpy(flash.bytes + (segment->p_paddr - start), image->file + segment->p_offset,
               segment->p_filesz);
    }
    return flash;
}

/* The CRC of zlib, gzip and Ethernet. */
static void append_crc(struct flash *flash)
{
    uint32_t crc = UINT32_MAX;
    for (uint32_t i = 0; i < flash->size; i++) {
        crc ^= flash->bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320U : 0);
        }
    }
    put_word(flash->bytes + flash->size, ~crc);
    flash->size += 4;
}

static void write_uf2(const char *path, const struct image *image, struct flash flash)
{
    enum { HAS_FAMILY = 0x2000 };
    const struct symbol *family = image_symbol(image, "__keel_uf2_family");
    if (family == NULL) {
        die("%s names no UF2 family, without which a bootloader may ignore the file: link it with "
            "--set=uf2=NUMBER, and do not strip it",
            image->path);
    }
    if (flash.origin % UF2_PAYLOAD != 0) {
        die("%s starts at 0x%08x, but UF2 needs a multiple of %d", image->path, flash.origin,
            UF2_PAYLOAD);
    }
    const uint32_t count = (flash.size + UF2_PAYLOAD - 1) / UF2_PAYLOAD;
    uint8_t *blocks = allocate(count, UF2_BLOCK), *block = blocks;
    for (uint32_t i = 0; i < count; i++, block += UF2_BLOCK) {
        const uint32_t offset = i * UF2_PAYLOAD;
        const uint32_t header[] = {0x0a324655,  0x9e5d5157, HAS_FAMILY, flash.origin + offset,
                                   UF2_PAYLOAD, i,          count,      family->value};
        for (size_t word = 0; word < COUNT(header); word++) {
            put_word(block + 4 * word, header[word]);
        }
        memcpy(block + sizeof header, flash.bytes + offset, UF2_PAYLOAD);
        put_word(block + UF2_BLOCK - 4, 0x0ab16f30);
    }
    write_file(path, blocks, (size_t)count * UF2_BLOCK);
}

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && same_ignoring_case(dot, extension);
}

static strings files_named(strings words)
{
    struct command_line line = command_line_read("keel-image", usage, &(struct option){0}, words);
    strings files = {0};
    for (size_t i = 0; i < line.arguments.count; i++) {
        APPEND(files, line.arguments.at[i].value);
    }
    extend(&files, line.rest);
    return files;
}

int main(int argc, char **argv)
{
    const strings files = files_named(WORDS(argc, argv));
    const char *output = files.count == 2 ? files.at[1] : "";
    if (!has_extension(output, ".bin") && !has_extension(output, ".uf2")) {
        die("name an image, and then a .bin or a .uf2 to write; keel-image --help says more");
    }
    const struct image *image = image_open(files.at[0]);
    struct flash flash = flash_of(image);
    const struct section *info = image_section(image, ".image_info");
    if (info != NULL && info->size != 0) {
        append_crc(&flash);
    }
    if (has_extension(output, ".uf2")) {
        write_uf2(output, image, flash);
    } else {
        write_file(output, flash.bytes, flash.size);
    }
    return 0;
}
