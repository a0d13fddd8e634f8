/* Vendors' start-up files give each interrupt a weak default that spins, and code generators write
 * fault handlers that do the same. Either would hold the machine, with its motors on, in silence.
 */
#include <string.h>

#include "host/decoder/code.h"
#include "linker/host/front/link.h"
#include "linker/host/script/script.h"
#include "linker/host/script/vectors.h"

enum { ARM7_ADDRESSES_FROM = 8, NMI_SLOT = 2, LPC_CHECKSUM_SLOT = 7 };

static uint32_t address_of(const struct image *image, const char *name)
{
    const struct symbol *symbol = image_symbol(image, name);
    if (!symbol) {
        die("the linker script must keep %s; keel-config --script shows how", name);
    }
    return symbol->value;
}

/* Adds `more` to the word at `address`, and returns what it held. */
static uint32_t add_to_word(const struct image *image, uint32_t address, uint32_t more)
{
    uint32_t before = 0;
    uint8_t *bytes = image_bytes(image, address, sizeof before);
    if (bytes) {
        memcpy(&before, bytes, sizeof before);
        memcpy(bytes, &(uint32_t){before + more}, sizeof before);
    }
    return before;
}

/* Whether the vector's handler is the program's, and a default or a fault's. Any other handler may
 * spin on purpose, as one does that waits for a watchdog. */
static bool is_suspect(const struct link *link, const struct vector *vector)
{
    bool weak = false, strong = false;
    strings names = {0};
    extend(&names, vector->names);
    extend(&names, vector->library_names);
    for (const char **name = names.at; *name; name++) {
        weak |= inputs_find(link->symbols, *name, "W") != NULL;
        strong |= inputs_find(link->symbols, *name, "T") != NULL;
    }
    return strong ? is_fault_slot(link->device, vector->slot) : weak;
}

static void replace_in_table(const struct link *link, const struct image *image,
                             const struct vector *vector)
{
    bool arm7 = link->device->architecture == ARMV4T;
    uint32_t table = address_of(image, "__keel_vectors");
    uint32_t word = table + 4 * (uint32_t)(vector->slot + (arm7 ? ARM7_ADDRESSES_FROM : 0));
    uint32_t handler = add_to_word(image, word, 0);
    /* A return only runs the faulting instruction again. An NMI does not come back. */
    bool repeats = !arm7 && vector->slot != NMI_SLOT && is_fault_slot(link->device, vector->slot);
    if (!only_spins(image, handler) && !(repeats && only_returns(image, handler))) {
        return;
    }
    uint32_t change = address_of(image, vector->fallback) - handler;
    add_to_word(image, word, change);
    if (!arm7 && has_quirk(link->device, "lpc-checksum") && vector->slot < LPC_CHECKSUM_SLOT) {
        add_to_word(image, table + 4 * LPC_CHECKSUM_SLOT, -change);
    }
}

/* An ARM7's plain handler has no slot: keel's entry calls it with an ARM `bl`. */
static void replace_in_entry(const struct image *image, const struct vector *vector)
{
    const char *name = vector->names.at[0];
    const struct symbol *call = image_symbol(image, text("__keel_calls_%s", name));
    if (call && only_spins(image, address_of(image, name))) {
        uint32_t distance = address_of(image, vector->fallback) - (call->value + 8);
        uint32_t instruction = 0xeb000000 | (distance >> 2 & 0xffffff);
        add_to_word(image, call->value, instruction - add_to_word(image, call->value, 0));
    }
}

void replace_spinning_handlers(const struct link *link, const struct image *image)
{
    vectors all = vectors_of(link->device);
    for (const struct vector *vector = all.at; vector != all.at + all.count; vector++) {
        if (!is_suspect(link, vector)) {
            continue;
        }
        if (vector->slot < 0) {
            replace_in_entry(image, vector);
        } else {
            replace_in_table(link, image, vector);
        }
    }
}
