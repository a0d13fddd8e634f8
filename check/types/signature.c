#include "check/types/signature.h"

#include <dwarf.h>

enum { MEMBER = 1, VARIADIC = 2, UNPROTOTYPED = 4, LIBRARY = 8 };

/* A type's code. Numbers of one size are alike, and so are a pointer and a reference. */
enum { VOID, ANYTHING, FLOAT = 0x40, POINTER = 1 << 30, VOID_POINTER = POINTER };

static uint32_t code_of_plain(Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    Dwarf_Word encoding = 0;
    switch (dwarf_tag(type)) {
    case DW_TAG_unspecified_type:
        return ANYTHING;
    case DW_TAG_base_type:
    case DW_TAG_enumeration_type:
        dwarf_formudata(dwarf_attr(type, DW_AT_encoding, &attribute), &encoding);
        return 2 * ((uint32_t)dwarf_bytesize(type) & 31) + (encoding == DW_ATE_float ? FLOAT : 0);
    default:
        if (is_class(type)) {
            return hash_text(0, dwarf_diename(type)) % POINTER | 0x100;
        }
        return (uint32_t)(is_pointer(type) ? DW_TAG_pointer_type : dwarf_tag(type) & 0xffff) << 8;
    }
}

static uint32_t code_of(Dwarf_Die *typed)
{
    Dwarf_Die type, pointee;
    if (!type_of(typed, &type)) {
        return VOID;
    }
    if (!is_pointer(&type)) {
        return code_of_plain(&type);
    }
    if (!type_of(&type, &pointee)) {
        return VOID_POINTER;
    }
    /* std::function passes a pointer by reference. */
    Dwarf_Die inner;
    uint32_t beyond = is_pointer(&pointee) && type_of(&pointee, &inner) ? code_of_plain(&inner) : 0;
    return POINTER | (code_of_plain(&pointee) + 3 * beyond) % POINTER;
}

/* A pointer to a class such as std::_Any_data, which programs do not name. */
static bool is_librarys_own(Dwarf_Die *parameter)
{
    Dwarf_Die type;
    const char *name = type_of(parameter, &type) && is_pointer(&type) && type_of(&type, &type)
                           ? dwarf_diename(&type)
                           : NULL;
    return name && name[0] == '_' && is_in_library_header(&type);
}

static void add_parameters(Dwarf_Die *parent, bool in_pack, struct signature *out)
{
    FOR_EACH_CHILD(child, parent)
    {
        int tag = dwarf_tag(child);
        if (tag == DW_TAG_unspecified_parameters) {
            out->flags |= VARIADIC;
        } else if (tag == DW_TAG_GNU_formal_parameter_pack && !in_pack) {
            add_parameters(child, true, out);
        } else if (tag != DW_TAG_formal_parameter) {
            continue;
        } else if (out->count == 0 && dwarf_hasattr_integrate(child, DW_AT_artificial)) {
            out->flags |= MEMBER;
        } else if (out->count++ < MOST_PARAMETERS) {
            out->parameters[out->count - 1] = code_of(child);
            out->flags |= is_librarys_own(child) ? LIBRARY : 0;
        }
    }
}

static void describe(Dwarf_Die *function, struct signature *out)
{
    Dwarf_Die unit;
    *out = (struct signature){.result = code_of(function)};
    add_parameters(function, false, out);
    int language = dwarf_diecu(function, &unit, NULL, NULL) ? dwarf_srclang(&unit) : -1;
    bool is_c = language == DW_LANG_C89 || language == DW_LANG_C || language == DW_LANG_C99 ||
                language == DW_LANG_C11;
    if (is_c && !dwarf_hasattr_integrate(function, DW_AT_prototyped)) {
        out->flags = UNPROTOTYPED;
    }
}

bool signature_of_pointer(struct type type, struct signature *out)
{
    Dwarf_Die function;
    if (type.is_vptr || !type_of(&type.die, &function) ||
        dwarf_tag(&function) != DW_TAG_subroutine_type) {
        return false;
    }
    describe(&function, out);
    return true;
}

bool class_of_method(struct type type, Dwarf_Die *class)
{
    Dwarf_Die method, self;
    return type_of(&type.die, &method) && dwarf_child(&method, &self) == 0 &&
           type_of(&self, &self) && type_of(&self, class) && is_class(class);
}

bool signature_of_function(struct program *program, const struct function *function,
                           struct signature *out)
{
    enum { MOST_STEPS = 4 };
    Dwarf_Die die;
    Dwarf_Attribute attribute;
    if (!die_of_function(program, function, &die)) {
        return false;
    }
    /* An optimised copy may not list the parameters that it does not use. */
    for (int i = 0; i < MOST_STEPS && dwarf_attr(&die, DW_AT_abstract_origin, &attribute); i++) {
        if (!dwarf_formref_die(&attribute, &die)) {
            return false;
        }
    }
    describe(&die, out);
    return true;
}

static enum match worse(enum match so_far, uint32_t a, uint32_t b)
{
    if (a == b || a == ANYTHING || b == ANYTHING) {
        return so_far;
    }
    bool by_cast = (a & b & POINTER) && (a == VOID_POINTER || b == VOID_POINTER);
    return by_cast && so_far ? MATCH_BY_CAST : NO_MATCH;
}

enum match match_call(const struct signature *pointer, const struct signature *function)
{
    uint32_t differences = pointer->flags ^ function->flags;
    if (pointer->count == NO_FUNCTION || function->count == NO_FUNCTION) {
        return pointer->count == function->count ? MATCH : NO_MATCH;
    }
    enum match match =
        worse(differences & MEMBER ? NO_MATCH : MATCH, pointer->result, function->result);
    if (pointer->flags & UNPROTOTYPED) {
        return match;
    }
    /* An old-style definition receives promoted arguments, so only their number is compared. */
    for (uint32_t i = 0; !(differences & UNPROTOTYPED) && i < pointer->count && i < MOST_PARAMETERS;
         i++) {
        match = worse(match, pointer->parameters[i], function->parameters[i]);
    }
    return pointer->count == function->count ? match : NO_MATCH;
}

static bool holds_address(uint32_t code)
{
    return (code & POINTER) || code == 2 * sizeof(uint32_t) || code == ANYTHING;
}

bool could_be_cast(const struct signature *pointer, const struct signature *function)
{
    bool fits = function->count <= pointer->count;
    for (uint32_t i = 0; fits && i < function->count && i < MOST_PARAMETERS; i++) {
        uint32_t given = pointer->parameters[i], taken = function->parameters[i];
        fits = !((given | taken) & POINTER) || (holds_address(given) && holds_address(taken));
    }
    return !((pointer->flags ^ function->flags) & MEMBER) && (fits || pointer->count == 0);
}

bool is_library_signature(const struct signature *signature)
{
    return signature->flags & LIBRARY;
}

bool is_member_signature(const struct signature *signature)
{
    return signature->flags & MEMBER;
}

bool takes_typed_pointer(const struct signature *signature, unsigned number)
{
    bool is_member = is_member_signature(signature);
    return (is_member && number == 0) || signature->parameters[number - is_member] > VOID_POINTER;
}

static bool fits_register(uint32_t code)
{
    return (code & POINTER) || (code != ANYTHING && code <= 2 * sizeof(uint32_t));
}

unsigned argument_registers(const struct signature *signature)
{
    unsigned count = signature->count + is_member_signature(signature);
    bool plain = !(signature->flags & (VARIADIC | UNPROTOTYPED)) && count < ARGUMENT_REGISTERS &&
                 fits_register(signature->result);
    for (uint32_t i = 0; plain && i < signature->count; i++) {
        plain = fits_register(signature->parameters[i]);
    }
    return plain ? count : ARGUMENT_REGISTERS;
}
