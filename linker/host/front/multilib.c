#include "linker/host/front/multilib.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/capture.h"

static bool holds(const char *folder, const char *file)
{
    return access(text("%s/%s", folder, file), R_OK) == 0;
}

/* GCC lists the multilib's libgcc first and the default one, in the folder above it, last. */
static const char *listed_multilib(strings folders)
{
    const char *last = NULL;
    for (size_t i = 0; i < folders.count; i++) {
        last = holds(folders.at[i], "libgcc.a") ? folders.at[i] : last;
    }
    for (size_t i = 0; last && i < folders.count; i++) {
        if (starts_with(folders.at[i], last) && holds(folders.at[i], "libgcc.a")) {
            return folders.at[i] == last ? "." : folders.at[i] + strlen(last) + 1;
        }
    }
    die("the compiler named no libgcc");
}

/* Given -mfloat-abi twice, GCC compiles for the last, but finds no multilib that suits both and
 * falls back to the default one. So it is asked again, with the last alone. */
static const char *multilib_for_last_abi(void)
{
    const char *driver = getenv("COLLECT_GCC"), *options = getenv("COLLECT_GCC_OPTIONS");
    strings argv = {0};
    const char *abi = NULL;
    int abis = 0;
    APPEND(argv, driver);
    for (const char *at = options; at && (at = strstr(at, "'-m")); at++) {
        const char *option = text("%.*s", (int)strcspn(at + 1, "'"), at + 1);
        if (starts_with(option, "-mfloat-abi=")) {
            abi = option;
            abis++;
        } else if (!starts_with(option, "-mlibarch=") && !starts_with(option, "-mcpu=")) {
            APPEND(argv, option);
        }
    }
    if (abis < 2 || !driver) {
        return ".";
    }
    EXTEND(argv, abi, "-print-multi-directory");
    const char *printed = capture(argv).out;
    return *printed ? text("%.*s", (int)strcspn(printed, "\n"), printed) : ".";
}

const char *multilib_find(strings folders, strings *missing)
{
    const char *multilib = listed_multilib(folders);
    if (strcmp(multilib, ".") != 0) {
        return multilib;
    }
    multilib = multilib_for_last_abi();
    for (size_t i = 0; i < folders.count && strcmp(multilib, ".") != 0; i++) {
        if (holds(folders.at[i], multilib)) {
            APPEND(*missing, text("%s/%s", folders.at[i], multilib));
        }
    }
    return multilib;
}
