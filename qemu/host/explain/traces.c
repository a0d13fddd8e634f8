#include "qemu/host/explain/traces.h"

#include <stdlib.h>
#include <string.h>

#include "qemu/device/protocol.h"

/* The first word is the call itself, and where its caller's frame starts. Only the distances from
 * there matter, so the stack is taken to lie at the main one's bottom. */
static backtrace trace_in(const struct image *image, const char *digits)
{
    const struct symbol *bottom = image_symbol(image, "__stack_bottom");
    struct keel_crash crash = {0};
    char *end = (char *)digits;
    for (size_t i = 0; i < COUNT(crash.calls); i++) {
        crash.calls[i] = (uint32_t)strtoul(end, &end, 16);
    }
    uint32_t place = crash.calls[0] >> CALL_OFFSET_BITS << 2;
    crash.sp = bottom ? bottom->value + (place - bottom->value) % CALL_SPAN : 0;
    struct stack_view stack = stack_view(image, NULL, &crash);
    if (!stack.words.count) {
        return (backtrace){0};
    }
    uint32_t return_address = stack.words.at[0].value;
    stack.words.at++;
    stack.words.count--;
    return unwind_after_call(image, &stack, return_address, crash.sp);
}

struct telling take_calls_from(const struct image *image, const char *words)
{
    struct telling telling = {0};
    char *rest = text("%s", words);
    telling.words = rest;
    for (char *opening; rest && (opening = strstr(rest, " " TRACE_OPENS));) {
        *opening = '\0';
        char *label = strrchr(rest, ';'), *digits = opening + strlen(" " TRACE_OPENS);
        if (label) {
            *label = '\0';
            APPEND(telling.calls,
                   (struct told_call){label + 1 + (label[1] == ' '), trace_in(image, digits)});
        }
        rest = strstr(digits, TRACE_CLOSES);
    }
    return telling;
}
