#include <dwarf.h>
#include <inttypes.h>
#include <search.h>
#include <string.h>

#include "module/host/layout/layout.h"

bool is_symbol(const char *name)
{
    return name && !strpbrk(name, "<>:,*&() ");
}

static _Noreturn void die_unreadable(void)
{
    die("cannot read the compiler's description of a type: %s", dwarf_errmsg(-1));
}

static uint64_t number(Dwarf_Die *die, unsigned name, uint64_t absent)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value;
    return dwarf_formudata(dwarf_attr(die, name, &attribute), &value) == 0 ? value : absent;
}

/* The type of a member or of an array's elements, under any typedefs and qualifiers. */
static Dwarf_Die type_of(Dwarf_Die *die)
{
    Dwarf_Attribute attribute;
    Dwarf_Die type;
    if (!dwarf_formref_die(dwarf_attr(die, DW_AT_type, &attribute), &type) ||
        dwarf_peel_type(&type, &type) != 0) {
        die_unreadable();
    }
    return type;
}

bool has_members(Dwarf_Die *type)
{
    int tag = dwarf_tag(type);
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

bool is_describable(Dwarf_Die *type)
{
    return dwarf_peel_type(type, type) == 0 && !dwarf_hasattr(type, DW_AT_declaration) &&
           (has_members(type) || dwarf_tag(type) == DW_TAG_enumeration_type);
}

static uint64_t size_of(Dwarf_Die *type)
{
    Dwarf_Word size;
    if (dwarf_aggregate_size(type, &size) == 0) {
        return size;
    }
    switch (dwarf_tag(type)) {
    case DW_TAG_array_type: /* a flexible one */
        return 0;
    case DW_TAG_unspecified_type: /* nullptr_t */
        return 4;
    case DW_TAG_ptr_to_member_type: {
        Dwarf_Die member = type_of(type);
        return dwarf_tag(&member) == DW_TAG_subroutine_type ? 8 : 4;
    }
    default:
        die_unreadable();
    }
}

/* Static members are not in the object, and a virtual base has no fixed place in it. */
static bool has_place(Dwarf_Die *member)
{
    int tag = dwarf_tag(member);
    return (tag == DW_TAG_member || tag == DW_TAG_inheritance) &&
           !dwarf_hasattr(member, DW_AT_declaration) && !dwarf_hasattr(member, DW_AT_virtuality);
}

/* DWARF states only an alignment that the source asked for. This is never less than the true one,
 * and is more only for a packed type. */
static uint64_t alignment_of(Dwarf_Die *type)
{
    uint64_t alignment = number(type, DW_AT_alignment, 1);
    uint64_t natural = 1;
    if (has_members(type)) {
        for (Dwarf_Die member = {0}; next_child(type, &member);) {
            if (has_place(&member) || dwarf_tag(&member) == DW_TAG_inheritance) {
                Dwarf_Die member_type = type_of(&member);
                uint64_t own = number(&member, DW_AT_alignment, alignment_of(&member_type));
                natural = own > natural ? own : natural;
            }
        }
    } else if (dwarf_tag(type) == DW_TAG_array_type && !dwarf_hasattr(type, DW_AT_GNU_vector)) {
        Dwarf_Die element = type_of(type);
        natural = alignment_of(&element);
    } else {
        natural = dwarf_tag(type) == DW_TAG_ptr_to_member_type ? 4
                  : size_of(type) < 8                          ? size_of(type)
                                                               : 8;
    }
    return natural > alignment ? natural : alignment;
}

struct definition {
    const char *name, *value;
};

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct definition *)left)->name,
                  ((const struct definition *)right)->name);
}

/* One name can have two values, as for a member that is called after its nested type, or one that
 * two template bases have. The assembler would take the last, so make any use of it fail. */
static void define_as(FILE *out, const char *name, const char *value)
{
    static void *defined;
    struct definition *new = allocate(1, sizeof *new);
    *new = (struct definition){name, value};
    struct definition *known = *(struct definition **)tsearch(new, &defined, by_name);
    if (strcmp(known->value, value) != 0) {
        known->value = text("%s.is_ambiguous", name);
    }
    fprintf(out, ".equ %s, %s\n", name, known->value);
}

static void define(FILE *out, const char *prefix, const char *name, uint64_t value)
{
    define_as(out, text("%s%s", prefix, name), text("%" PRIu64, value));
}

/* A bit-field's offset is that of the aligned unit of its type that holds its lowest bit. */
static void describe_bits(FILE *out, const char *name, Dwarf_Die *member, uint64_t offset,
                          uint64_t unit)
{
    if (unit == 0) {
        die_unreadable();
    }
    uint64_t width = number(member, DW_AT_bit_size, 0);
    uint64_t bit = offset * 8 + number(member, DW_AT_data_bit_offset, 0);
    if (dwarf_hasattr(member, DW_AT_bit_offset)) {
        /* The older form, which clang writes, counts from the unit's highest bit. */
        bit += unit * 8 - number(member, DW_AT_bit_offset, 0) - width;
    }
    define(out, "", name, bit / (unit * 8) * unit);
    define(out, "sizeof.", name, unit);
    define(out, "shiftof.", name, bit % (unit * 8));
    define(out, "widthof.", name, width);
}

static void describe_members(FILE *out, const char *name, Dwarf_Die *type, uint64_t offset);

static void describe_field(FILE *out, const char *name, Dwarf_Die type, uint64_t offset)
{
    uint64_t size = size_of(&type);
    define(out, "", name, offset);
    define(out, "sizeof.", name, size);
    if (dwarf_tag(&type) == DW_TAG_array_type) {
        while (dwarf_tag(&type) == DW_TAG_array_type) {
            type = type_of(&type);
        }
        uint64_t stride = size_of(&type);
        define(out, "countof.", name, stride ? size / stride : 0);
        define(out, "strideof.", name, stride);
    }
    describe_members(out, name, &type, offset);
}

static void describe_members(FILE *out, const char *name, Dwarf_Die *type, uint64_t offset)
{
    for (Dwarf_Die member = {0}; next_child(type, &member);) {
        if (!has_place(&member)) {
            continue;
        }
        Dwarf_Die member_type = type_of(&member);
        uint64_t place = offset + number(&member, DW_AT_data_member_location, 0);
        const char *own =
            dwarf_diename(dwarf_tag(&member) == DW_TAG_member ? &member : &member_type);
        if (!is_symbol(own)) {
            describe_members(out, name, &member_type, place);
        } else if (dwarf_hasattr(&member, DW_AT_bit_size)) {
            describe_bits(out, text("%s.%s", name, own), &member, place, size_of(&member_type));
        } else {
            describe_field(out, text("%s.%s", name, own), member_type, place);
        }
    }
}

static void describe_enumerators(FILE *out, const char *scope, Dwarf_Die *type)
{
    for (Dwarf_Die enumerator = {0}; next_child(type, &enumerator);) {
        /* Compilers give a negative value in the signed form, and any other without a sign. */
        Dwarf_Attribute value;
        bool is_signed =
            dwarf_attr(&enumerator, DW_AT_const_value, &value) &&
            (dwarf_hasform(&value, DW_FORM_sdata) || dwarf_hasform(&value, DW_FORM_implicit_const));
        define_as(
            out, text("%s%s", scope, dwarf_diename(&enumerator)),
            text(is_signed ? "%" PRId64 : "%" PRIu64, number(&enumerator, DW_AT_const_value, 0)));
    }
}

void describe_type(FILE *out, const char *scope, const char *own_name, Dwarf_Die *type)
{
    const char *name = text("%s%s", scope, own_name ? own_name : "");
    fputc('\n', out);
    if (own_name) {
        define(out, "sizeof.", name, size_of(type));
        define(out, "alignof.", name, alignment_of(type));
    }
    if (has_members(type)) {
        describe_members(out, name, type, 0);
    } else {
        describe_enumerators(out, dwarf_hasattr(type, DW_AT_enum_class) ? text("%s.", name) : scope,
                             type);
    }
}
