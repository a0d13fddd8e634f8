#!/usr/bin/env bats
# What stdio brings into an image, and whole programs on the real console.

bats_require_minimum_version 1.5.0
load ../support/boards

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# usage: program STATEMENTS [ARGUMENT...]
program() {
    printf '#include <%s.h>\n' stdio stdlib string >main.c
    echo "static volatile int n; static char s[40]; int main(void) { $1 }" >>main.c
    firmware "${TARGET:-lm3s6965evb}" a.elf main.c -fno-builtin "${@:2}"
}

lacks() { ! arm-none-eabi-nm -j a.elf | grep -E "$1"; }

@test "puts needs no strlen, formatter or newlib context" {
    program 'puts(s); putchar(getchar());'
    lacks 'strlen|__keel_format|_impure_ptr'
}

@test "printf needs no libgcc arithmetic, heap, errno or context, on any core" {
    for TARGET in $(select_boards each-library); do
        program 'printf(s, n); sprintf(s, s + 20, n);' -lc_nano
        lacks '__aeabi_(d[^e]|f|.*div)|^(__keel_)?malloc$|errno|_impure_ptr'
    done
}

@test "stdio has no variables of its own" {
    members=$(arm-none-eabi-size "$(dirname "$(command -v keel-config)")"/../lib/keel/*/libkeel.a |
        grep -E '\s(format|loops|convert|round|float|expansion|estimate|output|printf|snprintf|conversion|s?scanf?|reader|read_real|read_integer)\.')
    awk '$2 || $3 { print; found = 1 } END { exit found }' <<<"$members"
}

@test "--printf=int leaves the digits of a double out" {
    OPTIONS=--printf=int program 'printf(s, n); sscanf(s, s, s);'
    lacks '__keel_digit_at|__keel_scale'
}

@test "the standard streams and sscanf do not bring newlib's FILEs" {
    program 'fprintf(stderr, s, n); fgets(s, 9, stdin); sscanf(s, "%c", s);' -lc_nano
    lacks '__sinit'
}

@test "a stream function that keel lacks names its library" {
    for call in 'rewind(stdin)' 'perror(s)'; do
        run ! program "$call;"
        [[ $output == *"${call%%(*} comes from the toolchain's libraries: add -lc_nano"* ]]
    done
}

@test "a program's own putchar and fputc take the place of keel's, with newlib's FILEs too" {
    echo 'int putchar(int c) { return 1; } int fputc(int c, void *f) { return 2; }' >own.c
    for more in 0 'feof(stdin)'; do
        program "printf(\"%d\\n\", putchar(0) + fputc(0, stdout) + $more);" own.c -lc_nano
        [ "$(keel-run a.elf </dev/null)" = 3 ]
    done
}

@test "lines from a pipe come back, up to the end of the input" {
    program 'while (fgets(s, sizeof s, stdin)) printf("%d:%s", ++n, s);'
    [ "$(printf 'one\n\nlast' | keel-run a.elf)" = $'1:one\n2:\n3:last' ]
}

@test "printing works on a full heap, with newlib's FILEs too" {
    for more in 0 'ferror(stdout)'; do
        program "while (malloc(1)) {} printf(\"%.3e\", 1e100); fputs(\"!\", stderr); return $more;" -lc_nano
        [ "$(keel-run a.elf </dev/null)" = '1.000e+100!' ]
    done
}

@test "what a FILE still holds is written at exit" {
    program 'fprintf(fdopen(1, "w"), "%s", "kept");' -lc_nano
    [ "$(keel-run a.elf </dev/null)" = kept ]
}

@test "the parsers and qsort need no floating-point arithmetic, division, heap or library" {
    for TARGET in $(select_boards each-library); do
        program 'strtod(s, 0); strtoll(s, 0, n); scanf(s, s); qsort(s, n, n, (void *)strcmp);'
        lacks '__aeabi_(d[^e]|f|.*div)|^(__keel_)?malloc$'
    done
}

@test "keel-check bounds the stack of scanf and sscanf with no facts" {
    for call in scanf sscanf; do
        program "$call(s, s + 20, s);"
        keel-check a.elf
    done
}
