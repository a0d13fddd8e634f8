#!/usr/bin/env bats
# Links with the toolchain's libraries, and the code that keel refuses with or without them.

bats_require_minimum_version 1.5.0
load ../support/boards

support=$BATS_TEST_DIRNAME/support

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# usage: program NAME SOURCE_TEXT [ARGUMENT...]
program() {
    echo "$2" >"$1"
    firmware "${TARGET:-lm3s6965evb}" a.elf "$1" "${@:3}"
}

# usage: object SOURCE OBJECT [FLAGS...]
object() {
    local keel
    read -ra keel <<<"$(keel-config lm3s6965evb --cxxflags)"
    arm-none-eabi-g++ -Os "${keel[@]}" "${@:3}" -c "$1" -o "$2"
}

lacks() { ! arm-none-eabi-nm --defined-only a.elf | grep -v ' A ' | grep -E "$1"; }

# usage: says WORDS COMMAND...   The command must fail.
says() {
    run ! "${@:2}"
    echo "$output"
    [[ $output == *"$1"* ]]
}

@test "the libraries, in any order or by their full names, bring no second heap or unwinder" {
    object "$support/mixed.cpp" mixed.o -funwind-tables
    for line in 'mixed.o -lm -lc_nano -lstdc++_nano' '-lstdc++_nano -lc_nano -lm mixed.o' \
        '-lc_nano mixed.o -lstdc++_nano' '-lc -lstdc++ mixed.o -lnosys' \
        '--specs=nano.specs mixed.o -lstdc++'; do
        read -ra words <<<"$line"
        firmware lm3s6965evb a.elf "${words[@]}"
        [ "$(keel-run a.elf)" = 'wheel 1 34' ]
        lacks '__malloc_free_list|__malloc_av_|_sbrk|_Unwind_|__gxx_personality|__cxxabiv1'
    done
}

@test "a bad at panics with its message" {
    for code in 'std::vector<int>(3).at(argc + 6)|vector::_M_range_check: __n (which is 7) >= this->size() (which is 3)' \
        'std::string("ab").substr(argc + 4)[0]|basic_string::substr: __pos (which is 5) > this->size() (which is 2)'; do
        program a.cpp "#include <string>
            #include <vector>
            int main(int argc, char **) { return ${code%|*}; }" -lstdc++_nano
        says "${code#*|}" keel-run a.elf
    done
}

@test "a failed assert names its file, line and expression" {
    program a.c '#include <assert.h>
        int main(int argc, char **argv) { assert(argc == 9); }'
    says 'a.c:2: argc == 9' keel-run a.elf
}

@test "an overflow that _FORTIFY_SOURCE finds panics" {
    program a.c '#include <string.h>
        char name[4], *volatile from = "wheel"; int main(void) { strcpy(name, from); }' \
        -D_FORTIFY_SOURCE=2 -lc_nano
    says 'buffer overflow' keel-run a.elf
}

@test "new names the size and the program's call when memory runs out" {
    for board in $(select_boards lm3s6965evb microbit); do
        TARGET=$board program a.cpp 'char *volatile kept;
            int main() { kept = new char[123456]; }'
        says '123456 bytes' keel-run a.elf
        [[ ${lines[1]} == *main*a.cpp:2* ]]
    done
}

@test "code built with RTTI is refused, with libstdc++ too" {
    code='struct A { virtual int f(); }; int A::f() { return 0; } A a, *volatile p = &a; int main() { return p->f(); }'
    says -fno-rtti program a.cpp "$code" -frtti
    says -fno-rtti program a.cpp "$code" -frtti -lstdc++_nano
    says -fno-rtti program a.cpp "$code" -frtti -lstdc++_nano -flto
    object a.cpp a.o -frtti
    arm-none-eabi-ar rcs libapp.a a.o
    says 'libapp.a(a.o)' firmware lm3s6965evb a.elf -L. -lapp -lstdc++_nano
    [ ! -e a.elf ]

    # libstdc++'s own type_info is no fault, nor is that of a member that is not linked.
    program b.cpp '#include <new>
        int main() { return !*std::bad_alloc().what(); } std::bad_alloc *volatile kept = new std::bad_alloc;' \
        -L. -lapp -lstdc++_nano
}

@test "code built with exceptions is refused, with libstdc++ too" {
    cleanup='struct A { ~A() { asm(""); } }; void (*volatile f)(); int main() { A a; f(); }'
    says -fno-exceptions program a.cpp "$cleanup" -fexceptions
    says -fno-exceptions program a.cpp "$cleanup" -fexceptions -lstdc++_nano
    says -fno-exceptions program a.cpp "$cleanup" -fexceptions -lstdc++_nano -flto
    says -fno-exceptions program a.cpp 'int main() { throw 1; }' -fexceptions -lstdc++
}

@test "what would go wrong unnoticed is a link error" {
    says 'use atexit' program a.c '#include <stdlib.h>
        int main(void) { return on_exit(0, 0); }' -lc_nano
}

@test "what only the program can supply gets advice" {
    for pair in 'usleep(1):how your program waits' 'sleep(1):how your program waits' \
        'getentropy(0, 0):true randomness' 'arc4random():true randomness' \
        'clock_gettime(0, 0):keel_clock_us'; do
        says "${pair#*:}" program a.c "int ${pair%%(*}(); int main(void) { return ${pair%:*}; }" -w -lc_nano
    done
    says 'keel-run --profile' program a.c 'int main(void) {}' -pg
}

@test "only a program that uses newlib's FILEs pays for them, with either linker" {
    code='#include <stdio.h>
        char s[9]; int main(void) { setvbuf(stdout, 0, _IONBF, 0); scanf("%8s", s); puts(s);
            fprintf(stderr, "%d", getchar()); return fflush(stdout); }'
    PATH=/usr/lib/llvm-19/bin:$PATH
    for linker in bfd lld; do
        program a.c "$code" -lc_nano -fuse-ld=$linker
        lacks '__sinit|_fflush_r|open_standard_streams|malloc'
        program a.c "$code int (*volatile kept)(FILE *) = feof;" -lc_nano -fuse-ld=$linker -u kept
        run ! lacks open_standard_streams
    done
}

@test "a program pays for newlib's context, the new-handler and thread-local storage only on use" {
    program a.cpp '#include <errno.h>
        int *volatile kept; int main() { kept = new int; return errno; }' -lm -lc_nano -lstdc++_nano
    lacks '_impure_ptr|__keel_context|new_handler|read_tp|atexit'
}

@test "a program that asks for a backtrace gets libgcc's unwinder" {
    firmware lm3s6965evb a.elf "$support/backtrace.c" -O0 -funwind-tables
    keel-run a.elf
}

@test "on a part, the console goes to the _write and _read of a program written for newlib" {
    firmware lm3s6965 a.elf "$support/retargeted.c"
    [ "$(keel-run a.elf --timeout=60)" = 'typed q' ]
}
