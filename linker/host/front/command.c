#include "linker/host/front/command.h"

#include <ar.h>
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/linux.h"
#include "host/response_file.h"
#include "host/scratch.h"
#include "linker/host/config/options.h"
#include "linker/host/front/multilib.h"

/* `choices` has a space at each end and between its words. */
static bool is_one_of(const char *word, const char *choices)
{
    size_t length = strlen(word);
    for (const char *at = choices + 1; length && (at = strstr(at, word)); at++) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

const char *find_in(strings folders, const char *name)
{
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = text("%s/%s", folders.at[i], name);
        if (access(path, R_OK) == 0) {
            return path;
        }
    }
    return NULL;
}

static strings folders_in(const char *variable)
{
    strings folders = {0};
    char *rest = text("%s", getenv(variable) ? getenv(variable) : "");
    for (const char *folder; (folder = split_off(&rest, ":"));) {
        APPEND(folders, folder);
    }
    return folders;
}

static void find_tools_of_gcc(struct command *command, const char *options)
{
    const char *ld = find_in(folders_in("COMPILER_PATH"), "ld");
    command->tools = ld ? text("%s/", folder_of(ld)) : NULL;
    command->is_lld = strstr(options, "'-fuse-ld=lld'") != NULL;
    command->ld = command->is_lld ? find_in(folders_in("PATH"), "ld.lld") : ld;
}

/* LTO needs the lld and the plugin of the very clang that is running. */
static void find_tools_of_clang(struct command *command)
{
    const char *clang = parent_path(), *bin = folder_of(clang ? clang : "");
    const char *plugin = text("%s/../lib/LLVMgold.so", bin);
    strings folders = {0};
    APPEND(folders, bin);
    extend(&folders, folders_in("PATH"));
    command->tools = "arm-none-eabi-";
    command->is_lld = true;
    command->ld = find_in(folders, "ld.lld");
    command->plugin = is_readable(plugin) ? plugin : NULL;
}

static void find_tools(struct command *command)
{
    const char *options = getenv("COLLECT_GCC_OPTIONS");
    if (options) {
        find_tools_of_gcc(command, options);
    } else {
        find_tools_of_clang(command);
    }
    if (!command->ld || !command->tools) {
        die("found no %s; this program is for arm-none-eabi-gcc or clang to run",
            command->is_lld ? "ld.lld" : "ld");
    }
}

static bool is_toolchain_library(const char *path)
{
    return is_one_of(basename(path),
                     " libc.a libc_nano.a libg.a libg_nano.a libm.a libgcc.a libgcov.a libnosys.a"
                     " libstdc++.a libstdc++_nano.a libsupc++.a libsupc++_nano.a"
                     " librdimon.a librdimon_nano.a ");
}

/* The full builds have another struct _reent than keel's headers, and throw exceptions. */
static void add_toolchain_library(struct command *command, const char *folder, const char *name)
{
    const char *nano = text("%s%.*s_nano.a", folder, (int)(strlen(name) - strlen(".a")), name);
    APPEND(command->toolchain, access(nano, R_OK) == 0 ? nano : text("%s%s", folder, name));
    command->names_libc |= !is_one_of(name, " libm.a libgcc.a libgcov.a libnosys.a ");
    /* As g++ would, give the C++ library the two that it calls. */
    if (starts_with(name, "libstdc++")) {
        EXTEND(command->toolchain, "-lm", "-lc_nano");
    }
}

static void add_input(struct command *command, const char *word, const char *path, bool whole)
{
    char magic[SARMAG] = {0};
    FILE *file = path ? fopen(path, "rb") : NULL;
    if (file) {
        magic[0] = (char)(fread(magic, sizeof magic, 1, file) ? magic[0] : 0);
        fclose(file);
    }
    bool archive = path && memcmp(magic, ARMAG, 2) == 0;
    /* The user's own libm.a, say, is told from the toolchain's by the libc that lies beside it. */
    if (archive && is_toolchain_library(path)) {
        const char *folder = text("%.*s", (int)(basename(path) - path), path);
        if (access(text("%slibc_nano.a", folder), R_OK) == 0 ||
            access(text("%slibgcc.a", folder), R_OK) == 0) {
            add_toolchain_library(command, folder, basename(path));
            return;
        }
    }
    APPEND(command->program, word);
    if (archive || memcmp(magic, ELFMAG, SELFMAG) == 0 || memcmp(magic, "BC\xc0\xde", 4) == 0) {
        APPEND(command->inputs, (struct input_file){path, archive && !whole});
    }
}

/* Options whose value, in the next word, might be taken for an input. */
static bool takes_next_word(const char *word)
{
    return is_one_of(word, " -o -plugin -Map -R --just-symbols --out-implib --in-implib -e -u -y -z"
                           " --wrap --defsym -L -m -mllvm ");
}

/* The script that `word` names, or NULL. */
static const char *script_in(const char *word)
{
    if (starts_with(word, "--script=")) {
        return strchr(word, '=') + 1;
    }
    bool is_address = is_one_of(text("%.*s", (int)strcspn(word, "="), word),
                                " -Ttext -Tdata -Tbss -Ttext-segment -Trodata-segment ");
    return starts_with(word, "-T") && !is_address ? word + 2 : NULL;
}

static void add_option(struct command *command, const char *word)
{
    if (is_one_of(word, " --gc-sections --no-gc-sections ")) {
        command->keep_all = word[2] == 'n';
    } else if (is_one_of(word, " -s --strip-all -x --discard-all ")) {
        APPEND(command->stripping, word);
    } else if (!is_one_of(word, " --start-group --end-group -( -) ")) {
        APPEND(command->program, word);
    }
    if (starts_with(word, "--section-start=")) {
        APPEND(command->placed, strchr(word, '=') + 1);
    }
    command->relocatable |= is_one_of(word, " -r --relocatable ");
    command->big_endian |= strcmp(word, "-EB") == 0;
}

static void sort_words(struct command *command)
{
    bool whole = false;
    for (const char **next = command->all.at; *next; next++) {
        const char *word = *next;
        if (is_one_of(word, " -l -T --script ") && next[1]) {
            word = text("%s%s", word[1] == 'l' ? "-l" : "-T", *++next);
        }
        if (strcmp(word, "--section-start") == 0 && next[1]) {
            word = text("%s=%s", word, *++next);
        }
        if (takes_next_word(word) && next[1]) {
            const char *value = *++next;
            if (strcmp(word, "-o") == 0) {
                /* The image is read back, also when a build only asks whether the link works. */
                value = strcmp(value, "/dev/null") == 0 ? scratch_text("null.elf", "") : value;
                command->output = value;
            }
            command->plugin = strcmp(word, "-plugin") == 0 ? value : command->plugin;
            EXTEND(command->program, word, value);
        } else if (script_in(word)) {
            EXTEND(command->scripts, "-T", script_in(word));
        } else if (strcmp(word, "-lubsan") == 0) {
            continue; /* keel has its own */
        } else if (starts_with(word, "-l")) {
            const char *name = word[2] == ':' ? word + 3 : text("lib%s.a", word + 2);
            add_input(command, word, find_in(command->folders, name), whole);
        } else if (word[0] != '-') {
            add_input(command, word, word, whole);
        } else {
            add_option(command, word);
        }
        whole = is_one_of(word, " --whole-archive --no-whole-archive ") ? word[2] == 'w' : whole;
    }
}

struct command *command_read(int argc, char **argv)
{
    struct command *command = allocate(1, sizeof *command);
    command->output = "a.out";
    find_tools(command);

    strings words = {0}, folders = {0};
    for (int i = 1; i < argc; i++) {
        append_expanded(&words, argv[i]);
    }
    for (size_t i = 0; i < words.count && words.at[i]; i++) {
        const char *word = words.at[i];
        if (starts_with(word, LINK_FLAG)) {
            const char *packed = word + strlen(LINK_FLAG);
            if (command->packed && strcmp(command->packed, packed) != 0) {
                die("two different sets of keel's flags: %s and %s", command->packed, packed);
            }
            command->packed = packed;
            continue;
        }
        APPEND(command->all, word);
        if (starts_with(word, "-L") && (word[2] || words.at[i + 1])) {
            APPEND(folders, word[2] ? word + 2 : words.at[i + 1]);
        }
    }
    if (command->packed && command->all.count) {
        strings searched = {0};
        command->multilib = multilib_find(folders, &searched);
        for (size_t i = 0; i < searched.count; i++) {
            APPEND(command->program, text("-L%s", searched.at[i]));
        }
        command->folders = searched;
        extend(&command->folders, folders);
        sort_words(command);
    }
    return command;
}
