#!/usr/bin/env bats
# The host's files, as a program on a board sees them.

bats_require_minimum_version 1.5.0
load ../support/boards

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# usage: program STATEMENTS [ARGUMENT...]
program() {
    printf '#include <%s.h>\n' errno stdio >a.c
    echo "int main(void) { $1 }" >>a.c
    firmware "${TARGET:-lm3s6965evb}" a.elf a.c -lc_nano "${@:2}"
}

@test "files are read, written, moved and removed" {
    mkdir -p run/folder
    printf '12 0.5\r\n' >run/vector.txt
    for board in $(select_boards each-library); do
        firmware "$board" a.elf "$BATS_TEST_DIRNAME/support/host_files.c" -lc_nano
        (cd run && keel-run ../a.elf </dev/null)
        [ "$(cat run/log.txt)" = 6.0 ]
        rm run/log.txt
        [ "$(echo run/*)" = 'run/folder run/vector.txt' ]
    done
}

@test "they are beside -lrdimon_nano too, whether or not the program sets it up" {
    for start in '' 'void initialise_monitor_handles(void); initialise_monitor_handles();'; do
        for library in -lrdimon_nano --specs=rdimon.specs; do
            program "$start"' fputs("kept", fopen("log.txt", "w")); puts("said");' $library
            [ "$(keel-run a.elf </dev/null)" = said ]
            [ "$(cat log.txt)" = kept ]
            rm log.txt
        done
    done
}

@test "they are with LTO, and with exported files and no front" {
    statements='return fprintf(fopen("log.txt", "w"), "%d", 1) != 1;'
    program "$statements" -flto
    keel-run a.elf
    keel-config lm3s6965evb --export=runtime
    arm-none-eabi-gcc @runtime/cflags.rsp a.c @runtime/libs.rsp -lc_nano -lrdimon_nano -o a.elf
    rm log.txt
    keel-run a.elf
    [ "$(cat log.txt)" = 1 ]
}

@test "a log is whole after a panic" {
    program 'fputs("last words", fopen("log.txt", "w")); __builtin_abort();'
    run -70 keel-run a.elf </dev/null
    [ "$(cat log.txt)" = 'last words' ]
}

@test "the standard streams can be reopened on files" {
    echo 7 >in.txt
    program 'int n; freopen("in.txt", "r", stdin); freopen("out.txt", "w", stdout);
        scanf("%d", &n); printf("%d", n + 1); putchar(getchar()); fputs("done", stderr);'
    [ "$(keel-run a.elf </dev/null)" = 'done' ]
    [ "$(cat out.txt)" = 8 ]
}

@test "no file opens whose bytes would go to the program's own _write or _read" {
    echo old >log.txt
    for pair in _write:w _read:r; do
        echo "int ${pair%:*}(int file, char *bytes, int length) { return length; }" >own.c
        program "return fopen(\"log.txt\", \"${pair#*:}\") || errno != ENOSYS;" own.c
        keel-run a.elf
    done
    [ "$(cat log.txt)" = old ]
}

@test "a part has no files, and no trap to a debugger, unless it asks for semihosting" {
    TARGET=lm3s6965 program 'return !fopen("log.txt", "w");'
    run ! grep -q 'bkpt.*0x00ab' <(arm-none-eabi-objdump -d a.elf)
    TARGET=lm3s6965 OPTIONS=--semihosting program 'return !fopen("log.txt", "w");'
    keel-run a.elf
    [ -e log.txt ]
}
