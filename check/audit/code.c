/* Code that cannot run where the image has it. */
#include <stdlib.h>
#include <string.h>

#include "check/audit/audit.h"
#include "check/image/names.h"
#include "check/types/debug.h"

static void check_semihosting(struct audit *audit)
{
    struct program *program = audit->program;
    const char *kind = image_fact(program->image, "kind");
    for (size_t i = 0; kind && strcmp(kind, "part") == 0 && i < program->code.count; i++) {
        uint32_t address = program->code.at[i].address;
        if (program->code.at[i].semihosts) {
            report(audit, "semihosting",
                   (struct finding){
                       "semihosting",
                       text("%s makes a semihosting call, which stops a part that has no "
                            "debugger attached",
                            code_place(program, address)),
                       "link without --semihosting and rdimon, and define keel_console_write"});
            return;
        }
    }
}

static bool is_in_armv6m(const struct instruction *at)
{
    if (at->size == 2) {
        return at->operation == OP_BRANCH ||
               (at->condition == ALWAYS && at->operation != OP_BRANCH_MAYBE);
    }
    return at->effort == EFFORT_WIDE_CALL || at->effort == EFFORT_STATUS_MOVE ||
           at->effort == EFFORT_BARRIER || at->operation == OP_TRAP;
}

/* It errs towards yes. */
static bool core_has(const char *core, bool has_fpu, const struct instruction *at)
{
    if (at->uses_fpu && !has_fpu) {
        return false;
    }
    if (starts_with(core, "arm7")) {
        bool calls_register = at->operation == OP_CALL && !is_direct(at);
        return !calls_register && (!at->thumb || at->effort == EFFORT_WIDE_CALL ||
                                   (at->size == 2 && is_in_armv6m(at)));
    }
    if (starts_with(core, "cortex-m0")) {
        return at->thumb && is_in_armv6m(at);
    }
    if (strcmp(core, "cortex-m23") == 0) {
        bool is_wide_list = at->size == 4 && at->count > 1;
        return at->thumb && !is_wide_list &&
               (at->condition == ALWAYS || at->operation == OP_BRANCH);
    }
    return at->thumb && !(at->uses_dsp && strcmp(core, "cortex-m3") == 0);
}

/* lld keeps the attributes of only the first object, so the instructions are asked as well. keel's
 * own code finds out at run time what the core has. */
static void check_core(struct audit *audit)
{
    struct program *program = audit->program;
    const char *core = image_fact(program->image, "core"), *fpu = image_fact(program->image, "fpu");
    bool has_fpu = !fpu || strcmp(fpu, "no") != 0;
    link_faults faults = {0};
    for (size_t i = 0; core && i < program->code.count && !faults.count; i++) {
        const struct instruction *at = &program->code.at[i];
        if (at->reached && !core_has(core, has_fpu, at) && !is_keels_code(program, at->address)) {
            APPEND(faults, wrong_core_fault(code_place(program, at->address), audit->target, core));
        }
    }
    if (core && !faults.count) {
        find_wrong_core(program->image, audit->target, core, has_fpu, &faults);
    }
    report_faults(audit, faults);
}

void check_instructions(struct audit *audit)
{
    check_semihosting(audit);
    check_core(audit);
}

static bool only_passes_on(const struct function *function)
{
    return function->kind == FUNCTION_CHOICE || is_veneer(function);
}

/* A panic does not count, since the program has failed by then. */
static const struct function *callee_in_flash(struct program *program, const struct call *call,
                                              uint32_t mark)
{
    struct function *callee = call->callee;
    if (callee->mark == mark || callee->facts.reports_failure) {
        return NULL;
    }
    callee->mark = mark;
    if (!only_passes_on(callee)) {
        bool panics = !callee->returns && is_keels_code(program, callee->address);
        return is_read_only(program, callee->address) && !panics ? callee : NULL;
    }
    const struct function *found = NULL;
    for (size_t i = 0; i < callee->calls.count && !found; i++) {
        found = callee_in_flash(program, callee->calls.at[i], mark);
    }
    return found;
}

static void report_flash_call(struct audit *audit, const struct call *call,
                              const struct function *callee)
{
    uint32_t origin, size;
    const struct function *function = call->caller;
    /* Code is put in a further bank, such as ITCM, for its speed. */
    bool is_for_speed = image_pair(audit->program->image, "ram", &origin, &size) &&
                        function->address - origin >= size;
    link_faults faults = {0};
    APPEND(
        faults,
        (struct link_fault){
            "flash-call", function->plain_name,
            text("%s runs from RAM but %s %s, which is in flash",
                 code_place(audit->program, call->at), call->indirect ? "may call" : "calls",
                 callee->name),
            "flash cannot be read while it is being written: put the callee in .ramfunc too, or do "
            "without it; the compiler itself calls memcpy, memset and helpers for arithmetic",
            is_for_speed});
    report_faults(audit, faults);
}

void check_ram_functions(struct audit *audit)
{
    struct program *program = audit->program;
    for (size_t i = 0; i < program->functions.count; i++) {
        const struct function *function = &program->functions.at[i];
        const struct function *callee = NULL;
        uint32_t mark = new_visit();
        bool runs_from_ram = !is_read_only(program, function->address) && !only_passes_on(function);
        for (size_t k = 0; runs_from_ram && k < function->calls.count && !callee; k++) {
            callee = callee_in_flash(program, function->calls.at[k], mark);
            if (callee) {
                report_flash_call(audit, function->calls.at[k], callee);
            }
        }
    }
}
