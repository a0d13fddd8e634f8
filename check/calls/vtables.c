/* Matches vtable symbols to the DWARF's classes by name. Where either is in doubt, a vtable serves
 * more classes, never fewer. */
#include "check/calls/vtables.h"

#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

#include "check/types/layout.h"

/* One part of a vtable: what a vptr points at. */
struct point {
    uint32_t address, end;
};

struct relation {
    uint32_t key;
    struct point point;
};
typedef LIST(struct relation) relations;

struct named_class {
    uint32_t key;
    Dwarf_Die die;
};
typedef LIST(struct named_class) named_classes;

static struct {
    bool built;
    named_classes by_identity, by_short_name;
    relations all, unknown;
    /* By the identity of each class that the point's subobject is, and of the complete class. */
    relations serving, own;
    relations related; /* by the identity of each class that the complete object is */
} hierarchy;

struct ancestor {
    uint32_t identity, offset;
};
struct ancestry {
    LIST(struct ancestor) members;
    bool has_virtual_base, incomplete;
};

static void add_ancestors(struct program *program, Dwarf_Die class, uint32_t offset,
                          struct ancestry *ancestry)
{
    enum { MOST_ANCESTORS = 256 };
    APPEND(ancestry->members, (struct ancestor){class_identity(program, &class), offset});
    if (ancestry->members.count > MOST_ANCESTORS || !complete_class(program, &class)) {
        ancestry->incomplete = true;
        return;
    }
    FOR_EACH_CHILD(child, &class)
    {
        Dwarf_Die base;
        uint32_t start = 0;
        if (dwarf_tag(child) == DW_TAG_inheritance && type_of(child, &base)) {
            ancestry->has_virtual_base |= !offset_of_member(child, &start);
            add_ancestors(program, base, offset + start, ancestry);
        }
    }
}

/* Without scopes and template arguments, which the demangler and the compiler may spell apart. */
static uint32_t short_name(const char *name)
{
    uint32_t hash = 0;
    for (int nesting = 0; *name; name++) {
        nesting += strchr("<([", *name) != NULL;
        if (nesting == 0 && *name != ' ') {
            hash = *name == ':' ? 0 : hash * 31 + (uint8_t)*name;
        }
        nesting -= strchr(">)]", *name) != NULL;
    }
    return hash;
}

static void relate(struct program *program, Dwarf_Die *class, struct point point, bool any_offset)
{
    struct ancestry ancestry = {0};
    uint32_t offset_to_top = 0;
    add_ancestors(program, *class, 0, &ancestry);
    read_memory(program, point.address - 8, 4, &offset_to_top);
    for (size_t i = 0; i < ancestry.members.count; i++) {
        APPEND(hierarchy.related, (struct relation){ancestry.members.at[i].identity, point});
        if (any_offset || ancestry.has_virtual_base ||
            ancestry.members.at[i].offset == -offset_to_top) {
            APPEND(hierarchy.serving, (struct relation){ancestry.members.at[i].identity, point});
        }
    }
    if (offset_to_top == 0 || ancestry.has_virtual_base) {
        APPEND(hierarchy.own, (struct relation){ancestry.members.at[0].identity, point});
    }
    if (ancestry.incomplete) {
        APPEND(hierarchy.unknown, (struct relation){0, point});
    }
    free(ancestry.members.at);
}

static bool relate_each(struct program *program, named_classes classes, uint32_t key,
                        struct point point, bool any_offset)
{
    size_t last = COUNT_UP_TO(classes, key), first = last;
    for (; first > 0 && classes.at[first - 1].key == key; first--) {
        relate(program, &classes.at[first - 1].die, point, any_offset);
    }
    return first < last;
}

static void add_point(struct program *program, const struct object *vtable, struct point point)
{
    static const char prefix[] = "vtable for ";
    const char *name = vtable->name ? strstr(vtable->name, prefix) : NULL;
    name = name ? name + strlen(prefix) : "";
    /* "A-in-B" is the vtable of B's base A while that is being built. */
    const char *within = strstr(name, "-in-");
    name = within ? text("%.*s", (int)(within - name), name) : name;
    APPEND(hierarchy.all, (struct relation){0, point});
    if (!relate_each(program, hierarchy.by_identity, identity_of_name(name), point, within) &&
        !relate_each(program, hierarchy.by_short_name, short_name(name), point, within)) {
        APPEND(hierarchy.unknown, (struct relation){0, point});
    }
}

/* Before an address point stand the offset to the top and the type_info, and neither is code. */
static bool is_address_point(const struct program *program, uint32_t address)
{
    uint32_t offset_to_top, type_info;
    return read_memory(program, address - 8, 4, &offset_to_top) && offset_to_top % 4 == 0 &&
           read_memory(program, address - 4, 4, &type_info) &&
           (type_info == 0 || !function_pointed_at(program, type_info));
}

static void find_points(struct program *program)
{
    /* The usual point counts even if no use of it was seen. */
    for (size_t i = 0; i < program->objects.count; i++) {
        const struct object *object = &program->objects.at[i];
        uint32_t first;
        if (object->kind == OBJECT_VTABLE && object->size > 8 && !object->escapes &&
            read_memory(program, object->address, 4, &first) && first == 0) {
            APPEND(program->vtable_points, object->address + 8);
        }
    }
    SORT_BY_ADDRESS(program->vtable_points);
    size_t count = 0;
    for (size_t i = 0; i < program->vtable_points.count; i++) {
        uint32_t address = program->vtable_points.at[i];
        if ((count == 0 || program->vtable_points.at[count - 1] != address) &&
            is_address_point(program, address)) {
            program->vtable_points.at[count++] = address;
        }
    }
    program->vtable_points.count = count;
}

static void build_index(struct program *program)
{
    dies classes = all_classes(program);
    for (size_t i = 0; i < classes.count; i++) {
        Dwarf_Die *class = &classes.at[i];
        if (is_polymorphic(class) && dwarf_diename(class)) {
            APPEND(hierarchy.by_identity,
                   (struct named_class){class_identity(program, class), *class});
            APPEND(hierarchy.by_short_name,
                   (struct named_class){short_name(dwarf_diename(class)), *class});
        }
    }
    free(classes.at);
    SORT_BY_ADDRESS(hierarchy.by_identity);
    SORT_BY_ADDRESS(hierarchy.by_short_name);
    find_points(program);
    for (size_t i = 0; i < program->vtable_points.count; i++) {
        uint32_t address = program->vtable_points.at[i];
        const struct object *vtable = object_around(program, address);
        add_point(program, vtable, (struct point){address, vtable->address + vtable->size});
    }
    SORT_BY_ADDRESS(hierarchy.serving);
    SORT_BY_ADDRESS(hierarchy.own);
    SORT_BY_ADDRESS(hierarchy.related);
    hierarchy.built = true;
}

/* A part ends where the negative offset of the next one stands. */
static void add_slot(const struct program *program, struct point point, int32_t offset,
                     functions *found)
{
    uint32_t word;
    for (uint32_t at = point.address; at < point.end && read_memory(program, at, 4, &word);
         at += 4) {
        struct function *function = word ? function_pointed_at(program, word) : NULL;
        if (word && !function) {
            return;
        }
        if (function && (offset == ANY_SLOT || at - point.address == (uint32_t)offset)) {
            APPEND(*found, function);
        }
    }
}

static void add_slots(const struct program *program, relations list, uint32_t key, int32_t offset,
                      functions *found)
{
    for (size_t i = COUNT_UP_TO(list, key); i-- > 0 && list.at[i].key == key;) {
        add_slot(program, list.at[i].point, offset, found);
    }
}

void functions_in_slot(struct program *program, Dwarf_Die *class, int32_t offset, functions *found)
{
    if (!hierarchy.built) {
        build_index(program);
    }
    add_slots(program, class ? hierarchy.unknown : hierarchy.all, 0, offset, found);
    if (!class) {
        return;
    }
    add_slots(program, offset == ANY_SLOT ? hierarchy.related : hierarchy.serving,
              class_identity(program, class), offset, found);

    /* While a base is being built or destroyed, the object has the base's vtable. */
    struct ancestry ancestry = {0};
    add_ancestors(program, *class, 0, &ancestry);
    for (size_t i = 1; i < ancestry.members.count; i++) {
        if (ancestry.members.at[i].offset == 0) {
            add_slots(program, hierarchy.own, ancestry.members.at[i].identity, offset, found);
        }
    }
    free(ancestry.members.at);
}
