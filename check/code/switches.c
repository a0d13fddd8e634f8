#include "check/code/switches.h"

#include <stdlib.h>
#include <string.h>

#include "check/code/machine.h"

/* Each target is base + factor * entry. */
struct table {
    uint32_t address, base, factor;
    unsigned width;
    bool is_signed;
    uint32_t count; /* of its entries; 0 if that is not known */
};

static bool is_within(const struct program *program, const struct function *function,
                      uint32_t address)
{
    return function && function_holds(function, address & ~1U) && instruction_at(program, address);
}

static bool read_table(const struct program *program, const struct instruction *jump,
                       struct table table, addresses *targets)
{
    const struct function *function = function_around(program, jump->address);
    size_t before = targets->count;
    uint32_t entry, sign = 1U << (8 * table.width - 1);
    for (uint32_t at = table.address;
         (!table.count || at - table.address < table.count * table.width) &&
         (at & 1 || !instruction_at(program, at)) && read_memory(program, at, table.width, &entry);
         at += table.width) {
        uint32_t target =
            table.base + table.factor * (table.is_signed ? (entry ^ sign) - sign : entry);
        if (!is_within(program, function, target) ||
            (table.width == 4 && (target & ~1U) == function->address)) {
            /* An entry for a case that cannot happen may lead anywhere near. */
            if (function &&
                (target & ~1U) - function->address - 1 < function->end - function->address) {
                continue;
            }
            break;
        }
        APPEND(*targets, target & ~1U);
    }
    return targets->count > before;
}

bool inline_table_targets(const struct program *program, const struct instruction *jump,
                          addresses *targets)
{
    uint32_t next = jump->address + jump->size;
    struct table table = {next, next, 2, jump->bytes, false, 0};
    if (jump->operation == OP_TABLE_BRANCH) {
        return jump->first == PC && read_table(program, jump, table, targets);
    }
    static const char helper[] = "__gnu_thumb1_case_";
    const struct function *callee = function_at(program, jump->immediate);
    const char *kind = callee ? strstr(callee->symbol, helper) : NULL;
    if (!kind) {
        return false;
    }
    kind += strlen(helper);
    table.is_signed = *kind == 's';
    table.width = strstr(kind, "qi") ? 1 : strstr(kind, "hi") ? 2 : 4;
    if (table.width == 4) {
        table.address = table.base = (next + 2) & ~3U;
        table.factor = 1;
    }
    return read_table(program, jump, table, targets);
}

/* A jump into a row of branches, or into an unrolled loop. */
static bool code_targets(const struct program *program, const struct instruction *jump,
                         uint32_t start, addresses *targets)
{
    const struct function *function = function_around(program, jump->address);
    if (!is_within(program, function, start)) {
        return false;
    }
    const struct instruction *at = instruction_at(program, start);
    bool branches = at->operation == OP_BRANCH && at->condition == ALWAYS;
    while (at && function_holds(function, at->address)) {
        APPEND(*targets, at->address);
        bool jumps = is_jump(at) && at->condition == ALWAYS;
        at = jumps == branches ? instruction_after(program, at) : NULL;
    }
    return true;
}

static bool loaded_targets(const struct program *program, const struct instruction *jump,
                           struct value address, struct table table, addresses *targets)
{
    origins places = {0};
    bool found = find_origins(address, NULL, NULL, &places) && places.count;
    for (size_t i = 0; found && i < places.count; i++) {
        /* An index of bytes is not scaled, so the table's address is all that shows. */
        table.address = places.at[i].value.offset;
        found = (is_constant(places.at[i].value) || table.width == 1) &&
                read_table(program, jump, table, targets);
    }
    free(places.at);
    return found;
}

/* Whatever follows a table of small offsets would pass for more of them, so the range check before
 * the load is read. Returns 0 if there is none. */
static uint32_t checked_count(const struct program *program, const struct instruction *load)
{
    enum { REACH = 8 };
    uint8_t index = load->second;
    bool is_checked = false;
    for (const struct instruction *at = load;
         at > program->code.at && load - at < REACH && !at->joins;) {
        at--;
        is_checked |= at->condition == HI && is_jump(at);
        if (at->sets_flags || (at->writes & bit(index))) {
            /* A table of halfwords has its index doubled first. */
            bool doubles = at->operation == OP_ADD && at->first == at->second && !at->sets_flags;
            if (!doubles) {
                bool limits =
                    at->operation == OP_COMPARE && at->first == index && at->second == NO_REGISTER;
                return is_checked && limits ? at->immediate + 1 : 0;
            }
            index = at->first;
        }
    }
    return 0;
}

bool table_targets(const struct program *program, const struct instruction *jump,
                   struct value target, addresses *targets)
{
    struct table table = {.base = target.offset, .factor = 1};
    const struct node *node = node_of(target);
    if (node->kind == NODE_SCALED) {
        table.factor = node->b.offset;
        node = node_of(settled(node->a));
    }
    bool is_entry = node->kind == NODE_LOAD && node->width;
    table.width = node->width;
    table.is_signed = is_entry && instruction_at(program, node->at)->extends_sign;
    table.count =
        is_entry && table.width < 4 ? checked_count(program, instruction_at(program, node->at)) : 0;
    if (is_entry && loaded_targets(program, jump, node->a, table, targets)) {
        return true;
    }
    return table.base && instruction_at(program, table.base) && (!is_entry || table.factor > 2) &&
           code_targets(program, jump, table.base, targets);
}

bool label_targets(const struct program *program, const struct instruction *jump,
                   addresses *targets)
{
    const struct function *function = function_around(program, jump->address);
    size_t before = targets->count;
    for (size_t i = function ? COUNT_UP_TO(program->labels, function->address)
                             : program->labels.count;
         i < program->labels.count && function_holds(function, program->labels.at[i]); i++) {
        APPEND(*targets, program->labels.at[i]);
    }
    return targets->count > before;
}
