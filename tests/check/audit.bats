#!/usr/bin/env bats
# The link audit, the budget, and the check as a part of the link.
# shellcheck disable=SC2016,SC2154
load support/common

compile() { arm-none-eabi-gcc -mcpu=cortex-m3 -Os -g -ffunction-sections -c "$@"; }

# A vendor's kind of project, linked without keel.
vendor_project() {
    cat >start.c <<'END'
extern char _estack[];
int main(void);
void Default_Handler(void) { for (;;) {} }
void Reset_Handler(void) { main(); for (;;) {} }
void SysTick_Handler(void) __attribute__((weak, alias("Default_Handler")));
void USART1_IRQHandler(void) __attribute__((weak, alias("Default_Handler")));
__attribute__((section(".isr_vector"))) void *const vectors[90] = {
    _estack, Reset_Handler, [2 ... 14] = Default_Handler, SysTick_Handler, USART1_IRQHandler,
    [17 ... 89] = Default_Handler};
END
    cat >own.ld <<'END'
ENTRY(Reset_Handler)
_estack = 0x20005000;
_Min_Stack_Size = 0x400;
SECTIONS {
    .isr_vector 0x08000000 : { KEEP(*(.isr_vector)) }
    .text : { *(.text*) *(.rodata*) }
    .ARM.exidx : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; }
    .data 0x20000000 : AT(__exidx_end) { *(.data*) }
    .bss : { *(.bss*) end = .; }
}
END
    compile start.c
}

link_alone() {
    arm-none-eabi-gcc -mcpu=cortex-m3 -nostartfiles --specs=nano.specs --specs=nosys.specs -T own.ld \
        -Wl,--gc-sections start.o "$@" -o t.elf 2>/dev/null
}

@test "a vendor's project has a bound, and the size of its stack is found" {
    vendor_project
    printf '#include <stdio.h>\nint main(void) { return printf("%%d\\n", 3); }' >main.c
    compile main.c
    link_alone main.o
    finds "" start.o main.o
    [[ $(query '$s{main}{size}, $e{Default_Handler}{counted}') == "1024 1" ]]
}

@test "a handler that is in no vector is found in the objects" {
    vendor_project
    cat >main.c <<'END'
volatile int sink;
void Systick_Handler(void) { sink = 1; }
void usart2_isr(void) { sink = 2; }
void TIM2_IRQHandler(void) { sink = 3; }
void Error_Handler(void) { sink = 4; }
void HAL_UART_IRQHandler(void) { sink = 5; }
void uart_isr(void) { sink = 6; }
void USART1_IRQHandler(void) { uart_isr(); }
int main(void) { return 0; }
END
    echo 'void PendSV_Handler() {}' >other.cpp
    compile main.c other.cpp
    link_alone main.o other.o
    run -1 keel-check t.elf
    [[ $output == *"TIM2_IRQHandler in main.c is in no vector"* ]]
    finds "stray-handler stray-handler stray-handler" start.o main.o other.o
    says "the handler's name is SysTick_Handler"
    says "usart2_isr in main.o"
    says 'extern "C"'
    printf 'allow %s\n' Systick_Handler usart2_isr TIM2_IRQHandler PendSV_Handler >facts
    finds "" main.o other.o --facts=facts
}

@test "a weak handler that shadows a strong one in a library is found" {
    vendor_project
    echo 'int main(void) { return 0; }' >main.c
    echo 'volatile int ticks; void SysTick_Handler(void) { ticks++; }' >tick.c
    compile main.c tick.c
    arm-none-eabi-ar rcs "my board.a" tick.o
    link_alone main.o "my board.a"
    finds shadowed-handler start.o main.o "my board.a"
    says "in start.o is linked in place of the one in my board.a(tick.o)"
    link_alone main.o tick.o
    finds "" start.o main.o tick.o
}

@test "a second heap is found" {
    program lm3s6965evb main.c <<'END'
#include <stdlib.h>
static volatile size_t xFreeBytesRemaining = 100;
void *volatile block;
int main(void) { free(block = malloc(xFreeBytesRemaining)); }
END
    finds second-heap
    says "keel's and FreeRTOS's"
}

@test "a function in RAM that calls into flash is found" {
    cat >main.c <<'END'
#include <assert.h>
#include <string.h>
#define IN_RAM __attribute__((section(".ramfunc"), noipa))
char page[256], data[256];
IN_RAM void wait(void) {}
IN_RAM void program(unsigned size) { assert(size); wait(); THEN; page[0]++; }
int main(void) { program(200); }
END
    firmware stm32f407vg t.elf main.c -DTHEN=
    finds ""
    firmware stm32f407vg t.elf main.c -DTHEN='memcpy(page, data, size)'
    finds flash-call
    says "program at main.c:6 runs from RAM but calls memcpy"
}

@test "the unwinder is found" {
    vendor_project
    echo 'volatile int sink; __attribute__((noinline)) void f(void) { sink = 1; } int main(void) { f(); }' >main.c
    compile -funwind-tables main.c
    link_alone main.o
    run -1 keel-check t.elf
    [[ $output == *"exception unwinder"* ]]
}

@test "semihosting is a finding for a part, and not for a board" {
    printf '#include <stdio.h>\nint main(void) { puts("x"); }' >main.c
    for part in stm32f103c8 lpc2106; do
        firmware $part t.elf main.c
        finds ""
        OPTIONS=--semihosting firmware $part t.elf main.c
        finds semihosting
    done
    firmware lm3s6965evb t.elf main.c
    finds ""
}

budget() { query 'map { $r->{budget}{$_}{'"$1"'} } qw('"$2"')'; }

@test "the budget gives each byte to its owner, and adds up" {
    echo 'const char table[1000] = {1}; char buffer[200], state[40] = {1};' >vendor.c
    compile vendor.c
    arm-none-eabi-ar rcs libvendor.a vendor.o
    program lm3s6965evb main.c libvendor.a <<'END'
extern volatile char table[], buffer[], state[];
volatile char mine[300];
int main(void) { return table[1] + buffer[1] + state[1] + mine[1]; }
END
    arm-none-eabi-objcopy -O binary t.elf t.bin
    read -r program keel libraries total free < <(budget flash "program keel libraries total free")
    ((libraries == 1040 && keel > 200 && program + keel + libraries == total))
    ((total == $(stat -c %s t.bin) && total + free == 256 * 1024))
    read -r program keel libraries stacks heap total < <(budget ram "program keel libraries stacks heap total")
    ((libraries == 240 && program >= 300 && program < 364 && stacks == 4096))
    ((program + keel + libraries + stacks + heap == total && total == 65536))
    firmware lm3s6965evb t.elf main.c libvendor.a -Wl,-Map,own.map
    [[ -s own.map && $(budget flash libraries) == 1040 ]]
}

@test "--check runs after the link, and a finding fails it and leaves no image" {
    echo 'int main(void) { volatile char a[SIZE]; return a[3]; }' >main.c
    OPTIONS=--check run -0 firmware lm3s6965evb t.elf main.c -DSIZE=100 -s
    [[ $output == *"Stack main: needs at most"*"Budget"* ]]
    OPTIONS=--check run -1 firmware lm3s6965evb t.elf main.c -DSIZE=5000
    [[ $output == *"can overflow"* && ! -e t.elf ]]
    echo "uses main 100" >facts
    OPTIONS=--check=facts firmware lm3s6965evb t.elf main.c -DSIZE=5000 -flto
}
