#!/usr/bin/env bats
# What test frameworks ask of the host in order to write their reports.

bats_require_minimum_version 1.5.0
# shellcheck source=tests/support/boards.bash
. "$BATS_TEST_DIRNAME/../support/boards.bash"

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    cat >mkdir.c <<'END'
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
int main(int argc, char **argv)
{
    char here[8];
    if (getcwd(here, 1) || errno != ERANGE || strcmp(getcwd(here, sizeof here), ".") ||
        isatty(STDOUT_FILENO)) {
        return 1;
    }
    while (*++argv) {
        struct stat status;
        printf("%d:", mkdir(*argv, 0777) ? errno : 0);
        puts(stat(*argv, &status) ? "none" : S_ISDIR(status.st_mode) ? "folder" : "file");
    }
}
END
    firmware mps2-an386 mkdir.elf mkdir.c -lc_nano
}

# Prints errno and what is then at the path, for each argument.
make_folders() { keel-run "$BATS_FILE_TMPDIR/mkdir.elf" -- "$@" | xargs; }

setup() { cd "$BATS_TEST_TMPDIR" || return; }

@test "mkdir makes a folder or says why not, and stat tells one from a file" {
    echo kept >file
    run -0 make_folders new new/inner/ new file absent/inner "$(printf 'a/%.0s' {1..300})"
    [[ $output == '0:folder 0:folder 17:folder 17:file 2:none 91:none' ]]
    [[ -d new/inner && $(<file) == kept ]]
}

@test "a folder's name is only text" {
    # shellcheck disable=SC2016 # no shell may expand these
    names=("Bob's" -p '$HOME' 'a;b c' '*' $'two\nlines' "\\'")
    make_folders "${names[@]}"
    rmdir -- "${names[@]}"
    [[ -z $(ls -A) ]]
}
