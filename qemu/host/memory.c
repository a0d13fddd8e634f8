#include "qemu/host/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "host/linux.h"

enum { GARBAGE_SIZE = 1 << 16, LARGEST_RAM = 64 << 20 };

typedef LIST(struct blob) blobs;

static const uint8_t *garbage(void)
{
    static uint8_t bytes[GARBAGE_SIZE];
    return bytes[0] ? bytes : memset(bytes, (uint8_t)GARBAGE_WORD, sizeof bytes);
}

/* Only bytes from the file: QEMU would zero the rest of a segment, and so hide a missing clear. */
static blobs segments_of(const struct image *image)
{
    blobs segments = {0};
    GElf_Phdr header;
    for (int i = 0; gelf_getphdr(image->elf, i, &header); i++) {
        if (header.p_type != PT_LOAD || !header.p_filesz) {
            continue;
        }
        if (header.p_offset + header.p_filesz > image->file_size) {
            die("%s: the ELF file is truncated or damaged", image->path);
        }
        APPEND(segments, (struct blob){(uint32_t)header.p_paddr, (uint32_t)header.p_filesz,
                                       image->file + header.p_offset});
    }
    if (!segments.count) {
        die("%s: the image holds nothing to load", image->path);
    }
    return segments;
}

/* A script may call its .noinit anything, so every section without contents is taken for one,
 * apart from those that start-up is known to clear. */
static blobs kept_ranges(const struct image *image)
{
    blobs kept = {0};
    for (size_t i = 0; i < image->sections.count; i++) {
        const struct section *section = &image->sections.at[i];
        if (section->type == SHT_NOBITS && (section->flags & SHF_ALLOC) && section->size &&
            section->size <= LARGEST_RAM && !ends_with(section->name, "bss") &&
            strcmp(section->name, ".stack") != 0) {
            APPEND(kept, (struct blob){section->address, section->size, NULL});
        }
    }
    return kept;
}

/* Adds garbage for all of `ram` that is not `taken`, since QEMU refuses loads that overlap. */
static void add_garbage(blobs *loads, struct region ram, blobs taken)
{
    uint64_t end = (uint64_t)ram.origin + (ram.size < LARGEST_RAM ? ram.size : LARGEST_RAM);
    for (uint64_t at = ram.origin, next; at < end; at = next) {
        bool vacant = true;
        next = at + GARBAGE_SIZE < end ? at + GARBAGE_SIZE : end;
        for (size_t i = 0; vacant && i < taken.count; i++) {
            uint64_t from = taken.at[i].address, to = from + taken.at[i].size;
            if (from <= at && at < to) {
                vacant = false;
                next = to;
            } else if (at < from && from < next) {
                next = from;
            }
        }
        if (vacant) {
            APPEND(*loads, (struct blob){(uint32_t)at, (uint32_t)(next - at), garbage()});
        }
    }
}

static void write_elf(FILE *file, const struct image *image, blobs loads)
{
    Elf32_Ehdr header;
    memcpy(&header, image->file, sizeof header);
    header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
    header.e_phoff = sizeof header;
    header.e_phnum = (Elf32_Half)loads.count;
    fwrite(&header, sizeof header, 1, file);

    /* Every piece of garbage shares one copy, which comes first. */
    uint32_t garbage_offset = (uint32_t)(sizeof header + loads.count * sizeof(Elf32_Phdr));
    uint32_t offset = garbage_offset + GARBAGE_SIZE;
    for (const struct blob *load = loads.at; load->size; load++) {
        bool shared = load->bytes == garbage();
        Elf32_Phdr segment = {.p_type = PT_LOAD,
                              .p_offset = shared ? garbage_offset : offset,
                              .p_vaddr = load->address,
                              .p_paddr = load->address,
                              .p_filesz = load->size,
                              .p_memsz = load->size};
        fwrite(&segment, sizeof segment, 1, file);
        offset += shared ? 0 : load->size;
    }
    fwrite(garbage(), GARBAGE_SIZE, 1, file);
    for (const struct blob *load = loads.at; load->size; load++) {
        fwrite(load->bytes, load->size, load->bytes != garbage(), file);
    }
}

int memory_file(const struct image *image, const struct board *board, struct blob arguments)
{
    blobs loads = segments_of(image), taken = kept_ranges(image);
    if (arguments.size) {
        APPEND(loads, arguments);
    }
    for (size_t i = 0; i < loads.count; i++) {
        APPEND(taken, loads.at[i]);
    }
    add_garbage(&loads, board->ram, taken);

    FILE *file = fdopen(anonymous_file(false), "wb");
    if (file) {
        write_elf(file, image, loads);
    }
    if (!file || fflush(file) != 0) {
        die("cannot make a copy of the image: %s", strerror(errno));
    }
    return fileno(file);
}

void memory_soil_kept(const struct image *image, struct stub *stub)
{
    blobs kept = kept_ranges(image);
    for (size_t i = 0; i < kept.count; i++) {
        for (uint32_t done = 0; done < kept.at[i].size; done += GARBAGE_SIZE) {
            uint32_t left = kept.at[i].size - done;
            stub_write(stub, kept.at[i].address + done, garbage(),
                       left < GARBAGE_SIZE ? left : GARBAGE_SIZE);
        }
    }
}

uint32_t memory_flash_size(const struct image *image)
{
    uint32_t size = 0;
    for (const struct blob *segment = segments_of(image).at; segment->size; segment++) {
        size += segment->size;
    }
    return size;
}
