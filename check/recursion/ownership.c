/* Every std::shared_ptr destroys its object through the same virtual call, so one inside a shared
 * object looks like recursion. It goes no deeper than the types can own one another. */
#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

#include "check/image/names.h"
#include "check/recursion/recursion.h"
#include "check/types/layout.h"

#define UNLIMITED UINT32_MAX

struct derivation {
    uint32_t base;
    Dwarf_Die derived;
};

/* A class of control block, whose first template parameter is its object or a pointer to that. */
struct block {
    Dwarf_Die class;
    uint32_t object, chain;
};

struct ownership {
    struct program *program;
    LIST(struct derivation) derivations;
    LIST(struct block) blocks;
    dies closures; /* the library's classes that keep what a std::function or a std::any holds */
};

typedef LIST(uint32_t) identities;

/* What the destruction of one object can destroy, as far as the next std::shared_ptr. */
struct search {
    struct ownership *ownership;
    identities seen, shared;
    bool is_open; /* some of it is not known */
};

static bool is_named(Dwarf_Die *die, const char *start)
{
    return dwarf_diename(die) && starts_with(dwarf_diename(die), start);
}

static bool has(identities list, uint32_t identity)
{
    for (size_t i = 0; i < list.count; i++) {
        if (list.at[i] == identity) {
            return true;
        }
    }
    return false;
}

/* Looks through arrays, and through pointers if asked. */
static bool class_in(Dwarf_Die *typed, bool through_pointers, Dwarf_Die *class)
{
    enum { MOST_STEPS = 16 };
    bool found = type_of(typed, class);
    for (int i = 0; found && !is_class(class) && i < MOST_STEPS; i++) {
        found =
            (dwarf_tag(class) == DW_TAG_array_type || (through_pointers && is_pointer(class))) &&
            type_of(class, class);
    }
    return found && is_class(class);
}

static bool first_argument(Dwarf_Die *template, Dwarf_Die *parameter)
{
    FOR_EACH_CHILD(child, template)
    {
        if (dwarf_tag(child) == DW_TAG_template_type_parameter) {
            *parameter = *child;
            return true;
        }
    }
    return false;
}

static bool has_written_destructor(Dwarf_Die *class)
{
    FOR_EACH_CHILD(child, class)
    {
        if (is_named(child, "~") && !is_implicit(child)) {
            return true;
        }
    }
    return false;
}

static void visit(struct search *search, Dwarf_Die class);

static void share(struct search *search, Dwarf_Die class)
{
    APPEND(search->shared, class_identity(search->ownership->program, &class));
}

static void for_derived_too(struct search *search, Dwarf_Die class,
                            void (*action)(struct search *, Dwarf_Die))
{
    enum { MOST_CLASSES = 4096 };
    const struct ownership *ownership = search->ownership;
    dies pending = {0};
    APPEND(pending, class);
    for (size_t next = 0; next < pending.count && !search->is_open; next++) {
        uint32_t identity = class_identity(ownership->program, &pending.at[next]);
        for (size_t i = COUNT_UP_TO(ownership->derivations, identity);
             i-- > 0 && ownership->derivations.at[i].base == identity;) {
            APPEND(pending, ownership->derivations.at[i].derived);
        }
        search->is_open |= pending.count > MOST_CLASSES;
        action(search, pending.at[next]);
    }
    free(pending.at);
}

static void visit_shared(struct search *search, Dwarf_Die *pointer)
{
    Dwarf_Die parameter, type;
    if (!first_argument(pointer, &parameter) || !type_of(&parameter, &type)) {
        search->is_open = true;
    } else if (class_in(&parameter, false, &type)) {
        for_derived_too(search, type, share);
    }
}

/* A container owns what its template arguments name. The program's class owns its members, and
 * what they point at if it has a destructor that could delete that. */
static void visit_parts(struct search *search, Dwarf_Die *class)
{
    bool is_library = is_in_library_header(class);
    bool deletes = !is_library && has_written_destructor(class);
    FOR_EACH_CHILD(child, class)
    {
        int tag = dwarf_tag(child);
        bool is_part = (tag == DW_TAG_member && !dwarf_hasattr(child, DW_AT_declaration)) ||
                       tag == DW_TAG_inheritance;
        Dwarf_Die part;
        if (is_part && class_in(child, false, &part)) {
            visit(search, part);
        } else if ((is_part ? deletes : is_library && tag == DW_TAG_template_type_parameter) &&
                   class_in(child, is_part, &part)) {
            for_derived_too(search, part, visit);
        }
    }
}

static void visit(struct search *search, Dwarf_Die class)
{
    enum { MOST_CLASSES = 4096 };
    struct ownership *ownership = search->ownership;
    uint32_t identity = class_identity(ownership->program, &class);
    if (has(search->seen, identity) || is_named(&class, "weak_ptr<") ||
        is_named(&class, "enable_shared_from_this<") || is_named(&class, "reference_wrapper<")) {
        return;
    }
    APPEND(search->seen, identity);
    if (search->seen.count > MOST_CLASSES || !complete_class(ownership->program, &class)) {
        search->is_open = true;
    } else if (is_named(&class, "shared_ptr<") || is_named(&class, "__shared_ptr<")) {
        visit_shared(search, &class);
    } else if (is_named(&class, "_Function_base") || is_named(&class, "any")) {
        for (size_t i = 0; i < ownership->closures.count; i++) {
            visit(search, ownership->closures.at[i]);
        }
        visit_parts(search, &class);
    } else {
        visit_parts(search, &class);
    }
}

/* The most control blocks that can be at work inside one another, from this one on. One whose
 * object is no class has nothing inside, and so counts wherever there is a std::shared_ptr. */
static uint32_t chain_from(struct ownership *ownership, struct block *block)
{
    if (block->chain) {
        return block->chain;
    }
    struct search search = {.ownership = ownership};
    Dwarf_Die argument;
    FOR_EACH_CHILD(child, &block->class)
    {
        if (dwarf_tag(child) == DW_TAG_template_type_parameter &&
            class_in(child, true, &argument) && !is_named(&argument, "allocator<")) {
            visit(&search, argument);
        }
    }
    block->chain = UNLIMITED;
    uint32_t longest = search.is_open ? UNLIMITED : 0;
    for (size_t i = 0; i < ownership->blocks.count; i++) {
        struct block *inner = &ownership->blocks.at[i];
        if (inner->object ? has(search.shared, inner->object) : block->object != 0) {
            uint32_t chain = chain_from(ownership, inner);
            longest = chain > longest ? chain : longest;
        }
    }
    free(search.seen.at);
    free(search.shared.at);
    return block->chain = longest == UNLIMITED ? UNLIMITED : longest + 1;
}

/* The DWARF also has the control blocks of code that has been dropped. */
static bool may_be_linked(const struct program *program, Dwarf_Die *block)
{
    Dwarf_Attribute attribute;
    FOR_EACH_CHILD(method, block)
    {
        const char *symbol = dwarf_formstring(dwarf_attr(method, DW_AT_linkage_name, &attribute));
        if (symbol && is_named(method, "_M_dispose")) {
            functions linked = functions_named(program, symbol);
            free(linked.at);
            return linked.count > 0;
        }
    }
    return true;
}

static void note_class(struct ownership *ownership, Dwarf_Die *class)
{
    struct program *program = ownership->program;
    Dwarf_Die parameter, other;
    FOR_EACH_CHILD(child, class)
    {
        if (dwarf_tag(child) == DW_TAG_inheritance && type_of(child, &other)) {
            APPEND(ownership->derivations,
                   (struct derivation){class_identity(program, &other), *class});
        }
    }
    if (is_named(class, "_Sp_counted_") && !is_named(class, "_Sp_counted_base") &&
        may_be_linked(program, class) && first_argument(class, &parameter)) {
        uint32_t object = class_in(&parameter, true, &other) ? class_identity(program, &other) : 0;
        APPEND(ownership->blocks, (struct block){*class, object, 0});
    } else if (is_named(class, "_Base_manager<") || is_named(class, "_Manager_")) {
        APPEND(ownership->closures, *class);
    }
}

static uint32_t longest_chain(struct program *program)
{
    struct ownership ownership = {.program = program};
    dies classes = all_classes(program);
    for (size_t i = 0; i < classes.count; i++) {
        if (i == 0 || class_identity(program, &classes.at[i]) !=
                          class_identity(program, &classes.at[i - 1])) {
            note_class(&ownership, &classes.at[i]);
        }
    }
    SORT_BY_ADDRESS(ownership.derivations);
    uint32_t longest = 0;
    for (size_t i = 0; i < ownership.blocks.count; i++) {
        uint32_t chain = chain_from(&ownership, &ownership.blocks.at[i]);
        longest = chain > longest ? chain : longest;
    }
    return longest ? longest : UNLIMITED;
}

/* Whether the program's own part in the call is only that of a destructor that destroys. */
static bool only_destroys(struct program *program, const struct call *call)
{
    dies frames = frames_at(program, call->caller, call->at);
    bool destroys = frames.count > 0;
    for (size_t i = 0; i < frames.count; i++) {
        bool leads_to_destructor = i + 1 < frames.count
                                       ? is_named(&frames.at[i + 1], "~")
                                       : call->indirect || strstr(call->callee->plain_name, "::~");
        destroys &=
            is_in_library_header(&frames.at[i]) ||
            (is_named(&frames.at[i], "~") && (leads_to_destructor || is_implicit(&frames.at[i])));
    }
    free(frames.at);
    return destroys;
}

/* Other code on the way round could make or release objects that no member holds. */
static bool recurses_only_by_destruction(struct program *program, struct function *dispose)
{
    uint32_t above = mark_callers(dispose);
    functions pending = {0};
    APPEND(pending, dispose);
    bool plain = true;
    for (size_t next = 0; next < pending.count && plain; next++) {
        const struct function *function = pending.at[next];
        for (size_t i = 0; i < function->calls.count && plain; i++) {
            const struct call *call = function->calls.at[i];
            const struct function_facts *facts = &call->callee->facts;
            if (call->callee->mark == above && !facts->recursion && !facts->reports_failure) {
                plain = function->kind == FUNCTION_CHOICE || only_destroys(program, call);
                add_function_once(&pending, call->callee);
            }
        }
    }
    free(pending.at);
    return plain;
}

void limit_shared_ownership(struct program *program)
{
    bool is_used = false;
    for (size_t i = 0; i < program->functions.count; i++) {
        struct function *function = &program->functions.at[i];
        if (starts_with(function->plain_name, "std::_Sp_counted_") &&
            ends_with(function->plain_name, "::_M_dispose")) {
            is_used = true;
            if (!recurses_only_by_destruction(program, function)) {
                return;
            }
        }
    }
    uint32_t chain = is_used ? longest_chain(program) : UNLIMITED;
    if (chain != UNLIMITED) {
        limit_nesting(program, "std::shared_ptr", chain);
    }
}
