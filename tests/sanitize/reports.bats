#!/usr/bin/env bats
# What the sanitizers say, and that a run is never wrongly green.

load ../run/support/helpers

support=$BATS_TEST_DIRNAME/support

setup_file() { OPTIONS=--sanitize build lm3s6965evb a.elf bugs.c; }

place() { at bugs.c "$1"; }

@test "a use after free says who read, allocated and freed the block, also when pasted" {
    runs 70 a.elf -- free
    reports 'use after free: a read of size 4' '4 bytes inside the 12-byte block' "$(place reads)" \
        allocated "$(place allocates)" "$(place plans)" freed "$(place frees)" "$(place forgets)"
    sed 's/argv\[argc - 1\]\[0\]/'"'f'/" "$support/bugs.c" >bugs.c
    OPTIONS=--sanitize firmware lm3s6965evb fixed.elf bugs.c
    timeout 60 qemu-system-arm -M lm3s6965evb -nic none -display none -serial none -monitor none \
        -chardev file,id=out,path=log -semihosting-config enable=on,chardev=out -kernel fixed.elf || true
    runs 0 fixed.elf --decode=log
    reports 'use after free' "$(place reads)" "$(place allocates)" "$(place frees)"
}

@test "a bad free says who allocated the block, and who freed it first" {
    runs 70 a.elf -- double
    reports 'double free' allocated "$(place allocates)" freed "$(place frees)"
    runs 70 a.elf -- invalid
    reports 'invalid free' '4 bytes inside the 12-byte block' allocated "$(place allocates)"
}

@test "an overrun names the variable" {
    runs 70 a.elf -- global
    reports 'global buffer overflow' "0 bytes after the 12-byte global 'gains'"
    runs 70 a.elf -- local
    reports 'stack buffer overflow' "4 bytes before the 8-byte local 'ranges' of line 29"
}

@test "keel-check finds no recursion in the sanitizers' reports" {
    run -0 keel-check a.elf
}

@test "-fsanitize=undefined links by itself, and names the operation and its values" {
    build microbit plain.elf bugs.c -fsanitize=undefined
    for case in '+|2147483647 + 1 in' '*|4611686014132420609 * -2147483647' '<|1 shifted by 40' \
        '[|index 3 is out of bounds' 'a|is misaligned for'; do
        runs 70 plain.elf -- "${case%%|*}"
        reports 'undefined behaviour' "${case#*|}" bugs.c:
    done
}

@test "live blocks are listed by the place that allocated them" {
    runs 0 a.elf -- print
    reports '30 bytes in 3 blocks' "$(place leaks)"
    reports $'12 bytes in 1 block\n' "$(place allocates)"
    [ -z "$output" ]
}

@test "a container's block names the program's own lines, however little is inlined" {
    echo '#include <keel/sanitize.h>
        #include <map>
        #include <string>
        #include <vector>
        int main() { auto &kept = *new std::vector<int>, &other = *new std::vector<int>;
            kept.resize(5);
            other.resize(5);
            keel_print_blocks();
            std::map<std::string, std::vector<int>> routes;
            routes["home"].push_back(1);
            volatile int *stale = routes["home"].data();
            routes.clear();
            return *stale; }' >routes.cpp
    for level in -O0 -Og; do
        OPTIONS=--sanitize firmware lm3s6965evb routes.elf routes.cpp "$level" -lstdc++_nano
        runs 70 routes.elf
        reports '20 bytes in 1 block' routes.cpp:6
        reports '20 bytes in 1 block' routes.cpp:7
        reports 'use after free' routes.cpp:13 allocated routes.cpp:10 freed routes.cpp:12
    done
}

@test "a test that leaks says where, and leaves out older blocks" {
    echo '#include <keel/test.h>
        #include <stdlib.h>
        void *volatile kept; __attribute__((constructor)) void early(void) { kept = malloc(7); }
        KEEL_TEST(tidy) { free(kept = malloc(9)); }
        KEEL_TEST(leaky) { kept = malloc(40); }' >leak.c
    OPTIONS=--sanitize firmware lm3s6965evb leak.elf leak.c
    runs 1 leak.elf
    prints 'ok 1 - tidy' 'not ok 2 - leaky'
    reports 'test leaky: 40 bytes in 1 block' leak.c:5
    # shellcheck disable=SC2154 # bats sets it
    [[ $stderr != *early* ]]
}

@test "a failed check, or a test that never ran, fails a program with its own main" {
    echo '#include <keel/test.h>
        int main(void) { KEEL_CHECK_EQ(1, EXPECTED); }' >own.c
    echo '#include <keel/test.h>
        KEEL_TEST(forgotten) {}' >forgotten.c
    firmware lm3s6965evb own.elf own.c -DEXPECTED=1
    runs 0 own.elf
    firmware lm3s6965evb own.elf own.c -DEXPECTED=2 -s
    runs 1 own.elf
    [[ $output == '# own.c:2: failed'* ]]
    firmware lm3s6965evb own.elf own.c forgotten.c -DEXPECTED=1 -flto
    runs 1 own.elf
    reports keel_test_main
}

@test "the example finds its use after free" {
    run -0 make -s -C "$BATS_TEST_DIRNAME/../../examples/sanitize" BUILD="$PWD/example" demo
    holds "$output" 'use after free' route.cpp:14 allocated freed route.cpp:13
}

@test "what --sanitize cannot serve is refused, and without it a program carries none of it" {
    run ! keel-config lm3s6965evb --sanitize --small --libs
    echo 'void keel_print_blocks(void); int main(void) { keel_print_blocks(); }' >list.c
    run ! firmware lm3s6965evb list.elf list.c
    holds "$output" --sanitize
    build lm3s6965evb plain.elf bugs.c
    [[ $(arm-none-eabi-nm plain.elf) != *san_* ]]
}

@test "a function may be passed by reference" {
    echo 'int zero() { return 0; } template <class F> int call(F &&f) { return f(); }
          int main() { return call(zero); }' >a.cpp
    OPTIONS=--sanitize firmware lm3s6965evb a.elf a.cpp
    keel-run a.elf
}
