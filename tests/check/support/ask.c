/* usage: ask IMAGE   Prints what the decoder says of each symbol that is named for the answer. */
// lint: host
#include <stdio.h>

#include "host/decoder/code.h"

int main(int argc, char **argv)
{
    const struct image *image = image_open(argv[argc - 1]);
    for (size_t i = 0; i < image->symbols.count; i++) {
        const struct symbol *symbol = &image->symbols.at[i];
        if (starts_with(symbol->name, "spins_") || starts_with(symbol->name, "works_")) {
            printf("%s %s\n", only_spins(image, symbol->value) ? "spins" : "works", symbol->name);
        } else if (starts_with(symbol->name, "after_") || starts_with(symbol->name, "other_")) {
            printf("%s %s\n", follows_call(image, symbol->value) ? "after" : "other", symbol->name);
        }
    }
    return 0;
}
