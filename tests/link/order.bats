#!/usr/bin/env bats
# Link order never matters.

# shellcheck source=tests/link/support/helpers.bash
source "$BATS_TEST_DIRNAME/support/helpers.bash"

@test "keel's flags work first, last and in the middle, with and without LTO and --gc-sections" {
    libs=$(keel-config lm3s6965evb --libs)
    for lto in -fno-lto -flto; do
        rm -f ./*.a
        app_libraries "$lto"
        arm-none-eabi-g++ -Os "$lto" "${compile_flags[@]}" -fno-rtti -fno-exceptions \
            -I"$BATS_TEST_DIRNAME/.." -c "$support/app.cpp"
        for line in "KEEL app.o -lpong -lping -lboard" \
            "-lboard -lpong -lping app.o KEEL -Wl,--no-gc-sections" \
            "-lping -nostdlib KEEL -Wl,--gc-sections app.o -Wl,--start-group -lboard -lpong -Wl,--end-group"; do
            read -ra words <<<"${line/KEEL/$libs}"
            run -0 arm-none-eabi-g++ -Os "$lto" -L. "${words[@]}" -o a.elf
            [ -z "$output" ]
            runs
            run ! has_symbol _Unwind
        done
    done
}

@test "--no-gc-sections keeps the program's unused code, but not keel's" {
    program 'void unused(void) {} int main(void) { return 0; }' -Wl,--no-gc-sections -lc_nano
    has_symbol unused
    run ! has_symbol printf
}

@test "a strong handler in a library beats a vendor's weak one" {
    for lto in -fno-lto -flto; do
        rm -f ./*.a
        app_libraries "$lto"
        echo '__attribute__((weak)) void SysTick_Handler(void) { for (;;); }' >weak.c
        library vendor "$(<weak.c)"
        arm-none-eabi-gcc "${compile_flags[@]}" -c weak.c
        app "$lto" -L. -lvendor -lping -lpong -lboard
        runs
        app "$lto" weak.o -L. -lping -lpong -lboard
        runs
    done
}

@test "a vendor's start-up file does not turn an unhandled interrupt into a hang" {
    cat >vendor.c <<'END'
void Default_Handler(void) { for (;;); }
void SysTick_Handler(void) __attribute__((weak, alias("Default_Handler")));
__attribute__((weak, optimize(0))) void PendSV_Handler(void) { for (;;); }
__attribute__((weak)) void Reset_Handler(void) { for (;;); }
__attribute__((section(".isr_vector"), used)) void (*const table[])(void) = {0, Reset_Handler};
END
    for bit in 26 28; do
        program "int main(void) { *(volatile int *)0xe000ed04 = 1 << $bit; for (;;); }" vendor.c
        run -70 keel-run a.elf --timeout=60
        [[ $output == *nhandled* ]]
    done
}

@test "a hook alone in a library is found, and a library's function beats the toolchain's" {
    library hook '#include <stdlib.h>
void keel_on_panic(int code, const char *message) { _Exit(33); }'
    library maths 'float sinf(float x) { return 7; }' -fno-builtin
    echo '#include <math.h>
#include <stdlib.h>
int main(void) { if (sinf(1) == 7) abort(); }' >a.c
    for OPTIONS in '' --small; do
        firmware lm3s6965evb a.elf -fno-builtin -L. -lm -lmaths -lhook a.c
        run -33 keel-run a.elf --timeout=60
    done
}

@test "a project with its own start-up file and script takes the rest of keel" {
    app_libraries
    arm-none-eabi-gcc -Os "${compile_flags[@]}" -c "$support/own_start.c"
    for OPTIONS in --no-startup '--no-startup --small'; do
        for gc in --gc-sections --no-gc-sections; do
            app own_start.o -T "$support/own.ld" -L. -lping -lpong -lboard "-Wl,$gc"
            runs
        done
    done
}

@test "the printed script links the same image, and an edit to it takes effect" {
    app_libraries
    app -L. -lping -lpong -lboard
    arm-none-eabi-objcopy -O binary a.elf own.bin
    keel-config LM3S6965EVB --script | sed 's/$/\r/' >kept.ld
    OPTIONS=--use-script=kept.ld app -L. -lping -lpong -lboard
    arm-none-eabi-objcopy -O binary a.elf kept.bin
    cmp own.bin kept.bin
    sed -i 's/__stack_size = 0x1000/__stack_size = 0x600/' kept.ld
    OPTIONS=--use-script=kept.ld app -L. -lping -lpong -lboard
    arm-none-eabi-nm a.elf | grep -q '^20000600 . __stack_top'
    runs
}

@test "a script that inserts a section works beside keel's" {
    echo 'SECTIONS { .names : { names = .; KEEP(*(.names)) } >FLASH } INSERT AFTER .rodata;' >more.ld
    program '__attribute__((section(".names"), used)) static const char name[] = "linked";
             extern char names[]; int puts(const char *); int main(void) { return puts(names) < 0; }' -Tmore.ld
    runs
}

@test "--section-start places a section where it is loaded, but not one of keel's" {
    program '__attribute__((section(".names"), used)) static const char name[] = "linked";
             int puts(const char *); int main(void) { return puts((char *)0x3f000) < 0; }' \
        -Wl,--section-start=.names=0x3f000
    runs
    refused --bootloader program 'int main(void) { return 0; }' -Wl,--section-start,.isr_vector=0x4000
}

@test "__start_ and __stop_ bound a section whether it is constant, writable or both" {
    library rom '__attribute__((section("both"), used)) static const int four = 4;'
    for lto in -fno-lto -flto; do
        program '#define IN(name) __attribute__((section(#name), used)) static
                 #define SUM(name, ...) ({ extern int __start_##name[] __VA_ARGS__, __stop_##name[] __VA_ARGS__; \
                     int n = 0; for (int *p = __start_##name; p != __stop_##name; p++) n = n * 10 + *p; n; })
                 IN(ram) _Alignas(32) int a = 1; IN(weak) int b = 2; IN(rom) const int c = 3; IN(both) int d = 4;
                 volatile char odd = 1; int puts(const char *);
                 int main(void) { return odd && SUM(ram) == 1 && SUM(weak, __attribute__((weak))) == 2 &&
                     SUM(rom) == 3 && SUM(both) == 44 && (unsigned)&c < 0x20000000 ? puts("linked") < 0 : 1; }' \
            "$lto" rom1.o
        runs
    done
}

@test "a build ID does not displace the vectors, and /dev/null serves as the output" {
    program 'int puts(const char *); int main(void) { return puts("linked") < 0; }' \
        -Wl,--build-id -u keel_on_panic
    runs
    arm-none-eabi-readelf -n a.elf | grep -q 'Build ID'
    firmware lm3s6965evb /dev/null a.c
}

@test "response files, odd paths, stripping and partial links work" {
    app_libraries
    mkdir 'my libs, [new]: a'
    mv ./*.a 'my libs, [new]: a'
    keel-config lm3s6965evb --script >'my libs, [new]: a/it is.ld'
    echo '-L"my libs, [new]: a" -lping -lpong -lboard' >libraries.rsp
    eval "keel=($(keel-config lm3s6965evb --use-script='my libs, [new]: a/it is.ld' --cxxflags --libs))"
    arm-none-eabi-g++ "${keel[@]}" -I"$BATS_TEST_DIRNAME/.." -r "$support/app.cpp" -o partial.o
    arm-none-eabi-g++ "${keel[@]}" partial.o @libraries.rsp -s -Wl,-Map,a.map -o a.elf
    runs
    run ! has_symbol main
    grep -q SysTick_Handler a.map
}

@test "an empty program carries no step that it does not need, and 16 bytes of RAM at most" {
    for OPTIONS in --small ''; do
        program 'int main(void) { return 0; }'
        run ! has_symbol '__keel_step_\(paint\|tls\|system_init\|default_map\)'
        run ! has_symbol __aeabi_atexit
    done
    [ "$(arm-none-eabi-size -A a.elf | awk '/^\.(data|bss)/ { n += $2 } END { print n + 0 }')" -le 16 ]
    [[ $(arm-none-eabi-nm -u a.elf) != *' U '* ]]
}

@test "a fault handler that only spins gives way to the report, and one that works stays" {
    for lto in -fno-lto -flto; do
        program 'void Error_Handler(void) { __asm__("cpsid i"); while (1) { __asm__("wfi"); } }
                 void HardFault_Handler(void) { Error_Handler(); } int main(void) { __builtin_trap(); }' -O0 "$lto"
        run -70 keel-run a.elf --timeout=60
    done
    program 'void _Exit(int); void HardFault_Handler(void) { _Exit(9); } int main(void) { __builtin_trap(); }'
    run -9 keel-run a.elf --timeout=60
    TARGET=versatilepb program '#include "support/machine.h"
        __attribute__((weak)) void IRQ_Handler(void) { for (;;); } int main(void) { raise_interrupt(); }'
    run -70 keel-run a.elf --timeout=60
}

@test "so does one that only counts its coverage as it spins, or that only returns to the fault" {
    for board in lm3s6965evb microbit; do
        for flags in -O0 '-O0 --coverage' '-Os --coverage'; do
            for body in '' 'while (1) {}' 'Error_Handler();'; do
                # shellcheck disable=SC2086 # a list of flags
                TARGET=$board program "__attribute__((noipa)) void Error_Handler(void) { __asm__(\"cpsid i\"); for (;;); }
                    void HardFault_Handler(void) { $body } int main(void) { __builtin_trap(); }" $flags
                run -70 keel-run a.elf --timeout=20
            done
        done
    done
    program 'void NMI_Handler(void) {}
        int main(void) { *(volatile unsigned *)0xe000ed04 = 1U << 31; __asm__ volatile("isb"); }'
    run -0 keel-run a.elf --timeout=20
}

@test "a library's own malloc serves operator new" {
    library heap 'static char pool[64]; void *malloc(unsigned size) { return pool; } char *mine = pool;' -fno-builtin
    echo 'extern "C" int puts(const char *); char *volatile got;
          int main() { got = new char; return got == new char[1] ? puts("linked") < 0 : 1; }' >a.cpp
    firmware lm3s6965evb a.elf -O0 -L. -lheap a.cpp
    runs
}

@test "a word in a script's comment changes nothing" {
    sed '1i /* INSERT YOUR SECTIONS AFTER THESE */' "$support/own.ld" >own.ld
    app_libraries
    arm-none-eabi-gcc -Os "${compile_flags[@]}" -c "$support/own_start.c"
    OPTIONS=--no-startup app own_start.o -T own.ld -L. -lping -lpong -lboard
    runs
}
