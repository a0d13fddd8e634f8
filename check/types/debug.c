#include "check/types/debug.h"

#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NESTING = 64 };

struct entry {
    uint32_t key;
    Dwarf_Die die;
};
typedef LIST(struct entry) entries;

struct identity {
    uint32_t offset, identity;
};

struct debug {
    Dwarf *dwarf;
    entries functions, globals; /* by address */
    entries classes;            /* definitions, by identity */
    entries unplaced;           /* functions with no code of their own, by name */
    LIST(struct identity) identities;
    input_symbols described;
};

uint32_t hash_text(uint32_t seed, const char *string)
{
    for (; string && *string; string++) {
        seed = *string == ' ' ? seed : (seed ^ (uint8_t)*string) * 16777619;
    }
    return seed * 16777619 + 1;
}

static bool referent(Dwarf_Die *die, unsigned name, Dwarf_Die *out)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr(die, name, &attribute), out);
}

bool type_of(Dwarf_Die *die, Dwarf_Die *out)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), out) &&
           dwarf_peel_type(out, out) == 0;
}

static uint32_t identity_at(const struct debug *debug, Dwarf_Die *class)
{
    uint32_t offset = (uint32_t)dwarf_dieoffset(class);
    size_t count = COUNT_UP_TO(debug->identities, offset);
    return count && debug->identities.at[count - 1].offset == offset
               ? debug->identities.at[count - 1].identity
               : offset;
}

static uint32_t index_class(struct debug *debug, Dwarf_Die *class, uint32_t scope)
{
    Dwarf_Die declaration;
    const char *name = dwarf_diename(class);
    uint32_t offset = (uint32_t)dwarf_dieoffset(class);
    uint32_t identity = referent(class, DW_AT_specification, &declaration)
                            ? identity_at(debug, &declaration)
                        : name ? hash_text(scope, name)
                               : offset;
    APPEND(debug->identities, (struct identity){offset, identity});
    if (!dwarf_hasattr(class, DW_AT_declaration)) {
        APPEND(debug->classes, (struct entry){identity, *class});
    }
    return identity;
}

static const char *symbol_name(Dwarf_Die *function)
{
    Dwarf_Attribute attribute;
    const char *name =
        dwarf_formstring(dwarf_attr_integrate(function, DW_AT_linkage_name, &attribute));
    return name ? name : dwarf_diename(function);
}

/* The linker gives address 0 to whatever it has dropped. */
static void index_function(struct debug *debug, Dwarf_Die *function)
{
    Dwarf_Addr address;
    if (dwarf_lowpc(function, &address) != 0) {
        APPEND(debug->unplaced, (struct entry){hash_text(0, symbol_name(function)), *function});
    } else if (address) {
        APPEND(debug->functions, (struct entry){(uint32_t)address & ~1U, *function});
    }
}

/* A C++ function is declared wherever it is defined, so only C's declarations show a use. */
static void describe_function(struct debug *debug, Dwarf_Die *function)
{
    Dwarf_Die unit;
    const char *name = symbol_name(function);
    bool is_declared = dwarf_hasattr(function, DW_AT_declaration);
    if (name && dwarf_hasattr_integrate(function, DW_AT_external) &&
        !(is_declared && starts_with(name, "_Z")) &&
        !dwarf_hasattr(function, DW_AT_abstract_origin) &&
        dwarf_diecu(function, &unit, NULL, NULL) && dwarf_diename(&unit)) {
        APPEND(debug->described,
               (struct input_symbol){name, dwarf_diename(&unit), NULL, is_declared ? 'U' : 'T'});
    }
}

static void index_variable(struct debug *debug, Dwarf_Die *variable)
{
    Dwarf_Attribute location, indexed;
    Dwarf_Op *expression;
    size_t length;
    if (!dwarf_attr(variable, DW_AT_location, &location) ||
        (dwarf_whatform(&location) != DW_FORM_exprloc &&
         dwarf_whatform(&location) != DW_FORM_block1) ||
        dwarf_getlocation(&location, &expression, &length) != 0 || length != 1) {
        return;
    }
    Dwarf_Addr address = expression->atom == DW_OP_addr ? expression->number : 0;
    if (expression->atom == DW_OP_addrx &&
        dwarf_getlocation_attr(&location, expression, &indexed) == 0) {
        dwarf_formaddr(&indexed, &address);
    }
    if (address) {
        APPEND(debug->globals, (struct entry){(uint32_t)address, *variable});
    }
}

static void index_children(struct debug *debug, Dwarf_Die *parent, uint32_t scope, int nesting)
{
    FOR_EACH_CHILD(child, parent)
    {
        uint32_t inner = scope;
        switch (dwarf_tag(child)) {
        case DW_TAG_structure_type:
        case DW_TAG_class_type:
        case DW_TAG_union_type:
            inner = index_class(debug, child, scope);
            break;
        case DW_TAG_namespace:
            inner = hash_text(scope, dwarf_diename(child));
            break;
        case DW_TAG_subprogram:
            describe_function(debug, child);
            if (dwarf_hasattr(child, DW_AT_declaration)) {
                continue;
            }
            index_function(debug, child);
            inner = hash_text(scope, symbol_name(child));
            break;
        case DW_TAG_variable:
            index_variable(debug, child);
            continue;
        case DW_TAG_lexical_block:
            break;
        default:
            continue;
        }
        if (nesting < MOST_NESTING) {
            index_children(debug, child, inner, nesting + 1);
        }
    }
}

static bool next_unit(Dwarf *dwarf, Dwarf_CU **unit, Dwarf_Die *die)
{
    while (dwarf && dwarf_get_units(dwarf, *unit, unit, NULL, NULL, die, NULL) == 0) {
        if (die->cu) {
            return true;
        }
    }
    return false;
}

static struct debug *debug_of(struct program *program)
{
    if (!program->debug) {
        struct debug *debug = program->debug = allocate(1, sizeof *debug);
        debug->dwarf = dwarf_begin_elf(program->image->elf, DWARF_C_READ, NULL);
        Dwarf_Die die;
        for (Dwarf_CU *unit = NULL; next_unit(debug->dwarf, &unit, &die);) {
            if (dwarf_srclang(&die) != DW_LANG_Mips_Assembler) {
                index_children(debug, &die, 0, 0);
            }
        }
        SORT_BY_ADDRESS(debug->functions);
        SORT_BY_ADDRESS(debug->globals);
        SORT_BY_ADDRESS(debug->classes);
        SORT_BY_ADDRESS(debug->unplaced);
    }
    return program->debug;
}

static bool look_up(entries list, uint32_t key, Dwarf_Die *out)
{
    size_t count = COUNT_UP_TO(list, key);
    if (count && list.at[count - 1].key == key) {
        *out = list.at[count - 1].die;
        return true;
    }
    return false;
}

/* GCC describes a function that it has found equal to another without saying where it is. */
bool die_of_function(struct program *program, const struct function *function, Dwarf_Die *out)
{
    const struct debug *debug = debug_of(program);
    uint32_t name = hash_text(0, function->symbol);
    size_t last = COUNT_UP_TO(debug->unplaced, name);
    bool unique = last < 2 || debug->unplaced.at[last - 2].key != name ||
                  starts_with(function->symbol, "_ZN");
    return look_up(debug->functions, function->address, out) ||
           (unique && look_up(debug->unplaced, name, out));
}

bool is_compiled(struct program *program, const struct function *function)
{
    Dwarf_Die die;
    return look_up(debug_of(program)->functions, function->address, &die);
}

bool type_of_global(struct program *program, const struct object *object, Dwarf_Die *out)
{
    Dwarf_Die variable;
    return look_up(debug_of(program)->globals, object->address, &variable) &&
           type_of(&variable, out);
}

uint32_t class_identity(struct program *program, Dwarf_Die *class)
{
    return identity_at(debug_of(program), class);
}

bool complete_class(struct program *program, Dwarf_Die *class)
{
    if (!dwarf_hasattr(class, DW_AT_declaration)) {
        return true;
    }
    const struct debug *debug = debug_of(program);
    uint32_t identity = class_identity(program, class);
    size_t last = COUNT_UP_TO(debug->classes, identity);
    if (!look_up(debug->classes, identity, class)) {
        return false;
    }
    /* C lets two files use one tag for different structs. */
    enum { MOST_COMPARED = 16 };
    for (size_t i = last;
         i-- > 0 && debug->classes.at[i].key == identity && last - i < MOST_COMPARED;) {
        if (dwarf_bytesize(&debug->classes.at[i].die) != dwarf_bytesize(class)) {
            return false;
        }
    }
    return true;
}

dies all_classes(struct program *program)
{
    const struct debug *debug = debug_of(program);
    dies found = {0};
    for (size_t i = 0; i < debug->classes.count; i++) {
        APPEND(found, debug->classes.at[i].die);
    }
    return found;
}

static const char *source_place(struct program *program, uint32_t address)
{
    const struct function *function = function_around(program, address);
    Dwarf_Die die, unit;
    int number;
    if (!function || !look_up(debug_of(program)->functions, function->address, &die)) {
        return "";
    }
    Dwarf_Line *line = dwarf_getsrc_die(dwarf_diecu(&die, &unit, NULL, NULL), address);
    const char *file = line ? dwarf_linesrc(line, NULL, NULL) : NULL;
    return file && dwarf_lineno(line, &number) == 0 ? text(" at %s:%d", basename(file), number)
                                                    : "";
}

const char *code_place(struct program *program, uint32_t address)
{
    const struct function *function = function_around(program, address);
    const char *source = source_place(program, address);
    return function ? text("%s%s", function->name, *source ? source : text(" at 0x%x", address))
                    : text("the code at 0x%x", address);
}

input_symbols described_functions(struct program *program)
{
    return debug_of(program)->described;
}

static void add_copies(Dwarf_Die *parent, const char *start, int nesting, dies *copies)
{
    if (dwarf_diename(parent) && starts_with(dwarf_diename(parent), start)) {
        APPEND(*copies, *parent);
    }
    FOR_EACH_CHILD(child, parent)
    {
        int tag = dwarf_tag(child);
        if ((tag == DW_TAG_inlined_subroutine || tag == DW_TAG_lexical_block) &&
            nesting < MOST_NESTING) {
            add_copies(child, start, nesting + 1, copies);
        }
    }
}

dies copies_within(struct program *program, const struct function *function, const char *start)
{
    dies copies = {0};
    Dwarf_Die die;
    if (look_up(debug_of(program)->functions, function->address, &die)) {
        add_copies(&die, start, 0, &copies);
    }
    return copies;
}

static void add_inlined(Dwarf_Die *parent, uint32_t address, int nesting, dies *frames)
{
    FOR_EACH_CHILD(child, parent)
    {
        if (dwarf_haspc(child, address) > 0 && nesting < MOST_NESTING) {
            if (dwarf_tag(child) == DW_TAG_inlined_subroutine) {
                APPEND(*frames, *child);
            }
            add_inlined(child, address, nesting + 1, frames);
            return;
        }
    }
}

dies frames_at(struct program *program, const struct function *function, uint32_t address)
{
    dies frames = {0};
    Dwarf_Die die;
    if (die_of_function(program, function, &die)) {
        APPEND(frames, die);
        add_inlined(&die, address, 0, &frames);
    }
    return frames;
}

bool is_polymorphic(Dwarf_Die *class)
{
    return dwarf_hasattr(class, DW_AT_containing_type);
}

bool is_implicit(Dwarf_Die *method)
{
    return dwarf_hasattr_integrate(method, DW_AT_artificial) ||
           dwarf_hasattr_integrate(method, DW_AT_defaulted);
}

bool is_in_library_header(Dwarf_Die *die)
{
    const char *file = dwarf_decl_file(die);
    return file && (strstr(file, "/c++/") || strstr(file, "/bits/"));
}

/* What the linker has dropped starts at 0 or 1, and may seem to reach into the image. */
static bool holds(Dwarf_Die *unit, uint32_t address)
{
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(unit, at, &base, &start, &end)) > 0;) {
        if (start > 1 && start <= address && address < end) {
            return true;
        }
    }
    return false;
}

/* The build gives keel's units this name as their folder. */
bool is_keels_code(struct program *program, uint32_t address)
{
    Dwarf_Die die;
    Dwarf_Attribute attribute;
    for (Dwarf_CU *unit = NULL; next_unit(debug_of(program)->dwarf, &unit, &die);) {
        const char *folder = dwarf_formstring(dwarf_attr(&die, DW_AT_comp_dir, &attribute));
        if (folder && strcmp(folder, "keel") == 0 && holds(&die, address)) {
            return true;
        }
    }
    return false;
}

bool has_local(struct program *program, const struct function *function, const char *name)
{
    Dwarf_Die die;
    if (die_of_function(program, function, &die)) {
        FOR_EACH_CHILD(child, &die)
        {
            if (dwarf_diename(child) && strcmp(dwarf_diename(child), name) == 0) {
                return true;
            }
        }
    }
    return false;
}

uint32_t identity_of_name(const char *name)
{
    uint32_t scope = 0;
    int nesting = 0;
    for (const char *end = name;; end++) {
        nesting += (*end == '<' || *end == '(') - (*end == '>' || *end == ')');
        if (!*end || (nesting == 0 && starts_with(end, "::"))) {
            char *part = text("%.*s", (int)(end - name), name);
            scope = hash_text(scope, strcmp(part, "(anonymous namespace)") ? part : NULL);
            free(part);
            if (!*end) {
                return scope;
            }
            name = ++end + 1;
        }
    }
}
