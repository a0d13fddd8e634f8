#!/usr/bin/env bats
# The same link from exported files, and with clang and lld.

# shellcheck source=tests/link/support/helpers.bash
source "$BATS_TEST_DIRNAME/support/helpers.bash"

robot=(-Os -I"$BATS_TEST_DIRNAME/.." "$support/robot.cpp")

drives() { [ "$(keel-run a.elf --timeout=60)" = 'left 1.00 1 20' ]; }

# Without the build ID, which also covers the paths in the debug information.
flash_of() { arm-none-eabi-objcopy -O binary -R .note.gnu.build-id a.elf "$1"; }

# Members of the library may load in another order, which moves them.
functions() { arm-none-eabi-nm -S a.elf | awk 'NF == 4 { print $4, $2 }' | sort; }

@test "the linker runs once, also with LTO and stripping" {
    echo 'int main(void) { return 0; }' >a.c
    read -ra keel <<<"$(keel-config lm3s6965evb --cflags --libs)"
    strace -f -qq -e trace=execve -e status=successful -o calls arm-none-eabi-gcc -flto -s a.c "${keel[@]}" -o a.elf
    [ "$(grep -cE 'execve\("[^"]*/ld"' calls)" = 1 ]
}

@test "exported files build what the front builds, once moved, whatever the order" {
    for board in $(select_boards lm3s6965evb versatilepb mps2-an386); do
        firmware "$board" a.elf "${robot[@]}" -lstdc++_nano
        functions >front.txt
        mkdir first
        (cd first && keel-config "$board" --export='third party/keel/')
        mv first "$board" && cd "$board"
        exported='@third party/keel'
        arm-none-eabi-g++ "$exported/cxxflags.rsp" -c "${robot[@]}"
        arm-none-eabi-g++ -lm -lc -lstdc++ "$exported/libs.rsp" robot.o -o a.elf
        drives
        arm-none-eabi-g++ robot.o "$exported/libs.rsp" -lstdc++_nano -o a.elf
        diff ../front.txt <(functions)
        [ -z "$(find 'third party' -type f -executable)" ]
        cd ..
    done
}

@test "an IDE's own flags work beside an export, and a vendor's script is refused" {
    keel-config lm3s6965evb --export=keel
    arm-none-eabi-g++ @keel/cxxflags.rsp -c "${robot[@]}"
    ide=(robot.o -mcpu=cortex-m3 --specs=nosys.specs '-Wl,-Map=a.map,--gc-sections' -static @keel/libs.rsp
        --specs=nano.specs -mthumb '-Wl,--start-group' -lc -lm -lstdc++ -lsupc++ '-Wl,--end-group' -o a.elf)
    arm-none-eabi-g++ -T keel/keel.ld "${ide[@]}"
    drives
    rm a.elf
    refused __keel_linker_script arm-none-eabi-g++ -T "$support/own.ld" "${ide[@]}"
}

@test "an export keeps the bump allocator, and never links newlib's heap in silence" {
    keel-config lm3s6965evb --export=keel
    echo 'void *malloc(unsigned), *volatile p; int main(void) { return !(p = malloc(1)); }' >a.c
    arm-none-eabi-gcc -Os @keel/cflags.rsp a.c @keel/libs.rsp -o a.elf
    flash_of exported.bin
    firmware lm3s6965evb a.elf a.c
    flash_of front.bin
    cmp front.bin exported.bin
    rm a.elf
    echo 'char *strdup(const char *); int main(void) { return !strdup("a"); }' >a.c
    refused 'add -lc_nano' arm-none-eabi-gcc -fno-builtin a.c @keel/libs.rsp -o a.elf
}

@test "without the front, --faults=keel reports a fault past a generated stub" {
    keel-config lm3s6965evb --faults=keel --export=keel
    echo 'void HardFault_Handler(void) { while (1) {} } int main(void) { __builtin_trap(); }' >a.c
    arm-none-eabi-gcc @keel/cflags.rsp a.c @keel/libs.rsp -o a.elf
    run -70 keel-run a.elf --timeout=60
}

@test "clang and lld link, with and without LTO" {
    for build in 'lm3s6965evb -flto' 'microbit -fno-lto' 'mps2-an386 -fno-lto' 'versatilepb -flto'; do
        read -ra keel <<<"$(keel-config "${build% *}" --compiler=clang --cxxflags --libs)"
        run -0 clang++-19 -lstdc++_nano "${robot[@]}" "${build#* }" "${keel[@]}" -o a.elf
        [ -z "$output" ]
        arm-none-eabi-readelf -p .comment a.elf | grep -q LLD
        drives
    done
}

@test "clang links from exported files" {
    keel-config stm32vldiscovery --compiler=clang --export=keel
    clang++-19 @keel/cxxflags.rsp -lc -lm "${robot[@]}" @keel/libs.rsp -o a.elf
    drives
}

@test "with clang, the front still prefers a strong handler, and gives advice" {
    read -ra keel <<<"$(keel-config lm3s6965evb --compiler=clang --cflags --libs)"
    library board 'extern volatile int ticks; void PendSV_Handler(void) { ticks++; }'
    echo '__attribute__((weak)) void PendSV_Handler(void) { for (;;); } volatile int ticks; int puts(const char *);
          int main(void) { *(volatile int *)0xe000ed04 = 1 << 28; while (!ticks); return puts("linked") < 0; }' >a.c
    clang-19 -Os -flto a.c libboard.a "${keel[@]}" -o a.elf
    runs
    rm a.elf
    echo 'double tanh(double); volatile double x; int main(void) { return tanh(x); }' >a.c
    refused 'add -lm' clang-19 a.c "${keel[@]}" -o a.elf
}

@test "GCC's -fuse-ld=lld is heeded" {
    PATH=$(dirname "$(realpath "$(command -v ld.lld-19)")"):$PATH
    firmware lm3s6965evb a.elf "${robot[@]}" -fuse-ld=lld -lstdc++_nano
    arm-none-eabi-readelf -p .comment a.elf | grep -q LLD
    drives
}

@test "with clang's export, the program's inputs may follow the flags" {
    keel-config lm3s6965 --compiler=clang --export='third party'
    from='@third party'
    library board 'int __io_putchar(int c) { return *(volatile int *)0x4000c000 = c; }'
    echo 'int puts(const char *); int main(void) { puts("linked"); }' >a.c
    for lto in -fno-lto -flto; do
        clang-19 -Os "$lto" "$from/cflags.rsp" "$from/libs.rsp" -lc a.c libboard.a -o a.elf
        has_symbol 'T __io_putchar$'
    done
}

@test "lld keeps unused sections when asked to" {
    read -ra keel <<<"$(keel-config lm3s6965evb --compiler=clang --cflags --libs)"
    library 'my lib' 'const char spare[] = "1.0"; int get(void) { return 0; }'
    echo '__attribute__((used)) const char unused[] = "1.0"; int get(void);
          int main(void) { return get(); }' >a.c
    for lto in -fno-lto -flto; do
        clang-19 "$lto" a.c -L. '-lmy lib' "${keel[@]}" -Wl,--no-gc-sections -o a.elf
        has_symbol unused
        has_symbol spare
    done
}

@test "under lld, thread-local values survive a zeroed neighbour that is more aligned" {
    read -ra keel <<<"$(keel-config lm3s6965evb --compiler=clang --cflags --libs)"
    echo '_Thread_local volatile int gain = 5; _Thread_local _Alignas(16) volatile int sum;
          volatile int shift[SHIFT] = {1}; int main(void) { return gain + sum + *shift; }' >a.c
    for shift in 1 2 3 4; do
        clang-19 -DSHIFT=$shift a.c "${keel[@]}" -o a.elf
        run -6 keel-run a.elf --timeout=60
    done
}

@test "git takes all of an export, though the project ignores objects and libraries" {
    git init -q
    printf '%s\n' '*.o' '*.a' lib/ >.gitignore
    keel-config lm3s6965evb --export=keel
    [ -z "$(git ls-files --others --ignored --exclude-standard)" ]
}

@test "under lld, a script of the program's own places its vectors and its flash words" {
    read -ra keel <<<"$(keel-config mk66fx1m0 --compiler=clang --no-startup --cflags --libs)"
    echo 'void reset(void) {} __attribute__((section(".isr_vector"))) void (*const table[])(void) = {0, reset};
          __attribute__((section(".FlashConfig"))) const int words[4] = {-1, -1, -1, -2};' >a.c
    echo 'SECTIONS { .table 0 : { *(.isr_vector) } .words 0x400 : { *(.FlashConfig) }
          .text : { *(.text*) } .ARM.exidx : { *(.ARM.exidx*) } }' >a.ld
    clang-19 a.c -T a.ld "${keel[@]}" -Wl,-e,reset -o a.elf
    arm-none-eabi-nm a.elf | grep -x '00000000 R table'
    arm-none-eabi-nm a.elf | grep -x '00000400 R words'
}

@test "under lld, sections that the linker gathers have exact bounds" {
    read -ra keel <<<"$(keel-config lm3s6965evb --compiler=clang --cflags --libs)"
    clang-19 -Os "$BATS_TEST_DIRNAME/registry_sections.c" "${keel[@]}" -o a.elf
    keel-run a.elf --timeout=60
}

@test "under lld, --section-start places a section where it is loaded" {
    read -ra keel <<<"$(keel-config lm3s6965evb --compiler=clang --cflags --libs)"
    echo '__attribute__((section(".names"), used)) static const char name[] = "linked";
          int puts(const char *); int main(void) { return puts((char *)0x3f000) < 0; }' >a.c
    for address in 0x3f000 3f000; do
        clang-19 a.c "${keel[@]}" -Wl,--section-start=.names=$address -o a.elf
        runs
    done
}
