/* ld defines __start_NAME and __stop_NAME only for an output section called NAME. A writable one
 * has gone into .data to be initialised, so the script has to define them there. */
#include <string.h>

#include "linker/host/front/pass.h"

static const char catch_all[] = "INPUT_SECTION_FLAGS(SHF_ALLOC & SHF_WRITE & !SHF_TLS)";

/* The sections whose bounds the program asks for. */
static strings walked_sections(const struct link *link)
{
    strings names = {0};
    for (size_t i = 0; i < link->symbols.count; i++) {
        const char *symbol = link->symbols.at[i].name;
        if ((starts_with(symbol, "__start_") || starts_with(symbol, "__stop_")) &&
            !inputs_find(link->symbols, symbol, "ABDRTVW")) {
            const char *name = strchr(symbol + strlen("__"), '_') + 1;
            if (*name && !contains(names, name)) {
                APPEND(names, name);
            }
        }
    }
    return names;
}

/* `script` with each of `names`, as far as `filter` admits its parts, between its bounds. */
static const char *gathering(const char *script, strings names, const char *filter)
{
    const char *rest = strstr(script, catch_all);
    const char *head = text("%.*s", (int)(rest - script), script);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.at[i];
        head = text("%s. = ALIGN(ALIGNOF(.data)); \"__start_%s\" = .; KEEP(%s *(\"%s\")) "
                    "\"__stop_%s\" = .; ",
                    head, name, filter, name, name);
    }
    return scratch_text("gathered.ld", text("%s%s", head, rest));
}

void gather_sections(const struct link *link, struct fixed *fixed)
{
    strings names = walked_sections(link), writable = {0};
    const char *script = names.count && fixed->script ? read_file(fixed->script, NULL) : "";
    if (!strstr(script, catch_all)) {
        return;
    }
    /* Only a link shows which are writable, since LTO objects have no sections yet. */
    struct fixed probe = *fixed;
    probe.script = gathering(script, names, catch_all);
    struct plan plan = {.objects = chosen_objects(link), .is_probe = true};
    trim(link, NULL, &plan, &plan);
    pass_run(link, &probe, &plan, (strings){0});
    const struct image *image = image_open(link->command->output);
    for (size_t i = 0; i < names.count; i++) {
        if (span(image, text("__start_%s", names.at[i]), text("__stop_%s", names.at[i]))) {
            APPEND(writable, names.at[i]);
        }
    }
    /* A section's constant parts join its writable ones. */
    fixed->script = gathering(script, writable, "");
}
