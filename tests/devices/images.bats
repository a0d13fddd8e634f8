#!/usr/bin/env bats
# What an image for a part holds, and whether it boots.

load support/devices

# usage: sum_of_words IMAGE COUNT
sum_of_words() {
    local word sum=0
    for word in $(words_of "$1" 0 "$2"); do
        sum=$(((sum + word) & 0xffffffff))
    done
    echo "$sum"
}

@test "parts boot on the machines that model them, and take an interrupt by the vendor's name" {
    local part number handler
    while read -r part number handler; do
        OPTIONS=--semihosting firmware "$part" boot.elf "$SUPPORT/boot.c" -DNUMBER="$number" \
            -DHANDLER="$handler"
        [[ $(keel-run boot.elf </dev/null) == "interrupt $number, and all of RAM" ]]
    done <<END
LM3S6965-IQC50 19 Timer0A_IRQHandler
lm3s811 29 IRQ29_Handler
STM32F100RBT6B 11 DMA1_Channel1_IRQHandler
STM32F205RGT6 80 IRQ80_Handler
STM32F405RGT6 71 USART6_IRQHandler
nRF51822-QFAA 20 SWI0_IRQHandler
END
}

@test "a part's image has no semihosting unless asked" {
    echo 'int puts(const char *); int main(void) { return puts("text"); }' >main.c
    firmware stm32f407vg plain.elf main.c
    OPTIONS=--semihosting firmware stm32f407vg asked.elf main.c
    run -1 grep -q 'bkpt.*0x00ab' <(arm-none-eabi-objdump -d plain.elf)
    grep -q 'bkpt.*0x00ab' <(arm-none-eabi-objdump -d asked.elf)
}

@test "LPC images pass the boot ROM's checksum, and leave the part unlocked" {
    with_handlers lpc1768 NMI_Handler UsageFault_Handler
    [[ $(sum_of_words main.elf 8) == 0 && $(words_of main.elf 0x2fc 1) == $((0xffffffff)) ]]
    with_handlers lpc4357
    [[ $(sum_of_words main.elf 8) == 0 && $(words_of main.elf 0x2fc 1) == $((0xffffffff)) ]]
    with_handlers lpc2148 IRQ_Handler
    [[ $(sum_of_words main.elf 8) == 0 && $(words_of main.elf 0x1fc 1) == $((0xffffffff)) ]]
}

@test "an image behind a bootloader guards the protection word only if it covers it" {
    OPTIONS=--bootloader=256 with_handlers lpc1768
    [[ $(words_of main.elf 0x1fc 1) == $((0xffffffff)) ]]
    keel-config lpc1768 --bootloader=4K --script >script
    run -1 grep -F .crp script
}

@test "behind a bootloader, an ARM7 part's start-up switches the interrupt controller's sources off" {
    local part
    for part in lpc2148 at91sam7s256; do
        OPTIONS=--bootloader=16K with_handlers "$part"
        arm-none-eabi-objdump -d main.elf | grep -q 'bl.*<_*keel_start_board'
    done
    with_handlers lpc2148
    run -1 grep __keel_start_board <(arm-none-eabi-nm main.elf)
}

@test "vendors' names reach their vectors" {
    with_handlers stm32f103c8 USB_LP_CAN1_RX0_IRQHandler RTCAlarm_IRQHandler
    in_vector main.elf 20 USB_LP_CAN1_RX0_IRQHandler
    in_vector main.elf 41 RTCAlarm_IRQHandler
    with_handlers stm32g474re HRTIM1_TIMF_IRQHandler
    in_vector main.elf 74 HRTIM1_TIMF_IRQHandler
    with_handlers nrf52840 SPIM3_IRQHandler
    in_vector main.elf 47 SPIM3_IRQHandler
    with_handlers samd21g18a SERCOM5_Handler
    in_vector main.elf 14 SERCOM5_Handler
    local part number handler
    while read -r part number handler; do
        with_handlers "$part" "$handler"
        in_vector main.elf "$number" "$handler"
    done <<END
stm32g0b1re 29 USART3_4_5_6_LPUART1_IRQHandler
stm32l4r5zi 83 I2C4_ER_IRQHandler
stm32l496zg 83 I2C4_EV_IRQHandler
stm32h723zg 162 TIM24_IRQHandler
same54p20a 77 SERCOM7_OTHER_Handler
nrf52840 0 CLOCK_POWER_IRQHandler
lpc1768 34 CANActivity_IRQHandler
tm4c1294ncpdt 91 GPIOQ7_Handler
END
}

@test "a handler in no vector fails the link" {
    fails_with 'ETH_IRQHandler in' with_handlers stm32f405rg ETH_IRQHandler
    fails_with '--cmsis-header' with_handlers gd32f303cc DMA0_Channel1_IRQHandler
    fails_with 'in no vector' with_handlers tm4c123gh6pm Timer9A_Handler
    fails_with 'in no vector' with_handlers samd51j19a CAN0_Handler
    fails_with 'in no vector' with_handlers stm32f103c8 IRQ43_Handler
    fails_with 'name is SERCOM0_Handler' with_handlers samd21g18a SERCOM0_IRQHandler
    fails_with 'name is TIM2_IRQHandler' with_handlers stm32f103c8 TIM2_isr
    [[ ! -e main.elf ]]
    with_handlers stm32f103c8 Error_Handler HAL_UART_IRQHandler button_isr
}

@test "a handler in no vector fails the link even if it shares a section with live code" {
    local stray='volatile int n; __attribute__((noinline)) void ETH_IRQHandler(void) { n++; }'
    local flags=(-fno-function-sections -O2)
    echo "$stray int main(void) { return n; }" >main.c
    fails_with 'in no vector' firmware stm32f405rg main.elf main.c "${flags[@]}"
    fails_with 'in no vector' firmware stm32f405rg main.elf main.c -Wl,--no-gc-sections
    firmware stm32f405rg main.elf main.c "${flags[@]}" -u ETH_IRQHandler
    local use
    for use in 'void TIM2_IRQHandler(void) { ETH_IRQHandler(); }' \
        'void TIM2_IRQHandler(void) __attribute__((alias("ETH_IRQHandler")));' \
        'void (*volatile hook)(void) = ETH_IRQHandler; void TIM2_IRQHandler(void) { hook(); }'; do
        echo "$stray $use int main(void) { return n; }" >main.c
        firmware stm32f405rg main.elf main.c "${flags[@]}"
    done
}

@test "a weak handler never beats a strong one of another name" {
    echo '__attribute__((weak)) void TIMER0A_IRQHandler(void) {}' >vendor.c
    echo 'void Timer0A_IRQHandler(void) {} int main(void) {}' >main.c
    fails_with 'rename that one to TIMER0A_IRQHandler' firmware lm3s6965 main.elf main.c vendor.c
    echo 'void IRQ19_Handler(void) { for (;;) {} } int main(void) {}' >main.c
    firmware lm3s6965 main.elf main.c vendor.c
    in_vector main.elf 19 IRQ19_Handler
}

@test "flash is reserved for a bootloader and for settings" {
    echo '__attribute__((section(".settings"))) volatile int gain; int main(void) { return gain; }' >main.c
    OPTIONS='--bootloader=16K --settings=2K' firmware stm32f103c8 main.elf main.c
    (($(address_of main.elf __keel_vectors) == 0x08004000))
    (($(address_of main.elf gain) == 0x0800f800))
    arm-none-eabi-objcopy -O binary main.elf main.bin
    (($(wc -c <main.bin) < 4096))
    refuses 'leave none of the 64K' stm32f103c8 --bootloader=32K --settings=32K
    OPTIONS=--bootloader=0x4080 fails_with 'multiple of 256' firmware stm32f103c8 main.elf main.c
}

@test "an image may not share an erase sector with the settings" {
    echo 'const char table[140 << 10] = {1}; int main(int i, char **) { return table[i]; }' >main.cpp
    OPTIONS=--settings=4K firmware stm32f401ce main.elf main.cpp
    OPTIONS=--settings=4K fails_with 'shares a flash sector' firmware stm32f401cc main.elf main.cpp
}

@test "an image behind a bootloader starts, and gets its interrupts" {
    OPTIONS='--semihosting --bootloader=16K' firmware stm32f405rg app.elf "$SUPPORT/boot.c" \
        -DNUMBER=37 -DHANDLER=USART1_IRQHandler
    arm-none-eabi-objcopy -O binary app.elf app.bin
    cat >loader.c <<'END'
__asm__(".section .rodata\n .balign 0x4000\n application: .incbin \"app.bin\"\n .text");
extern void (*const application[])(void);
int main(void) { application[1](); }
END
    firmware netduinoplus2 loader.elf loader.c
    [[ $(keel-run loader.elf </dev/null) == 'interrupt 37, and all of RAM' ]]
}

@test "a variable in backup RAM that the part lacks fails the link" {
    echo '__attribute__((section(".backup"))) volatile int runs; int main(void) { return runs; }' >main.c
    firmware stm32f407vg main.elf main.c
    (($(address_of main.elf runs) == 0x40024000))
    fails_with 'no memory for .backup' firmware stm32f103c8 main.elf main.c
}
