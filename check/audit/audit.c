#include "check/audit/audit.h"

#include <string.h>

#include "host/kernels.h"
#include "host/section_faults.h"

void report(struct audit *audit, const char *allowed_as, struct finding finding)
{
    report_unless_allowed(audit->facts, allowed_as, finding, audit->verdict);
}

void report_faults(struct audit *audit, link_faults faults)
{
    for (const struct link_fault *fault = faults.at; fault != faults.at + faults.count; fault++) {
        struct finding finding = {fault->kind, fault->message, fault->remedy};
        if (!fault->is_doubtful) {
            report(audit, fault->subject, finding);
        } else if (!facts_find(audit->facts, FACT_ALLOW, fault->subject)) {
            APPEND(audit->verdict->notes, finding);
        }
    }
}

static void check_unwinder(struct audit *audit)
{
    if (image_symbol(audit->program->image, "__gnu_unwind_execute")) {
        report(audit, "unwinder",
               (struct finding){
                   "unwinder",
                   "the image holds the exception unwinder, which takes about 4 KiB of flash",
                   "compile every file with -fno-exceptions and without -funwind-tables; "
                   "-Wl,-y,__aeabi_unwind_cpp_pr0 lists the objects that ask for it"});
    }
}

void audit(struct program *program, strings inputs, facts all, struct verdict *verdict)
{
    const struct image *image = program->image;
    const char *startup = image_fact(image, "startup");
    struct audit audit = {program,
                          all,
                          read_inputs(inputs),
                          image_fact(image, "target"),
                          startup && strcmp(startup, "yes") == 0,
                          verdict};
    link_faults faults = {0};
    if (audit.target) {
        find_unsupported(image, audit.inputs, &faults);
    }
    if (audit.has_keels_start) {
        /* Without the inputs, it leaves the RAM from _end to check_heaps. */
        find_kernel_faults(image, (input_symbols){0}, &faults);
        find_dropped(image, audit.inputs, &faults);
        find_misplaced(image, &faults);
    }
    report_faults(&audit, faults);
    if (program->vectors.kind != VECTORS_NONE) {
        check_handlers(&audit);
    }
    check_heaps(&audit);
    check_unwinder(&audit);
    check_instructions(&audit);
    check_ram_functions(&audit);
}
