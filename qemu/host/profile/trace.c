#include "qemu/host/profile/trace.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/capture.h"
#include "host/decoder/instruction.h"
#include "qemu/host/explain/place.h"
#include "qemu/host/profile/plugin.h"

#define HEX_DIGITS "0123456789abcdef"

struct block {
    uint64_t key; /* where QEMU keeps its translation */
    uint32_t address;
    struct function *function;
    LIST(struct instruction) instructions;
};

struct trace *trace_new(const struct image *image, const char *core)
{
    struct trace *trace = allocate(1, sizeof *trace);
    trace->image = image;
    trace->calls.timing = timing_of(core);
    trace->functions = allocate(image->symbols.count + 1, sizeof *trace->functions);
    for (size_t i = 0; i < image->symbols.count; i++) {
        trace->functions[i].name = image->symbols.at[i].name;
        trace->functions[i].entry = image->symbols.at[i].value & ~1U;
    }
    trace->functions[image->symbols.count].name = "(unnamed code)";
    return trace;
}

/* The value for QEMU's -plugin, or NULL if it cannot load that. */
static const char *usable_plugin(const char *qemu)
{
    char *rest = text("%s/lib/keel/qemu-plugin.so", installed_root(1));
    const char *value = text("file=%s", strsep(&rest, ","));
    while (rest) {
        value = text("%s,,%s", value, strsep(&rest, ","));
    }
    strings argv = {0};
    EXTEND(argv, qemu, "-M", "none", "-nodefaults", "-no-user-config", "-display", "none");
    EXTEND(argv, "-plugin", text("%s,probe=on", value));
    if (capture(argv).status == 0) {
        return value;
    }
    fputs("keel-run: QEMU does not load keel's plugin, so unaligned accesses are billed as aligned "
          "ones\n",
          stderr);
    return NULL;
}

strings trace_arguments(const char *qemu, const char *core, const char *topics)
{
    const char *plugin = timing_of(core)->splits_unaligned ? usable_plugin(qemu) : NULL;
    strings argv = {0};
    EXTEND(argv, "-d", text("%s,in_asm,exec,int,nochain%s", topics, plugin ? ",plugin" : ""));
    if (plugin) {
        EXTEND(argv, "-plugin", plugin);
    }
    return argv;
}

/* "0x00000318:  4a37  ldr ...", with "f103 0c4d" for a wide instruction or "e92d4010" for ARM.
 * Only the digits are read, since QEMU splits the ARMv8-M instructions that it does not know. */
static void read_listing(struct trace *trace, const char *line)
{
    const char *digits = strchr(line, ' ');
    for (digits = digits ? digits + 1 : ""; digits[0] == ' ' && strspn(digits + 1, HEX_DIGITS);) {
        char *end;
        unsigned long bits = strtoul(digits, &end, 16);
        trace->listing_is_arm = end - digits > 5;
        for (int shift = 0; shift < (trace->listing_is_arm ? 32 : 16); shift += 8) {
            APPEND(trace->listing, (uint8_t)(bits >> shift));
        }
        digits = end;
    }
}

static void decode_listing(struct trace *trace, struct block *block)
{
    const struct symbol *symbol = function_at(trace->image, block->address);
    /* The steps of start-up run into one another, and are of interest only as a whole. */
    if (symbol && starts_with(symbol->name, "__keel_step_")) {
        symbol = image_symbol(trace->image, "Reset_Handler");
    }
    block->function = &trace->functions[symbol ? (size_t)(symbol - trace->image->symbols.at)
                                               : trace->image->symbols.count];
    block->instructions.count = 0;
    uint8_t if_then = 0;
    struct instruction next;
    for (uint32_t at = 0; decode(trace->listing.at + at, trace->listing.count - at,
                                 block->address + at, !trace->listing_is_arm, &if_then, &next);
         at += next.size) {
        APPEND(block->instructions, next);
    }
    trace->listing.count = 0;
}

/* Bills the instructions of the last block that lie before `stop`. */
static void bill_last(struct trace *trace, uint64_t stop)
{
    const struct block *block = trace->last;
    size_t count = block ? block->instructions.count : 0;
    while (count && end_of(&block->instructions.at[count - 1]) > stop) {
        count--;
    }
    if (count) {
        calls_run(&trace->calls, block->function, block->address, block->instructions.at, count);
        calls_delay(&trace->calls, trace->extra_transfers);
    }
    trace->extra_transfers = 0;
    trace->last = NULL;
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* "Trace 0: 0x7f0bf0005480 [0080044a/00000318/00000050/ff020200] main" */
static void read_execution(struct trace *trace, const char *line)
{
    const char *colon = strchr(line, ':'), *slash = strchr(line, '/');
    if (!colon || !slash) {
        return;
    }
    bill_last(trace, UINT64_MAX);
    uint64_t key = strtoull(colon + 1, NULL, 16);
    struct block **found = tfind(&key, &trace->blocks, compare_keys);
    if (!found && !trace->listing.count) {
        die("cannot profile: this QEMU was built without a disassembler");
    }
    struct block *block = found ? *found : allocate(1, sizeof *block);
    if (trace->listing.count) {
        block->key = key;
        block->address = (uint32_t)strtoul(slash + 1, NULL, 16);
        decode_listing(trace, block);
        tsearch(block, &trace->blocks, compare_keys);
    }
    trace->last = block;
}

static void read_exception(struct trace *trace, const char *line)
{
    bool leaves = strstr(line, "exception exit") || starts_with(line, "Exception return from A");
    bool enters = starts_with(line, "...tailchaining") ||
                  (starts_with(line, "Taking exception") && !leaves && !strstr(line, "Semihost"));
    if (leaves || enters) {
        bill_last(trace, UINT64_MAX);
        (leaves ? calls_leave_exception : calls_enter_exception)(&trace->calls);
    }
}

bool trace_line(struct trace *trace, const char *line)
{
    if (starts_with(line, "Trace ")) {
        read_execution(trace, line);
    } else if (starts_with(line, EXTRA_TRANSFERS)) {
        trace->extra_transfers += (unsigned)strtoul(line + strlen(EXTRA_TRANSFERS), NULL, 10);
    } else if (starts_with(line, "0x")) {
        read_listing(trace, line);
    } else if (starts_with(line, "IN:")) {
        trace->listing.count = 0;
    } else if (starts_with(line, "Stopped execution")) {
        bill_last(trace, 0);
    } else if (starts_with(line, "cpu_io_recompile: rewound")) {
        bill_last(trace, strtoull(strrchr(line, ' '), NULL, 16));
    } else {
        read_exception(trace, line);
        return false;
    }
    return true;
}

void trace_close(struct trace *trace)
{
    bill_last(trace, UINT64_MAX);
    calls_close(&trace->calls);
}
