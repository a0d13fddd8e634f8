#include <keel/module.h>
#include <string.h>

const char *keel_module_error(int result)
{
    /* In the order of the results. */
    const char *words = "no error\0"
                        "not a module image\0"
                        "the image needs a newer keel\0"
                        "the image is truncated\0"
                        "the image is damaged\0"
                        "built for another core\0"
                        "built for another float ABI or FPU\0"
                        "a relocation is outside the workspace\0"
                        "the host lacks an import\0"
                        "the image is misaligned\0"
                        "the workspace is unsuitable\0"
                        "out of memory\0"
                        "unknown result";
    for (int i = KEEL_MODULE_OK; i != result && i <= KEEL_MODULE_NO_MEMORY; i++) {
        words += strlen(words) + 1;
    }
    return words;
}
