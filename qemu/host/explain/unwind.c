#include "qemu/host/explain/unwind.h"

#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

#include "host/decoder/code.h"
#include "qemu/host/explain/debug.h"
#include "qemu/host/explain/place.h"

enum { MOST_FRAMES = 1000, SEARCH_WORDS = 256, MOST_GUESSES = 4 };

/* What a Cortex-M stacks on an exception, and the bits of EXC_RETURN and xPSR that describe it. */
enum { FRAME_BYTES = 32, FP_FRAME_BYTES = 72, ON_PSP = 4, NO_FP_FRAME = 0x10, PADDED = 1 << 9 };

struct walk {
    const struct image *image;
    const struct stack_view *stack;
    uint32_t r[16];
    unsigned known;
    bool after_call; /* pc is a return address, which may lie past the end of its function */
};

static uint32_t place_of(const struct walk *walk)
{
    return (walk->r[PC] & ~1U) - walk->after_call;
}

static bool read_word(const struct walk *walk, uint32_t address, uint32_t *word)
{
    return stack_read(walk->stack, address, word);
}

static bool is_exc_return(uint32_t address)
{
    return address >> 8 == 0xffffff && address != UINT32_MAX;
}

static bool is_return_address(const struct image *image, uint32_t address)
{
    return is_exc_return(address) ||
           (follows_call(image, address) && function_at(image, address - 2));
}

/* Reads a register back from where the frame that ends at `cfa` saved it, if it did. */
static void restore(struct walk *walk, Dwarf_Frame *frame, uint32_t cfa, int number)
{
    Dwarf_Op room[3], *rule;
    size_t length;
    if (dwarf_frame_register(frame, number, room, &rule, &length) == 0 && length &&
        rule[0].atom == DW_OP_call_frame_cfa) {
        uint32_t address = cfa + (length > 1 ? (uint32_t)rule[1].number : 0);
        walk->known &= ~(1U << number);
        walk->known |= (unsigned)read_word(walk, address, &walk->r[number]) << number;
    }
}

static bool leave_frame(struct walk *walk, Dwarf_Frame *frame, uint32_t cfa)
{
    struct walk caller = *walk;
    restore(&caller, frame, cfa, LR);
    if (!(caller.known >> LR & 1) || !is_return_address(walk->image, caller.r[LR])) {
        return false;
    }
    restore(&caller, frame, cfa, FP_THUMB);
    restore(&caller, frame, cfa, FP_ARM);
    caller.r[SP] = cfa;
    *walk = caller;
    return true;
}

static bool leave_described_frame(struct walk *walk, Dwarf_Frame *frame)
{
    Dwarf_Op *rule;
    size_t length;
    if (dwarf_frame_cfa(frame, &rule, &length) != 0 || length != 1 || rule->atom != DW_OP_bregx ||
        rule->number >= PC) {
        return false;
    }
    uint32_t offset = (uint32_t)rule->number2;
    if (walk->known >> rule->number & 1) {
        return leave_frame(walk, frame, walk->r[rule->number] + offset);
    }
    /* A crash record has no frame pointer, but it is not far above sp. */
    for (uint32_t i = 0; i < SEARCH_WORDS && (walk->known >> SP & 1); i++) {
        if (leave_frame(walk, frame, walk->r[SP] + 4 * i + offset)) {
            return true;
        }
    }
    return false;
}

/* Without a table, lr is the best guess, unless it is left from a call that this function made. */
static bool leave_bare_frame(struct walk *walk)
{
    walk->known &= 1U << LR;
    return walk->known && is_return_address(walk->image, walk->r[LR]) &&
           function_at(walk->image, walk->r[LR] - 2) != function_at(walk->image, place_of(walk));
}

static bool leave_exception(struct walk *walk)
{
    uint32_t stacked[FRAME_BYTES / 4], how = walk->r[PC];
    if (!walk->stack->stub || !(walk->known >> SP & 1) || (how & ON_PSP) ||
        !stub_read(walk->stack->stub, walk->r[SP], stacked, sizeof stacked)) {
        return false;
    }
    walk->r[LR] = stacked[5];
    walk->r[PC] = stacked[6];
    walk->r[SP] += FRAME_BYTES + (how & NO_FP_FRAME ? 0U : FP_FRAME_BYTES);
    walk->r[SP] += stacked[7] & PADDED ? 4 : 0;
    walk->known |= 1U << LR;
    walk->after_call = false;
    return true;
}

static bool step_out(struct walk *walk)
{
    Dwarf *dwarf = debug_information(walk->image);
    Dwarf_CFI *tables = dwarf ? dwarf_getcfi(dwarf) : NULL;
    Dwarf_Frame *frame = NULL;
    bool left = tables && dwarf_cfi_addrframe(tables, place_of(walk), &frame) == 0
                    ? leave_described_frame(walk, frame)
                    : leave_bare_frame(walk);
    free(frame);
    walk->r[PC] = walk->r[LR];
    walk->known &= ~(1U << LR);
    walk->after_call = true;
    return left && (!is_exc_return(walk->r[PC]) || leave_exception(walk));
}

static backtrace walk_out(struct walk walk)
{
    backtrace places = {0};
    do {
        APPEND(places, place_of(&walk));
    } while (places.count < MOST_FRAMES && step_out(&walk));
    return places;
}

/* A wrong guess soon meets a word that is no return address. */
static void keep_longer(backtrace *best, backtrace other)
{
    free(other.count > best->count ? best->at : other.at);
    *best = other.count > best->count ? other : *best;
}

backtrace unwind(const struct image *image, const struct stack_view *stack,
                 struct registers registers, unsigned known)
{
    struct walk walk = {image, stack, .known = known};
    memcpy(walk.r, registers.r, sizeof walk.r);
    backtrace best = walk_out(walk);
    /* A crash record's sp leaves out the padding and the floating-point part of the frame. */
    if (!(known >> FP_THUMB & 1)) {
        walk.r[SP] += registers.psr & PADDED ? 4 : 0;
        keep_longer(&best, walk_out(walk));
        walk.r[SP] += FP_FRAME_BYTES;
        keep_longer(&best, walk_out(walk));
    }
    return best;
}

backtrace unwind_after_call(const struct image *image, const struct stack_view *stack,
                            uint32_t return_address, uint32_t sp)
{
    return walk_out(
        (struct walk){image, stack, {[SP] = sp, [PC] = return_address}, 1U << SP, true});
}

backtrace unwind_from_call(const struct image *image, const struct stack_view *stack,
                           uint32_t return_address, uint32_t sp)
{
    struct walk walk = {image, stack, .r[PC] = return_address, .after_call = true};
    backtrace best = walk_out(walk);
    uint32_t word, guesses = 0;
    for (uint32_t at = sp; at < sp + 4 * SEARCH_WORDS && guesses < MOST_GUESSES; at += 4) {
        if (read_word(&walk, at, &word) && word == return_address) {
            keep_longer(&best, unwind_after_call(image, stack, return_address, at + 4));
            guesses++;
        }
    }
    /* A function that jumps to the panic has pushed nothing. */
    if (!guesses) {
        keep_longer(&best, unwind_after_call(image, stack, return_address, sp));
    }
    return best;
}
