/* What code compiled with --coverage calls, in place of libgcov, which needs files. This only lists
 * the objects: keel-run reads their counters from RAM, so a crash or a hang loses none. */
#include <stdint.h>

#include "crt/runtime.h"

/* The head of GCC's record for one object. */
struct gcov_info {
    uint32_t version;
    struct gcov_info *next;
};

/* Nothing on the target reads it. */
struct gcov_info *volatile __keel_coverage;

REPLACEABLE void __gcov_init(struct gcov_info *object)
{
    object->next = __keel_coverage;
    __keel_coverage = object;
}

REPLACEABLE void __gcov_exit(void) {}

REPLACEABLE void __gcov_merge_add(void) {}
