/* claims.o cannot name the functions that reach the heap, since that would load them. ld would then
 * serve keel's own call to malloc from keel, without going back to the program's libraries. */
#include "linker/host/front/link.h"

/* Such an operator new would hand out the RAM of the destructors' records. A program's own malloc
 * supplies them anyway, but an operator new may exist only to refuse. */
static bool new_takes_ram(const struct link *link)
{
    return inputs_find(link->symbols, "_Znwj", "TW") &&
           !inputs_find(link->symbols, "malloc", "TWU") &&
           (inputs_find(link->symbols, "_end", "U") || inputs_find(link->symbols, "end", "U"));
}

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
    if (new_takes_ram(link)) {
        APPEND(flags, "--defsym=__keel_take_forever=_Znwj");
    }
    /* A program that points VTOR at libopencm3's table means the one that is in use. */
    const struct input_symbol *table = inputs_find(link->symbols, "vector_table", "DR");
    if (table && table->member && inputs_find(link->symbols, "blocking_handler", "T") &&
        !link->options->no_startup) {
        APPEND(flags, "--defsym=vector_table=__keel_vectors");
    }
    return flags;
}
