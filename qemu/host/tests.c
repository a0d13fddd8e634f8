#include "qemu/host/tests.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "qemu/device/protocol.h"

struct tests tests_of(const struct image *image)
{
    const struct section *section = image_section(image, RESTART_SECTION);
    return (struct tests){.restart = section && section->size == 4 ? section->bytes : NULL,
                          .are_present = image_section(image, PRESENT_SECTION),
                          .may_be_heard = section || image_section(image, CHECKS_SECTION)};
}

bool tests_were_skipped(const struct tests *tests, strings arguments)
{
    return tests->are_present && !tests->number && !contains(arguments, LIST_OPTION);
}

static bool follow_start(struct tests *tests, const char *line)
{
    char *name;
    uint32_t number = (uint32_t)strtoul(line, &name, 10);
    if (!isdigit((uint8_t)line[0]) || *name != ' ') {
        return false;
    }
    if (tests->name) {
        tests->was_reset = true;
    } else {
        tests->number = number;
        tests->name = text("%s", name + 1);
        tests->passed = false;
    }
    return true;
}

bool tests_follow(struct tests *tests, const char *line)
{
    bool stranded = line[0] == TEST_STRANDED;
    const char *verdict = line + stranded;
    if ((*verdict != TEST_PASSED && *verdict != TEST_FAILED) || verdict[1]) {
        return follow_start(tests, line);
    }
    tests->passed = *verdict == TEST_PASSED;
    tests->any_failed |= !tests->passed;
    tests->stranded = stranded && tests->name;
    tests->name = stranded ? tests->name : NULL;
    return true;
}

const char *tests_abandon(struct tests *tests)
{
    const char *result =
        text("%sok %u - %s\n", tests->passed ? "" : "not ", tests->number, tests->name);
    uint32_t next = tests->number + 1;
    memcpy(tests->restart, &next, sizeof next);
    tests->any_failed |= !tests->passed;
    tests->name = NULL;
    tests->stranded = tests->was_reset = false;
    return result;
}
