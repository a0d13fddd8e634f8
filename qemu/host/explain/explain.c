#include "qemu/host/explain/explain.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "host/demangle.h"
#include "keel/panic.h"
#include "qemu/host/explain/cause.h"
#include "qemu/host/explain/place.h"
#include "qemu/host/explain/unwind.h"

enum { MOST_LINES = 16, ALL_REGISTERS = 0xffff };

struct line {
    struct place place;
    size_t repeats;
};

typedef LIST(struct line) lines;

void explain(struct scene scene, const char *cause)
{
    fprintf(stderr, "keel-run: %s%s\n", scene.test ? text("test %s: ", scene.test) : "", cause);
}

static lines lines_of(const struct image *image, backtrace trace)
{
    lines all = {0};
    for (size_t i = 0, repeats; i < trace.count && all.count <= MOST_LINES; i += repeats) {
        for (repeats = 1; i + repeats < trace.count && trace.at[i + repeats] == trace.at[i];) {
            repeats++;
        }
        places found = places_at(image, trace.at[i]);
        for (size_t k = 0; k < found.count; k++) {
            APPEND(all, (struct line){found.at[k], repeats});
        }
    }
    /* What called the program is start-up or the test runner, and of no interest. */
    size_t count = all.count;
    while (count && all.at[count - 1].place.is_keels) {
        count--;
    }
    all.count = count ? count : all.count;
    return all;
}

static const char *from_here(const char *path)
{
    const char *here = text("%s/", get_current_dir_name() ?: ".");
    return starts_with(path, here) ? path + strlen(here) : path;
}

static void print_backtrace(const struct image *image, backtrace trace)
{
    lines all = lines_of(image, trace);
    strings names = {0};
    for (size_t i = 0; i < all.count && i < MOST_LINES; i++) {
        APPEND(names, all.at[i].place.function);
    }
    names = demangle(names);
    for (size_t i = 0; i < all.count && i < MOST_LINES; i++) {
        const struct line *line = &all.at[i];
        fprintf(stderr, "  %s %s at %s%s\n", i ? "from" : "in", names.at[i],
                line->place.file ? text("%s:%d", from_here(line->place.file), line->place.line)
                                 : text("0x%08x", line->place.address & ~1U),
                line->repeats > 1 ? text(" (at least %zu times)", line->repeats) : "");
    }
    if (all.count > names.count) {
        fputs("  ...\n", stderr);
    }
}

static backtrace backtrace_of(struct scene scene, const struct keel_crash *crash)
{
    if (cause_is_exception(crash)) {
        struct registers registers = {{[SP] = crash->sp, crash->lr, crash->pc}, crash->psr};
        return unwind(scene.image, scene.stub, registers, 1U << SP | 1U << LR);
    }
    /* An overflow loses sp, and the panic has since used the lowest part of the stack. */
    const struct symbol *intact = image_symbol(scene.image, "__keel_panic_sp");
    bool lost = intact && crash->code == KEEL_PANIC_STACK_OVERFLOW && crash->sp < intact->value;
    return unwind_from_call(scene.image, scene.stub, crash->pc, lost ? intact->value : crash->sp);
}

void explain_panic(struct scene scene, const struct report *report)
{
    const struct keel_crash *crash = &report->crash;
    explain(scene, text("panic: %s", cause_of(scene.image, report)));
    if (crash->pc || cause_is_exception(crash)) {
        print_backtrace(scene.image, backtrace_of(scene, crash));
    }
    if (crash->code == KEEL_PANIC_STACK_OVERFLOW && crash->exception && !crash->psr) {
        fputs("  the core could not save pc: the place above, from the stack, may be an earlier "
              "call's\n",
              stderr);
    }
    for (const char **line = cause_details(scene.image, crash).at; line && *line; line++) {
        fprintf(stderr, "  %s\n", *line);
    }
}

void explain_lockup(struct scene scene, const struct registers *registers)
{
    explain(scene, "lockup: the core met a fault that it could not take");
    print_backtrace(scene.image, unwind(scene.image, NULL, *registers, ALL_REGISTERS));
}

void explain_interruption(struct scene scene, const char *cause)
{
    struct registers registers;
    explain(scene, cause);
    if (scene.stub && stub_registers(scene.stub, &registers)) {
        print_backtrace(scene.image, unwind(scene.image, scene.stub, registers, ALL_REGISTERS));
    }
}
