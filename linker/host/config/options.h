/* keel-config's command line. The front gets the same words, packed into one linker flag. */
#pragma once

#include "linker/host/devices/device.h"

/* The main stack, then ARM7's others. */
enum stack { STACK_MAIN, STACK_IRQ, STACK_FIQ, STACK_SVC, STACK_ABT, STACK_UND, STACK_COUNT };
extern const char *const stack_names[STACK_COUNT];

enum output {
    PRINT_CFLAGS = 1 << 0,
    PRINT_CXXFLAGS = 1 << 1,
    PRINT_LIBS = 1 << 2,
    PRINT_SCRIPT = 1 << 3,
    PRINT_DESCRIPTION = 1 << 4,
    PRINT_LIST = 1 << 5,
    PRINT_PKG_CONFIG = 1 << 6,
    PRINT_MAKEFILE = 1 << 7,
    PRINT_TOOLCHAIN = 1 << 8,
    EXPORT = 1 << 9,
};

enum setting { BY_DEFAULT, ON, OFF };

struct options {
    const char *root; /* the installed tree */
    unsigned output;
    const char *export_folder;
    struct device_request request;
    const struct device *device;

    uint32_t stack[STACK_COUNT];
    bool stack_is_given[STACK_COUNT];
    const char *float_abi;
    const char *script;
    bool small, no_startup, no_destructors, no_guard, semihosting;
    bool integer_printf, bump_heap, halt_on_panic;
    bool clang, unprivileged, no_divide_trap, keel_faults, sanitize;
    const char *console; /* "rtt", "itm" or NULL */
    enum setting null_guard;
    bool heap_only;
    bool check;
    const char *check_facts;
    bool module;
    uint32_t module_heap;

    strings for_link; /* the words that bear on the link, with paths made absolute */
};

extern const char options_usage[];

/* Reads the words, finds the device and fills in the defaults. Dies with the cause on a bad one.
 * `device` is NULL only with --list, --makefile and --cmake-toolchain. */
struct options *options_read(const char *command, const char *root, strings words);

#define LINK_FLAG "--keel="

/* Joins for_link so that no shell, make or compiler driver splits it, and takes it apart again. */
char *options_pack(const struct options *options);
strings options_unpack(const char *packed);
