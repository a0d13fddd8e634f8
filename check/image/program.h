/* The image as functions, instructions and named data, and what each stage learns about them. */
#pragma once

#include "check/code/values.h"
#include "host/decoder/instruction.h"
#include "host/image.h"

/* A word of a function's frame, by its distance from SP on entry. */
struct frame_word {
    uint32_t offset;
    struct value value;
};

struct call {
    struct function *caller;
    struct function *callee; /* NULL for an indirect call, until its targets are found */
    uint32_t at, depth;      /* the instruction, and the caller's bytes of stack there */
    struct value target, arguments[ARGUMENT_REGISTERS];
    LIST(struct frame_word) frame; /* as far as it is known, if an argument points into it */
    const char *class_name;        /* through which a virtual call is made */
    uint8_t target_register;
    bool indirect;
    bool irregular; /* neither a call nor a tail call, so types say nothing of its target */
    bool withdrawn; /* an earlier guess about an instruction that proved to be no call */
    bool guessed;   /* its type is not known */
};
typedef LIST(struct call *) calls;
typedef LIST(struct function *) functions;

enum function_kind {
    FUNCTION_CODE,
    FUNCTION_CHOICE,        /* stands for the possible targets of indirect calls */
    FUNCTION_AT_ADDRESS,    /* the rest of a function, once it has set SP to `stack` */
    FUNCTION_IN_MODE,       /* the same, once it has entered the ARM7 mode `stack` */
    FUNCTION_UNKNOWN_STACK, /* the same, once it has set SP to something unknown */
};

/* What denies a function a bound. */
enum obstacle {
    OBSTACLE_ALLOCA,
    OBSTACLE_TARGET,
    OBSTACLE_UNDECODED,
    OBSTACLE_UNBALANCED,
    OBSTACLE_STACK_SWITCH,
    OBSTACLES
};

struct function {
    uint32_t address, end;
    const char *symbol;
    const char *name, *plain_name; /* demangled, and as a fact names it */
    enum function_kind kind;
    uint32_t stack;
    bool sized; /* its symbol gives its end */

    /* outline.c */
    enum { NOT_OUTLINED, BEING_OUTLINED, OUTLINED } outline;
    bool returns;
    uint16_t clobbers;

    /* walk.c */
    uint32_t frame;
    bool has_dead_code; /* the link may have decided one of its conditions */
    calls calls, callers;
    functions sequels; /* its parts that run on other stacks */
    struct value parameters[ARGUMENT_REGISTERS];
    values results;
    struct {
        bool present;
        uint32_t at;
    } obstacles[OBSTACLES];

    /* escape.c */
    bool relocated; /* a relocation, or an ADR, forms its address */
    bool taken;     /* plain pointers may hold its address */
    bool is_virtual;
    bool entered; /* by the hardware, or through a start-up array */

    /* tasks/ */
    bool is_task; /* a call that creates a task is given it */

    /* calls/ */
    values places; /* loads that would read its address back from where it is stored */
    bool is_kept;  /* one of those is a function pointer */
    bool is_guess; /* a choice of functions that only an unseen cast would lead to */
    bool has_indirect_caller;
    functions reached_from; /* its callers through indirect calls */
    uint32_t mark;          /* for whichever search is under way */

    /* facts/ and recursion/ */
    struct function_facts {
        uint32_t recursion; /* the most activations at once; 0 if not stated */
        uint32_t share;     /* those with the same number, if it is not 0, count together */
        bool enters_module; /* whose own needs no fact gives */
        bool reports_failure;
        bool leaves_task; /* it does so on the main stack, wherever it is called */
        LIST(uint32_t) priorities;
        struct function *targets; /* of its indirect calls */
        bool targets_are_partial;
    } facts;

    struct depth *depth; /* depth.c */
};

/* Data that a symbol names. */
struct object {
    uint32_t address, size;
    const char *symbol, *name;
    enum { OBJECT_PLAIN, OBJECT_VTABLE, OBJECT_START_ARRAY } kind;
    bool in_set;   /* a loop from a linker script's label may run through it and its neighbours */
    bool escapes;  /* it may be written through a pointer */
    values stored; /* what is written to it by name, if it is a single word */
};

/* A word of data whose value lies in the image. */
struct pointer {
    uint32_t address, value;
    bool literal; /* only loaded into a register, from where the walk has followed it */
};

/* A value leaves the registers. `place` is the load that would read it back, or else, if it goes to
 * an unknown callee or caller, no load. */
struct handover {
    struct value value, place;
};

struct extent {
    uint32_t address;
    const struct section *section;
    bool is_ram;
};

struct program {
    struct image *image;
    uint32_t entry;
    const char **names, **plain_names; /* of image->symbols */
    bool has_relocations;
    bool builds_addresses; /* -mpure-code on ARMv6-M has no literals */
    uint32_t heap, heap_size;
    LIST(uint32_t) start_array_edges;

    /* Each of these is in order of address, which is its first member. */
    LIST(struct extent) extents; /* of the sections that take up memory */
    LIST(struct instruction) code;
    LIST(struct function) functions;
    LIST(struct object) objects;
    LIST(struct pointer) pointers;
    LIST(uint32_t) labels; /* the values of the pointers that lead inside a function */

    struct {
        enum { VECTORS_NONE, VECTORS_CORTEX_M, VECTORS_ARM7 } kind;
        uint32_t address, count;
    } vectors;

    functions parts;                 /* every function, and each of its sequels */
    values escaping;                 /* from walk.c, for escape.c */
    LIST(struct handover) handovers; /* from execute.c and escape.c */
    values pieces;                   /* what is stored as a byte or a halfword */
    LIST(uint32_t) vtable_points;    /* the values that an object's vptr can have */
    struct debug *debug;
};

/* Dies if the image has been stripped of what the analysis needs. */
struct program *program_load(const char *path);
void find_pointers(struct program *program);

/* Where the core goes for a slot of the vector table. */
enum { NMI_VECTOR = 2, HARD_FAULT_VECTOR, ARM7_VECTORS = 8 };
uint32_t vector_target(const struct program *program, uint32_t slot);
struct function *reset_function(const struct program *program);

/* Whether any instruction that can be reached is for the FPU or the vector unit. */
bool uses_fpu(const struct program *program);

/* The number of items, sorted by a leading uint32_t, whose key is at most `address`. */
size_t count_up_to(const void *items, size_t count, size_t size, uint32_t address);
#define COUNT_UP_TO(list, address) count_up_to((list).at, (list).count, sizeof *(list).at, address)
void sort_by_address(void *items, size_t count, size_t size);
#define SORT_BY_ADDRESS(list) sort_by_address((list).at, (list).count, sizeof *(list).at)

/* These return NULL if there is no such thing. Those for code ignore the Thumb bit. */
struct instruction *instruction_at(const struct program *program, uint32_t address);
struct instruction *instruction_after(const struct program *program,
                                      const struct instruction *instruction);
struct function *function_at(const struct program *program, uint32_t address);
struct function *function_around(const struct program *program, uint32_t address);
struct object *object_around(const struct program *program, uint32_t address);
struct pointer *pointer_at(const struct program *program, uint32_t address);
const struct section *section_around(const struct program *program, uint32_t address);

/* The function that a pointer with this value calls: its Thumb bit must be right. */
struct function *function_pointed_at(const struct program *program, uint32_t pointer);

/* Reads 1, 2 or 4 bytes as they are at start-up. */
bool read_memory(const struct program *program, uint32_t address, unsigned width, uint32_t *value);
bool is_read_only(const struct program *program, uint32_t address);

static inline bool function_holds(const struct function *function, uint32_t address)
{
    return address - function->address < function->end - function->address;
}

static inline bool has_unknown_callers(const struct function *function)
{
    return function->taken || function->is_virtual || function->entered;
}

/* One known place enters it, so it is no candidate for other indirect calls. */
static inline void set_apart(struct function *function)
{
    function->entered = true;
    function->taken = false;
}

/* Through a plain pointer. A task that never returns is no callback, even if a table keeps it. */
static inline bool may_be_called(const struct function *function)
{
    return function->taken || (function->is_task && function->is_kept && function->returns);
}

bool has_function(functions list, const struct function *function);
/* Ignores NULL. */
void add_function_once(functions *list, struct function *function);

/* Gives each function that can lead to this one the `mark` that it returns. */
uint32_t mark_callers(struct function *function);

struct function *new_choice(void);
/* A choice through which at most that many calls are under way at once. */
struct function *new_gate(uint32_t most);
struct call *add_call(struct function *caller, struct function *callee, uint32_t at,
                      uint32_t depth);
/* A call at depth 0 that the callee also lists. */
void link_call(struct function *caller, struct function *callee);
void add_obstacle(struct function *function, enum obstacle obstacle, uint32_t at);

/* Adds bytes that are in use at each of its calls. */
void grow_frame(struct function *function, uint32_t bytes);
