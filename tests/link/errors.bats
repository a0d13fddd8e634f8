#!/usr/bin/env bats
# A link that cannot give a working image fails, and says why.

# shellcheck source=tests/link/support/helpers.bash
source "$BATS_TEST_DIRNAME/support/helpers.bash"

empty='int main(void) { return 0; }'

@test "a C++ handler or hook without extern \"C\" is refused, also alone in a library" {
    for lto in -fno-lto -flto; do
        rm -f ./*.a
        LANGUAGE_OF=c++ library board 'void SysTick_Handler() {}' "$lto"
        refused 'SysTick_Handler in ./libboard.a' program "$empty" "$lto" -L. -lboard
        [[ $output == *'extern "C"'* ]]
    done
    echo 'void SystemInit() {} int main() {}' >a.cpp
    refused 'extern "C"' firmware lm3s6965evb a.elf a.cpp
    echo 'namespace board { void SysTick_Handler() {} } int main() {}' >a.cpp
    refused 'extern "C"' firmware lm3s6965evb a.elf a.cpp
}

@test "a handler that is in no vector is refused" {
    refused "the handler's name is SysTick_Handler" program "$empty void Systick_Handler(void) {}"
    refused 'IRQ64_Handler in' program "$empty void IRQ64_Handler(void) {}"
    refused --cmsis-header program "$empty void USART9_IRQHandler(void) {}" -flto
    TARGET=versatilepb refused 'in no vector' program "$empty void SysTick_Handler(void) {}"
    program "$empty void Error_Handler(void) {} void HAL_UART_IRQHandler(void) {}"
    program "$empty void USART9_IRQHandler(void) {}" -u USART9_IRQHandler
}

@test "a function that is only named like a handler links, though all its calls are inlined" {
    for lto in -fno-lto -flto; do
        program 'volatile int n; void USART9_IRQHandler(void) { n++; } void timer0a_isr(void) { n--; }
                 void systick_isr(void) {} void SysTick_Handler(void) {} void CAN_RX_Handler(void) {}
                 int main(void) { USART9_IRQHandler(); timer0a_isr(); return n; }' -O2 "$lto" 2>errors
        [[ $(<errors) == 'keel: warning: CAN_RX_Handler'* && $(wc -l <errors) == 1 ]]
    done
}

@test "an ARM7 vector entry in Thumb state is refused" {
    TARGET=versatilepb-thumb refused -marm program "$empty void IRQ_Entry(void) {}"
}

@test "an image that does not fit says what overflowed" {
    refused "region \`RAM' overflowed" program 'volatile char a[62000]; int main(void) { return a[1]; }'
    refused "region \`FLASH' overflowed" \
        program 'const char a[262100] = {1}; volatile int i; int main(void) { return a[i]; }'
    refused "RAM" program '_Thread_local volatile char a[62000]; int main(void) { return a[1]; }'
}

@test "flags for a variant that keel does not ship, or that the core cannot run, are refused" {
    for flags in -mcpu=cortex-a9 -mcpu=cortex-m4 '-mfpu=fpv4-sp-d16 -mfloat-abi=hard' -mcpu=arm7tdmi; do
        read -ra words <<<"$flags"
        refused 'no library variant' program "$empty" "${words[@]}"
    done
    refused big-endian program "$empty" -mbig-endian
    TARGET=versatilepb refused '(arm7tdmi) lacks' program "$empty" -mcpu=arm926ej-s
    library m3 'int twice(int n) { return 2 * n; }'
    TARGET=microbit refused '(cortex-m0) lacks' program "int twice(int); int main(void) { return twice(0); }" libm3.a
}

@test "each float ABI links and runs" {
    for abi in soft softfp hard; do
        for TARGET in mps2-an386 mps3-an547; do
            program 'int puts(const char *); float sinf(float); volatile float x = 2;
                     int main(void) { return sinf(x) > 0.9F ? puts("linked") < 0 : 1; }' "-mfloat-abi=$abi" -lm
            runs
        done
    done
}

@test "a script or start-up code beside keel's is refused with the remedy" {
    refused --use-script program "$empty" -T "$support/own.ld"
    refused --no-startup program "$empty void Reset_Handler(void) {}"
    refused --stack=SIZE program "$empty" -Wl,--defsym=__stack_size=0x400
    OPTIONS=--no-startup refused 'add -T FILE' program "$empty"
}

@test "with --no-startup, a script that lacks the heap's bounds is refused" {
    handler='void SysTick_Handler(void) {}'
    sed '/__ram_end/d' "$support/own.ld" >endless.ld
    OPTIONS=--no-startup refused 'must define _end and __ram_end' program \
        "void *malloc(unsigned), *volatile p; int main(void) { return !(p = malloc(1)); } $handler" \
        "$support/own_start.c" -T endless.ld
}

@test "keel-config reads every spelling of a size, and names what is wrong with a bad word" {
    for size in 2048 0x800 2K 2k; do
        keel-config lm3s6965evb "--stack=$size" --script | grep -qx '__stack_size = 0x800;'
    done
    keel-config stm32vldiscovery --script | grep -qx '__stack_size = 0x800;'
    keel-config mps2-an386 --script | grep -qx '__stack_size = 0x1000;'
    refused 'not a size' keel-config lm3s6965evb --libs --stack=big
    refused 'at least 256' keel-config lm3s6965evb --libs --stack=0
    refused 'overflows' keel-config lm3s6965evb --libs --stack=65K
    refused 'needs a value' keel-config lm3s6965evb --libs --stack
    refused 'unknown option --smal' keel-config lm3s6965evb --libs --smal
    refused 'choose float or int' keel-config lm3s6965evb --libs --printf=none
    refused 'is for ARM7' keel-config lm3s6965evb --libs --irq-stack=1K
    refused 'has no FPU' keel-config microbit --libs --float-abi=hard
    refused 'No such file' keel-config microbit --libs --use-script=absent.ld
    refused 'name a board' keel-config --libs
    refused 'say what to print' keel-config microbit
}

@test "a script that was kept from another release is refused with the upgrade step" {
    keel-config lm3s6965evb --script | grep -v __keel_layout >kept.ld
    OPTIONS=--use-script=kept.ld refused 'print it afresh' program "$empty"
}

@test "a stack's size that a kept script would overrule is refused" {
    keel-config versatilepb --stack=2K --irq-stack=512 --script >kept.ld
    TARGET=versatilepb OPTIONS='--use-script=kept.ld --stack=2K --irq-stack=512' program "$empty"
    TARGET=versatilepb OPTIONS='--use-script=kept.ld --stack=3K' refused 'the main stack another size' program "$empty"
    TARGET=versatilepb OPTIONS='--use-script=kept.ld --irq-stack=1K' refused 'the irq stack another size' program "$empty"
}

@test "tests that stay behind in a library are reported" {
    library more '#include <keel/test.h>
KEEL_TEST(second) { KEEL_CHECK(0); }'
    local first='#include <keel/test.h>
KEEL_TEST(first) { KEEL_CHECK(1); }'
    run -0 program "$first" libmore.a
    [[ $output == *'the tests in libmore.a(more1.o) are left out'* ]]
    run -0 program "$first" -Wl,--whole-archive libmore.a -Wl,--no-whole-archive
    [[ ! $output ]]
}

@test "an option's value may be the next word, in every command" {
    keel-config lm3s6965evb --stack 2K --script | grep -qx '__stack_size = 0x800;'
    program 'int puts(const char *); int main(void) { return puts("linked") < 0; }'
    echo linked >wanted
    keel-run --expect wanted a.elf --timeout 60
    rm a.elf
    refused 'needs a value' keel-config lm3s6965evb --stack --libs
    refused 'takes no value' keel-config lm3s6965evb --libs --small=yes
}
