/* The rows of the cores' timing tables, one of which each instruction falls under. */
#pragma once

enum effort {
    EFFORT_PLAIN,
    EFFORT_SHIFT_BY_REGISTER,
    EFFORT_LOAD,
    EFFORT_STORE,
    EFFORT_INDEXED_STORE, /* with a register as its offset */
    EFFORT_LOAD_MANY,
    EFFORT_STORE_MANY,
    EFFORT_MULTIPLY,
    EFFORT_MULTIPLY_ADD,
    EFFORT_LONG_MULTIPLY,
    EFFORT_LONG_MULTIPLY_ADD,
    EFFORT_DIVIDE,
    EFFORT_FLOAT_DIVIDE,
    EFFORT_TABLE_BRANCH,
    EFFORT_STATUS_MOVE,
    EFFORT_BARRIER,
    EFFORT_SLEEP,
    EFFORT_SWAP,
    EFFORT_WIDE_CALL, /* Thumb's BL */
    EFFORTS
};
