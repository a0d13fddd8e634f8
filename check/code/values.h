/* The values in registers and stack slots, as a graph of where each came from. */
#pragma once

#include <stdint.h>

#include "host/util.h"

/* The value of a node plus a constant. */
struct value {
    uint32_t node, offset;
};
typedef LIST(struct value) values;

enum node_kind {
    /* There is one node of each of these, whose number is its kind. */
    NODE_ZERO,
    NODE_LITERAL,   /* also zero, but its constants come from the linker and may be addresses */
    NODE_CLOBBERED, /* what a call leaves in a scratch register */
    NODE_PRESERVED, /* what the caller keeps in r4-r12 */

    NODE_FRAME,    /* SP on entry to `function` */
    NODE_ENTRY,    /* the register `reg` on entry to `function` */
    NODE_RESULT,   /* of `call` */
    NODE_MERGE,    /* any of `choices` */
    NODE_LOAD,     /* `width` bytes at the address `a` */
    NODE_RELOAD,   /* `a`, back from the stack slot `b`, perhaps changed there if `doubtful` */
    NODE_SUM,      /* a + b */
    NODE_SCALED,   /* a times the constant b */
    NODE_ALIGNED,  /* the stack address `a`, rounded down to a multiple of the constant b */
    NODE_COMPUTED, /* some other arithmetic on a and b */
    NODE_UNKNOWN,
};

struct node {
    uint8_t kind, reg, width;
    uint8_t operation; /* of NODE_COMPUTED */
    bool doubtful, escapes;
    bool is_copied; /* of a load: conversions.c has seen to it */
    enum { NOT_ASKED, HOLDS_FUNCTION, HOLDS_DATA, HOLDS_UNKNOWN } holds : 8; /* of a load */
    uint16_t holders; /* of a load: the registers that held its base */
    uint32_t at;      /* the instruction that made it; for a merge, the one that it comes before */
    struct value a, b;
    struct function *function;
    union {
        struct call *call;
        values choices;
    };
    /* For whichever search is under way. */
    uint32_t visit, visit_offset;
    bool reads_no_vector; /* a load that has been found not to */
};

/* A node never moves. */
struct node *node_of(struct value value);
struct value new_value(struct node node);

/* A load from `address` that no instruction makes, for asking what is there. */
struct value word_at(struct value address);

/* Gives the same value for the same kind, register, place and operands, until forget_values. */
struct value shared_value(struct node node);
void forget_values(void);

/* A number that no node's `visit` has yet. */
uint32_t new_visit(void);

static inline struct value constant(uint32_t number)
{
    return (struct value){NODE_ZERO, number};
}

static inline struct value literal(uint32_t number)
{
    return (struct value){NODE_LITERAL, number};
}

static inline bool is_constant(struct value value)
{
    return value.node <= NODE_LITERAL;
}

static inline bool is_kind(struct value value, enum node_kind kind)
{
    return node_of(value)->kind == kind;
}

static inline bool same_value(struct value a, struct value b)
{
    return a.node == b.node && a.offset == b.offset;
}

static inline struct value plus(struct value value, uint32_t offset)
{
    return (struct value){value.node, value.offset + offset};
}

/* `value` plus some multiple of `stride`. */
struct origin {
    struct value value;
    uint32_t stride;
    bool doubtful; /* it passed through a stack slot that a pointer may have changed */
};
typedef LIST(struct origin) origins;

/* Appends what `value` is made from, looking through merges, stack slots and indexing, but not
 * through a node that `stop` accepts. Returns false if there is too much to look at. */
bool find_origins(struct value value, bool (*stop)(void *context, struct value), void *context,
                  origins *found);

uint32_t common_stride(uint32_t a, uint32_t b);
