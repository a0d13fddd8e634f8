/* Reads facts. */
#include "check/facts/facts.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "host/text_file.h"
#include "linker/host/devices/device.h"

enum { MOST_NUMBER = 1 << 30 };

static const struct {
    const char *keyword, *usage;
    bool has_number;
    size_t most_others;
} grammar[] = {
    [FACT_PRIORITY] = {"priority", "HANDLER NUMBER", true, 0},
    [FACT_RECURSION] = {"recursion", "FUNCTION DEPTH [CALLER]", true, 1},
    [FACT_CALLS] = {"calls", "FUNCTION [TARGET...]", false, SIZE_MAX},
    [FACT_ALLOCA] = {"alloca", "FUNCTION BYTES", true, 0},
    [FACT_USES] = {"uses", "FUNCTION BYTES", true, 0},
    [FACT_TASK] = {"task", "FUNCTION BYTES", true, 0},
    [FACT_STACK] = {"stack", "NAME BYTES", true, 0},
    [FACT_PANIC] = {"panic", "FUNCTION", false, 0},
    [FACT_MODULE] = {"module", "FUNCTION BYTES", true, 0},
    [FACT_ALLOW] = {"allow", "FINDING", false, 0},
    [FACT_NESTING] = {"nesting", "CLASS DEPTH", true, 0},
    [FACT_RESERVE] = {"reserve", "SYMBOL BYTES", true, 0},
};

static strings words_of(char *line)
{
    static const char blanks[] = " \t\r";
    strings words = {0};
    char *rest;
    for (char *word = strtok_r(line, blanks, &rest); word && *word != '#';
         word = strtok_r(NULL, blanks, &rest)) {
        APPEND(words, word);
    }
    return words;
}

static struct fact parse(strings words, const char *place)
{
    struct fact fact = {.subject = words.at[1]};
    while (fact.kind < COUNT(grammar) && strcasecmp(words.at[0], grammar[fact.kind].keyword) != 0) {
        fact.kind++;
    }
    if (fact.kind == COUNT(grammar)) {
        die("%s: '%.40s' is no kind of fact: they are priority, recursion, nesting, calls, alloca, "
            "uses, "
            "task, stack, allow, panic, module and reserve",
            place, words.at[0]);
    }
    size_t fixed = grammar[fact.kind].has_number ? 3 : 2;
    if (words.count < fixed || words.count - fixed > grammar[fact.kind].most_others) {
        die("%s: the form is '%s %s'", place, grammar[fact.kind].keyword, grammar[fact.kind].usage);
    }
    if (fixed == 3 && (!parse_size(words.at[2], &fact.number) || fact.number > MOST_NUMBER)) {
        die("%s: '%.40s' is not a number from 0 to %d", place, words.at[2], MOST_NUMBER);
    }
    if ((fact.kind == FACT_RECURSION || fact.kind == FACT_NESTING) && fact.number == 0) {
        die("%s: the depth counts the first call too, so it is at least 1", place);
    }
    fact.rest = (strings){words.at + fixed, words.count - fixed};
    return fact;
}

static void read_lines(char *rest, const char *source, bool is_file, facts *all)
{
    for (unsigned number = 1; rest; number++) {
        strings words = words_of(strsep(&rest, "\n"));
        if (words.count) {
            const char *place = is_file ? text("%s:%u", source, number) : source;
            APPEND(*all, parse(words, place));
            all->at[all->count - 1].place = is_file ? place : NULL;
        }
    }
}

/* Setting up a thread's streams sets up the global ones, once. The buffer that printf gives an
 * unbuffered stream needs no other. %c expands to other conversions, and they to plain ones. The
 * heap's subroutine for a program's own lock leaves any retry to its caller. */
static const char library_facts[] =
    "recursion __sinit 2\nrecursion __sbprintf 1\nrecursion __strftime 3\n"
    "recursion __keel_heap_take 1 __keel_heap_take";

facts facts_read(const struct image *image, strings paths)
{
    facts all = {0};
    read_lines(text("%s", library_facts), "", false, &all);
    const struct section *section = image_section(image, ".keel.stack");
    if (section && section->bytes) {
        read_lines(text("%.*s", (int)section->size, (const char *)section->bytes),
                   text("%s: KEEL_STACK_FACT", image->path), false, &all);
    }
    for (size_t i = 0; i < paths.count; i++) {
        read_lines(read_text(paths.at[i]), paths.at[i], true, &all);
    }
    return all;
}

const struct fact *facts_find(facts all, enum fact_kind kind, const char *subject)
{
    for (size_t i = all.count; i-- > 0;) {
        if (all.at[i].kind == kind && strcasecmp(all.at[i].subject, subject) == 0) {
            return &all.at[i];
        }
    }
    return NULL;
}

void report_unless_allowed(facts all, const char *allowed_as, struct finding finding,
                           struct verdict *verdict)
{
    if (!facts_find(all, FACT_ALLOW, allowed_as)) {
        finding.remedy =
            text("%s. If this is meant, add the fact 'allow %s'", finding.remedy, allowed_as);
        APPEND(verdict->findings, finding);
    }
}
