#!/usr/bin/env bats
# What the front catches is found in an image that was linked from exported files.
# shellcheck disable=SC2016,SC2154
load support/common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    for target in lm3s6965evb microbit; do keel-config $target --export="$PWD/$target"; done
}

# usage: exported FILE FLAG...   TARGET may be set.
exported() {
    local kit=$BATS_FILE_TMPDIR/${TARGET:-lm3s6965evb} flags=cflags driver=gcc
    [[ $1 != *.cpp ]] || flags=cxxflags driver=g++
    arm-none-eabi-$driver -Os "@$kit/$flags.rsp" "$@" "@$kit/libs.rsp" -o t.elf
}

compile() { arm-none-eabi-gcc -mcpu=cortex-m3 -Os -ffunction-sections -c "$@"; }

@test "a sound image has no findings, and a budget that is not split" {
    printf '#include <stdio.h>\nvoid SysTick_Handler(void) { puts("x"); }\nint main(void) {}' >main.c
    exported main.c
    finds ""
    [[ $(query 'sort keys %{$r->{budget}}') == "free heap program stacks total" ]]
}

@test "a misspelt or mangled handler is found, with no objects given" {
    echo 'volatile int n; void Systick_Handler(void) { n++; } int main(void) { return n; }' >main.c
    exported main.c
    finds stray-handler
    says "the handler's name is SysTick_Handler"
    echo 'volatile int n; void SysTick_Handler() { n++; } int main() { return n; }' >main.cpp
    for lto in -fno-lto -flto; do
        exported main.cpp $lto
        finds stray-handler
        says 'declare it extern "C"'
    done
}

@test "a weak default that beat a library's handler is found in the inputs" {
    echo 'volatile int n; __attribute__((weak)) void SysTick_Handler(void) { n = 0; } int main(void) {}' >main.c
    echo 'volatile int ticks; void SysTick_Handler(void) { ticks++; }' >tick.c
    compile main.c tick.c
    arm-none-eabi-ar rcs libboard.a tick.o
    exported main.o libboard.a
    finds shadowed-handler main.o libboard.a
}

@test "a fault handler or a weak default that only spins is found, and the front mends both" {
    cat >main.c <<'END'
__attribute__((noinline)) void Error_Handler(void) { __asm__("cpsid i"); while (1) {} }
void HardFault_Handler(void) { Error_Handler(); }
__attribute__((weak)) void PendSV_Handler(void) { for (;;) __asm__("wfi"); }
void SysTick_Handler(void) { for (;;) __asm__("nop"); }
void BusFault_Handler(void) {}
void NMI_Handler(void) {}
int main(void) {}
END
    exported main.c -O0
    finds "spinning-handler spinning-handler spinning-handler"
    firmware lm3s6965evb t.elf main.c -O0
    finds ""
}

@test "code for another core is found, by its instructions if the attributes do not show it" {
    echo 'int divide(int a, int b) { return a / b; }' >vendor.c
    echo 'int divide(int, int); int main(int count, char **words) { return divide(9, count); }' >main.c
    compile vendor.c
    TARGET=microbit exported main.c vendor.o
    finds wrong-core
    arm-none-eabi-objcopy -R .ARM.attributes t.elf
    finds wrong-core
    says "divide at 0x"
    echo 'int divide(int a, int b) { return a + (short)b; }' >vendor.c
    compile -mcpu=cortex-m4 vendor.c
    arm-none-eabi-objcopy -R .ARM.attributes vendor.o
    exported main.c vendor.o
    finds wrong-core
}

@test "RTTI and exceptions are found" {
    echo 'struct A { virtual void f(); } a; void A::f() {} A *volatile p; int main() { p = &a; }' >main.cpp
    arm-none-eabi-g++ -mcpu=cortex-m3 -c main.cpp
    echo 'const int type_info[4] __asm__("_ZTVN10__cxxabiv117__class_type_infoE") = {0};' >support.c
    exported main.o support.c
    finds rtti
    echo 'void __cxa_throw(void) {} void (*volatile thrower)(void); int main(void) { thrower = __cxa_throw; }' >main.c
    exported main.c
    finds exceptions
}

@test "an image from clang and lld is checked like any other" {
    command -v clang++-19 || skip "needs clang-19"
    # shellcheck disable=SC2046 # a list of flags
    clang++-19 -Os "$support/dispatch.cpp" $(keel-config lm3s6965evb --compiler=clang --cxxflags --libs) -o t.elf
    finds ""
}
