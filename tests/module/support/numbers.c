/* Built as a module and, with -DHOST, as its host. Each has its own copy of keel's arithmetic and
 * math functions, and the two must agree. */
#define _GNU_SOURCE
#include <errno.h>
#include <math.h>
#include <string.h>

#include "arithmetic/support/folded.h"

enum { COUNT = 27 };

static void compute(float *results, float x)
{
    float sine, cosine;
    sincosf(x, &sine, &cosine);
    errno = 0;
    const float all[COUNT] = {sine,
                              cosine,
                              sinf(x),
                              cosf(x),
                              tanf(x),
                              asinf(1 / x),
                              acosf(1 / x),
                              atanf(x),
                              atan2f(x, -3),
                              expf(1 / x),
                              exp2f(1 / x),
                              logf(x),
                              log2f(x),
                              log10f(x),
                              powf(x, 0.3f),
                              sqrtf(x),
                              hypotf(x, 2),
                              fmodf(x, 0.7f),
                              floorf(x),
                              ceilf(x),
                              roundf(x),
                              truncf(x),
                              (float)lroundf(1 / x),
                              fminf(x, 2),
                              fmaxf(x, 2),
                              (float)sqrt((double)x),
                              isnan(logf(-x)) && errno == EDOM};
    memcpy(results, all, sizeof all);
}

#ifndef HOST
#include <keel/module_self.h>

bool numbers(float *results, float x)
{
    compute(results, x);
    return all_is_right();
}
KEEL_EXPORT(numbers);
#else
#include <keel/module.h>

#include "support/machine.h"

bool numbers(float *results, float x);
KEEL_MODULE_EMBED(image, "numbers.kmod");

int main(void)
{
    struct keel_module *module;
    REQUIRE(keel_module_load(&module, image, image_size, NULL) == KEEL_MODULE_OK);

    /* The larger angles need the long table of 2 / pi. */
    static const float operands[] = {1.25f, 7.7f, 1234.5f, 3e30f};
    for (size_t i = 0; i < sizeof operands / sizeof *operands; i++) {
        float ours[COUNT], theirs[COUNT];
        compute(ours, operands[i]);
        REQUIRE(KEEL_MODULE_CALL(module, KEEL_MODULE_FIND(module, numbers), theirs, operands[i]));
        for (int j = 0; j < COUNT; j++) {
            REQUIRE(ours[j] == theirs[j]);
        }
        REQUIRE(theirs[COUNT - 1] == 1);
    }
    return 0;
}
#endif
