#include "linker/host/front/code_scan.h"

#include <string.h>

static const uint32_t mpu_control = 0xe000ed94;

static bool is_code(const struct section *section)
{
    return section->bytes && (section->flags & SHF_EXECINSTR);
}

static uint32_t halfword(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

int count_writes(const struct image *image, enum special_register target)
{
    int writes = 0;
    for (size_t i = 0; i < image->sections.count; i++) {
        const struct section *section = &image->sections.at[i];
        for (uint32_t at = 0; is_code(section) && at + 4 <= section->size; at += 2) {
            const uint8_t *code = section->bytes + at;
            writes += halfword(code) >> 4 == 0xf38 && halfword(code + 2) == (0x8800 | target);
        }
    }
    return writes;
}

bool only_spins(const struct image *image, uint32_t address)
{
    static const uint16_t idle[] = {
        0xb480, 0xb580, 0xaf00, /* what -O0 begins with: push {r7}, push {r7, lr}, add r7, sp, #0 */
        0xbf00, 0x46c0,         /* nop */
        0xe7ff,                 /* a branch to the next instruction */
    };
    for (const uint8_t *code; (code = image_bytes(image, address & ~1U, 2)); address += 2) {
        bool does_nothing = false;
        for (size_t i = 0; i < COUNT(idle); i++) {
            does_nothing |= halfword(code) == idle[i];
        }
        if (!does_nothing) {
            return halfword(code) == 0xe7fe || halfword(code) == 0xe7fd; /* b . and b . - 2 */
        }
    }
    return false;
}

static uint32_t literal(const struct image *image, uint32_t instruction, uint32_t offset)
{
    const uint8_t *word = image_bytes(image, ((instruction + 4) & ~3U) + offset, 4);
    return word ? halfword(word) | halfword(word + 2) << 16 : 0;
}

/* The architecture manual's ThumbExpandImm. */
static uint32_t expand(uint32_t field)
{
    static const uint32_t copies[] = {1, 0x00010001, 0x01000100, 0x01010101};
    return field < 0x400 ? (field & 0xff) * copies[field >> 8]
                         : (0x80 | (field & 0x7f)) << (32 - (field >> 7));
}

/* Notes the constant that one instruction loads. Returns the address that it stores to, or 0. */
static uint32_t follow(const struct image *image, uint32_t address, uint32_t first, uint32_t second,
                       uint32_t registers[16])
{
    uint32_t *moved = &registers[second >> 8 & 15];
    uint32_t half =
        (first & 15) << 12 | (first & 0x400) << 1 | (second & 0x7000) >> 4 | (second & 0xff);
    if (first >> 11 == 0x09) { /* ldr from a literal pool */
        registers[first >> 8 & 7] = literal(image, address, (first & 0xff) * 4);
    } else if (first == 0xf8df) { /* ldr.w, likewise */
        registers[second >> 12] = literal(image, address, second & 0xfff);
    } else if ((first & 0xfbff) == 0xf04f) { /* mov.w */
        *moved = expand(half & 0xfff);
    } else if ((first & 0xfbf0) == 0xf240) { /* movw */
        *moved = half;
    } else if ((first & 0xfbf0) == 0xf2c0) { /* movt */
        *moved = half << 16 | (*moved & 0xffff);
    } else if (first == 0x4770 || first >> 8 == 0xbd || first == 0xe8bd) { /* bx lr, pop, pop.w */
        memset(registers, 0, 16 * sizeof *registers);
    } else if (first >> 11 == 0x0c) { /* str */
        return registers[first >> 3 & 7] + (first >> 6 & 31) * 4;
    } else if (first >> 4 == 0xf8c) { /* str.w */
        return registers[first & 15] + (second & 0xfff);
    }
    return 0;
}

bool writes_mpu_control(const struct image *image)
{
    enum { FIRST_WIDE = 0xe800 };
    uint32_t registers[16] = {0};
    for (size_t i = 0; i < image->sections.count; i++) {
        const struct section *section = &image->sections.at[i];
        for (uint32_t at = 0; is_code(section) && at + 4 <= section->size;) {
            uint32_t first = halfword(section->bytes + at);
            uint32_t second = halfword(section->bytes + at + 2);
            if (follow(image, section->address + at, first, second, registers) == mpu_control) {
                return true;
            }
            at += first < FIRST_WIDE ? 2 : 4;
        }
    }
    return false;
}
