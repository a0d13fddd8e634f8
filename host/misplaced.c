#include <ctype.h>
#include <string.h>

#include "host/section_faults.h"

enum { LARGE_BUFFER = 1024, SPARED_NOINIT = 256 };

static void doubt(link_faults *found, const char *subject, const char *message, const char *remedy)
{
    APPEND(*found, (struct link_fault){"misplaced-section", subject, message, remedy, true});
}

/* The name of the bank whose data this is, or NULL. */
static const char *bank_of(const struct image *image, const char *section)
{
    if (*section != '.' || !ends_with(section, "_data")) {
        return NULL;
    }
    const char *bank = text("%.*s", (int)(strlen(section) - strlen("._data")), section + 1);
    return image_symbol(image, text("__%s_heap_end", bank)) != NULL ? bank : NULL;
}

static bool is_all(const uint8_t *bytes, size_t count, uint8_t value)
{
    return bytes != NULL && *bytes == value && memcmp(bytes, bytes + 1, count - 1) == 0;
}

static void check_zeros(const struct image *image, const struct symbol *symbol, link_faults *found)
{
    if (symbol->type != STT_OBJECT || symbol->size < LARGE_BUFFER ||
        symbol->section >= image->sections.count) {
        return;
    }
    const struct section *section = &image->sections.at[symbol->section];
    if (section->flags & SHF_WRITE && !(section->flags & SHF_TLS) && image_is_ram(image, section) &&
        is_all(image_bytes(image, symbol->value, symbol->size), symbol->size, 0)) {
        const char *bank = bank_of(image, section->name);
        doubt(found, symbol->name,
              text("%s stores %u bytes of zeros in flash, since its section holds data",
                   symbol->name, symbol->size),
              bank != NULL ? text("put it in .%s_bss", bank)
                           : "put it in .bss, or in a bank's .NAME_bss");
    }
}

/* `signs` has spaces between its words, which are in lower case. */
static bool has_any(const char *section, const char *signs)
{
    char *name = text(".%s", section), *rest = text("%s", signs);
    for (char *at = name; *at != '\0'; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    for (const char *sign; (sign = split_off(&rest, " ")) != NULL;) {
        if (strstr(name, sign) != NULL) {
            return true;
        }
    }
    return false;
}

/* As .ram_code and .D2_SRAM do, but not .params. */
static bool names_a_memory(const char *section)
{
    return has_any(section, ".ram _ram sram iram dram lpram tcm ccm dma cache decrip $");
}

static bool is_set_at_start(const struct image *image, uint32_t address)
{
    const struct symbol *start = image_symbol(image, "__bss_start");
    const struct symbol *end = image_symbol(image, "__data_end");
    return start != NULL && end != NULL && address >= start->value && address < end->value;
}

/* The sections that keel documents for a bank go to the main RAM on purpose, where it is lacking.
 * MCUXpresso names a memory after a '$'. */
void find_missed_bank(const struct image *image, const char *section, const char *place,
                      uint32_t address, link_faults *found)
{
    uint32_t ram = 0, size = 0;
    if (has_any(section, "noinit no_init uninit retain persist bkup bkp backup") &&
        is_set_at_start(image, address)) {
        doubt(found, section, text("%s is initialised at every start", place),
              "if it must outlast a reset, put it in .noinit, or in a bank that keel-config "
              "--describe lists");
    } else if (image_section(image, ".keel.banks") != NULL &&
               image_pair(image, "ram", &ram, &size) && address - ram < size &&
               !ends_with(section, "_data") && !ends_with(section, "_bss") &&
               names_a_memory(section)) {
        APPEND(*found,
               (struct link_fault){
                   "dropped-section", section, text("%s is in the main RAM", place),
                   "if it belongs in a bank, keel-config --describe names the bank's sections",
                   true});
    }
}

static void check_code(const struct image *image, const struct section *section, link_faults *found)
{
    if (section->flags & SHF_EXECINSTR && section->size != 0 && names_a_memory(section->name) &&
        !image_is_ram(image, section)) {
        doubt(found, section->name, text("the code in %s runs from flash", section->name),
              "if it must run from RAM, put it in .ramfunc");
    }
}

static void check_loaded(const struct image *image, const struct section *section,
                         link_faults *found)
{
    bool is_lost = section->flags & SHF_ALLOC && section->bytes != NULL && section->size != 0;
    GElf_Phdr segment;
    for (int i = 0; is_lost && gelf_getphdr(image->elf, i, &segment) != NULL; i++) {
        is_lost =
            segment.p_type != PT_LOAD || section->address - segment.p_vaddr >= segment.p_filesz;
    }
    if (is_lost) {
        doubt(found, section->name,
              text("%s is in no segment, so a loader leaves it out", section->name),
              "give it one in the PHDRS of a copy of keel's script");
    }
}

static void check_noinit(const struct image *image, link_faults *found)
{
    const struct symbol *start = image_symbol(image, "__keel_spared_noinit");
    const struct symbol *end = image_symbol(image, "__noinit_end");
    if (start != NULL && end != NULL && end->value - start->value > SPARED_NOINIT) {
        doubt(found, ".noinit",
              text(".noinit holds %u bytes, but a bootloader's heap spares only %d",
                   end->value - start->value, SPARED_NOINIT),
              "give both images a bank for the rest, as in --set=ram-reserved-end=1K "
              "--set=kept.log=1K@ADDRESS");
    }
}

/* The program's own words come first, and keel's, which lock nothing, after them. */
static void check_locks(const struct image *image, link_faults *found)
{
    enum { FSEC = 12, SECURITY_BITS = 3, UNSECURED = 2 };
    const struct section *word = image_section(image, ".crp");
    const struct section *field = image_section(image, ".flash_config");
    const struct section *lock = NULL;
    if (word != NULL && word->bytes != NULL && word->size >= 4 && !is_all(word->bytes, 4, 0xff)) {
        lock = word;
    } else if (field != NULL && field->bytes != NULL && field->size > FSEC &&
               (field->bytes[FSEC] & SECURITY_BITS) != UNSECURED) {
        lock = field;
    }
    if (lock != NULL) {
        doubt(
            found, lock->name,
            text("the program's words at 0x%x can lock the part, perhaps for good", lock->address),
            "check them against the manual before you flash it");
    }
}

void find_misplaced(const struct image *image, link_faults *found)
{
    for (size_t i = 0; i < image->symbols.count; i++) {
        check_zeros(image, &image->symbols.at[i], found);
    }
    for (size_t i = 0; i < image->sections.count; i++) {
        check_code(image, &image->sections.at[i], found);
        check_loaded(image, &image->sections.at[i], found);
    }
    check_noinit(image, found);
    check_locks(image, found);
}
