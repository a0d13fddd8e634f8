/* claims.o cannot name the functions that reach the heap, since that would load them. ld would then
 * serve keel's own call to malloc from keel, without going back to the program's libraries. */
#include "linker/host/front/link.h"

strings overrides_prepare(const struct link *link)
{
    strings flags = {0};
    char *rest = read_file(text("%s/claims-libc.txt", link->library), NULL);
    for (const char *name; (name = split_off(&rest, "\n"));) {
        const struct input_symbol *own = inputs_find(link->symbols, name, "TW");
        if (own && own->member) {
            APPEND(flags, text("--undefined=%s", name));
        }
    }
    return flags;
}
