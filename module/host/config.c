#include "module/host/config.h"

#include "module/format.h"

void module_write_script(FILE *out, const struct options *options)
{
    if (options->module_heap > MODULE_PART_LIMIT) {
        die("--module-heap is beyond the limit of %d MiB", MODULE_PART_LIMIT >> 20);
    }
    fprintf(out,
            "__keel_header_size = %zu;\n__keel_reserved_size = %d;\n__keel_heap_size = %u;\n\n%s",
            sizeof(struct module_header), MODULE_RESERVED, options->module_heap,
            read_file(text("%s/share/keel/module.ld", options->root), NULL));
}
