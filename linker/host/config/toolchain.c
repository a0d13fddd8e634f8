#include "linker/host/config/toolchain.h"

#include <string.h>

#include "host/system.h"

enum { LONGEST_LINE = 4096 };

/* The command holds only keel's words and the core's and FPU's names, which the rules have checked.
 */
static strings ask_gcc(const char *cpu_flags, const char *question)
{
    const char *command = text("arm-none-eabi-gcc %s %s 2>&1", cpu_flags, question);
    FILE *answer = popen(command, "r"); /* NOLINT(cert-env33-c) */
    strings lines = {0};
    for (char line[LONGEST_LINE]; answer && fgets(line, sizeof line, answer);) {
        APPEND(lines, text("%.*s", (int)strcspn(line, "\r\n"), line));
    }
    if (!answer || pclose(answer) != 0 || !lines.count) {
        die("--compiler=clang takes its headers and libraries from arm-none-eabi-gcc, which %s",
            lines.count ? text("fails: %s", lines.at[lines.count - 1]) : "cannot be run");
    }
    return lines;
}

static const char *flags_for(const struct options *options)
{
    return text("%s -mfloat-abi=%s", options->device->cpu_flags, options->float_abi);
}

struct headers toolchain_headers(const struct options *options, bool with_cxx)
{
    strings lines =
        ask_gcc(flags_for(options), text("-E -v -x %s %s", with_cxx ? "c++" : "c", empty_device));
    struct headers headers = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const char *folder = lines.at[i][0] == ' ' ? absolute_path(lines.at[i] + 1) : NULL;
        if (folder && strstr(folder, "/c++/")) {
            APPEND(headers.cxx, folder);
        } else if (folder && is_readable(text("%s/newlib.h", folder))) {
            APPEND(headers.c, folder);
        }
    }
    return headers;
}

static void add_folder_of(strings *folders, const char *cpu_flags, const char *library)
{
    const char *path =
        absolute_path(ask_gcc(cpu_flags, text("-print-file-name=%s", library)).at[0]);
    if (path) {
        add_once(folders, folder_of(path));
    }
}

strings toolchain_libraries(const struct options *options)
{
    strings folders = {0};
    add_folder_of(&folders, flags_for(options), "libgcc.a");
    add_folder_of(&folders, flags_for(options), "libc_nano.a");
    add_folder_of(&folders, "", "libgcc.a");
    return folders;
}
