#!/usr/bin/env bats
# Modules and their hosts, built as users build them and run on QEMU.
# shellcheck source=tests/module/support/common.bash
. "$BATS_TEST_DIRNAME/support/common.bash"

run_subject() {
    echo "$*"
    run subject "$1" "$1" "${@:2}"
    echo "$output"
    [[ $status == 0 && -z $output ]]
    run keel-run "$1/firmware.elf" --timeout=60 </dev/null
    echo "$output"
    [[ $status == 0 && $output == *"module says 100"* && $output == *"1..13"* ]]
}

@test "C, C++ and assembler work in a module on every architecture and FPU" {
    for board in $(select_boards each-library mps2-an386 mps2-an500 mps3-an547); do
        run_subject "$board"
    done
}

@test "they work at -O0, with LTO, under softfp and with a --small host" {
    for board in $(select_boards microbit); do
        run_subject "$board" KEEL_OPTIMISE="-O2 -flto" KEEL_OPTIONS=--small
    done
    for board in $(select_boards mps2-an505); do
        run_subject "$board" KEEL_OPTIMISE=-O0 KEEL_OPTIONS=--float-abi=softfp
    done
}

@test "a module has its own arithmetic and math functions, tables included" {
    for board in $(select_boards each-library mps2-an386 mps2-an500); do
        echo "$board"
        module "$board" numbers.kmod "$support/numbers.c" -fno-builtin
        firmware "$board" host.elf "$support/numbers.c" -fno-builtin -DHOST
        keel-run host.elf --timeout=60 </dev/null
    done
}

@test "a program that is all assembler starts up step by step, calls C and loads a module" {
    for board in $(select_boards each-library mps2-an386); do
        echo "$board"
        ram=0x20000000
        [[ $board != versatilepb* ]] || ram=0x200000
        module "$board" sample.kmod "$support/sample.c"
        OPTIONS=--no-startup firmware "$board" bare.elf "$support/bare.S" "$support/bare_c.c" \
            -Wl,--defsym=flash=0,--defsym=ram=$ram -T "$support/bare.ld"
        run -0 keel-run bare.elf --timeout=60 </dev/null
        [[ $output == "from assembler: 22.5" ]]
    done
}

@test "a host takes a module only if its core and float ABI can run it" {
    cat >host.c <<'EOF'
#include <keel/module.h>
#include <stdio.h>
#define TRY(name) KEEL_MODULE_EMBED(name, #name ".kmod"); \
    __attribute__((constructor)) static void try_##name(void) { struct keel_module_info info; \
        printf(#name "=%d ", keel_module_check(&info, name, name##_size, NULL)); }
TRY(arm7) TRY(m0) TRY(m3) TRY(m4soft) TRY(m4softfp) TRY(m4) TRY(m7) TRY(m33) TRY(m55)
int main(void) { return 0; }
EOF
    echo 'int nothing;' >empty.c
    for pair in arm7:versatilepb m0:microbit m3:lm3s6965evb m4:mps2-an386 m7:mps2-an500 \
        m33:mps2-an505 m55:mps3-an547; do
        module "${pair#*:}" "${pair%:*}.kmod" empty.c
    done
    OPTIONS=--float-abi=soft module mps2-an386 m4soft.kmod empty.c
    OPTIONS=--float-abi=softfp module mps2-an386 m4softfp.kmod empty.c

    # 5 is the wrong core, and 6 the wrong float ABI or FPU. Stripping must not lose the host's facts.
    verdicts() {
        firmware "$1" host.elf host.c -O0 -s
        run -0 keel-run host.elf --timeout=60 </dev/null
        echo "$1: $output"
        [[ $output == "$2 " ]]
    }
    verdicts microbit "arm7=5 m0=0 m3=5 m4soft=5 m4softfp=5 m4=5 m7=5 m33=5 m55=5"
    verdicts lm3s6965evb "arm7=5 m0=0 m3=0 m4soft=5 m4softfp=5 m4=5 m7=5 m33=5 m55=5"
    verdicts mps2-an386 "arm7=5 m0=6 m3=6 m4soft=6 m4softfp=6 m4=0 m7=6 m33=5 m55=5"
    OPTIONS=--float-abi=softfp \
        verdicts mps2-an386 "arm7=5 m0=0 m3=0 m4soft=0 m4softfp=0 m4=6 m7=6 m33=5 m55=5"
    verdicts mps2-an505 "arm7=5 m0=6 m3=6 m4soft=6 m4softfp=6 m4=0 m7=6 m33=0 m55=5"
    verdicts mps3-an547 "arm7=5 m0=6 m3=6 m4soft=6 m4softfp=6 m4=0 m7=0 m33=0 m55=0"
}

@test "the example runs two instances at two addresses" {
    run -0 make -s -C "$checkout/examples/modules" demo BUILD="$PWD/build"
    [[ $output =~ left:\ code\ at\ (0x)?0*[0-9a-f]{3,5},.*right:\ code\ at\ (0x)?2000 ]]
    [[ $output == *"step 6: left 117, right -291"*"destroyed"*"destroyed"* ]]
}

@test "a module uses the C++ library for a host that clang compiled, and its failures are explained" {
    cat >host.c <<'EOF'
#include <keel/module.h>
#include <stdlib.h>
KEEL_MODULE_EMBED(image, "library.kmod");
long long use_library(int index);
int main(int argc, char **argv)
{
    struct keel_module *module;
    return keel_module_load(&module, image, image_size, NULL) ||
        KEEL_MODULE_CALL(module, KEEL_MODULE_FIND(module, use_library), atoi(argv[1])) != 0x7fffffff / 3;
}
EOF
    for board in $(select_boards lm3s6965evb microbit versatilepb); do
        module "$board" library.kmod -std=c++20 "$support/library.cpp"
        clang_object "$board" host.o host.c
        firmware "$board" host.elf host.o
        run -0 keel-run host.elf --timeout=60 -- 1 </dev/null
        [[ $output == "a name too long to be stored inline 1" ]]
        run -70 keel-run host.elf --timeout=60 -- 0 </dev/null
        [[ $output == *"by zero"*"in the module \`image' at 0x1000"* ]]
        run -70 keel-run host.elf --timeout=60 -- 2 </dev/null
        [[ $output == *vector::* ]]
    done
}
