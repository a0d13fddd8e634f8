#!/usr/bin/env bats
# keel's own rules: what names mean, and what becomes of names that mean nothing.

load support/devices

rules_folder() {
    echo "$(dirname "$(command -v keel-config)")/../share/keel/devices"
}

@test "order codes give the core and the map" {
    describes STM32F407VGT6 '-mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16' '0x08000000-0x080fffff' \
        'ram 0x20000000-0x2001ffff' 'ccm 0x10000000-0x1000ffff' 'backup 0x40024000' 'interrupts 82'
    describes stm32f103c8t6 'core cortex-m3, VTOR' '0x0800ffff' '0x20004fff'
    describes STM32F103xB '0x0801ffff'
    describes stm32f746zgt6 fpv5-sp-d16 'flash 0x08000000' 'ram 0x20000000-0x2004ffff'
    describes stm32h743zit6 fpv5-d16 'ram 0x24000000-0x2407ffff' 'dtcm 0x20000000' 'itcm 0x00000100'
    describes stm32h745zit6-m4 fpv4-sp-d16 'flash 0x08100000' 'ram 0x30000000'
    describes STM32C071RBT6 '0x0801ffff' '0x20005fff'
    describes STM32H533RET6 '0x0807ffff' '0x20043fff'
    describes STM32U5A5ZJT6Q '0x083fffff' '0x2026ffff'
    describes stm32l073rzt6 cortex-m0plus '192K' 'eeprom 0x08080000'
    describes ATSAMD21G18A-AU cortex-m0plus '0x0003ffff' '0x20007fff'
    describes ATSAM3X8EA-AU '0x00080000-0x000fffff' 'sram1 0x20080000'
    describes ATSAME70Q21B-AN '0x00400000-0x005fffff' '0x20400000-0x2045ffff' watchdog
    describes nRF52840-QIAA '0x000fffff' '0x2003ffff'
    describes nRF52832-QFAB-R7 '0x0003ffff' '0x20007fff'
    describes nrf51822_xxac 'core cortex-m0' '0x20007fff'
    describes LM3S6965-IQC50-A2 '0x0003ffff' '0x2000ffff'
    describes TM4C123GH6PMI7 FPU '0x0003ffff' '0x20007fff'
    describes EFM32GG990F1024G-E-BGA112 '0x000fffff' '0x2001ffff'
    describes LPC1768FBD100 'ram 0x10000000-0x10007fdf' 'ahb 0x2007c000-0x20083fff'
    describes LPC2106FBD48/01 arm7tdmi '120K' 'ram 0x40000000-0x4000ffdf'
    describes AT91SAM7S256-AU arm7tdmi '0x00100000-0x0013ffff' '0x00200000-0x0020ffff'
    describes at91sam7s161 '16K'
    describes nRF5340-QKAA 'cortex-m33, FPU' '0x000fffff' '0x2007efff' 'interrupts 69' SystemInit
    describes RP2354A 'cortex-m33, FPU' '0x10000000-0x101fffff' '0x20081fff'
    describes MK20DX256VLH7 'cortex-m4, VTOR' 'ram 0x1fff8000-0x1fffffdf' 'upper 0x20000000-0x20007fff'
    describes FS32K144HFT0VLLT FPU '0x0007ffff' 'upper 0x20000000-0x20006fff'
    describes R7FA4M1AB3CFM FPU '0x0003ffff' '0x20007fff' 'eeprom 0x40100000'
    describes LPC55S69JBD100 'cortex-m33, FPU' 630K '0x2003ffff' 'sramx 0x04000000'
    describes GD32F303CCT6 'cortex-m4, FPU' '0x0803ffff' '0x2000bfff'
    describes GD32F103RKT6 cortex-m3 '0x082fffff' '0x20017fff'
    describes AT32F403ACGT7 FPU '0x080fffff' '0x20017fff'
    describes AT32F435RMT7 FPU '0x083effff' '0x2005ffff'
    describes AT32F421K8U7 'cortex-m4, MPU' '0x0800ffff' '0x20003fff'
    describes LPC1114FN28/102 'cortex-m0' '0x00007fff' '0x10000fdf' 'quirk crp'
    describes LPC1114FBD48/333 '56K' '0x10001fdf'
    describes LPC845M301JBD48 'cortex-m0plus, VTOR' '0x0000ffff' '0x10003fdf' 'quirk lpc-checksum'
}

@test "a vector table is no longer than the part's" {
    describes stm32g474re 'interrupts 102,'
    describes nrf52840 'interrupts 48,'
}

@test "no map spans a hole that the part has" {
    describes stm32l476rg 'ram 0x20000000-0x20017fff' 'sram2 0x10000000'
    describes stm32g474rc 'flash 0x08000000-0x0801ffff'
    describes stm32h743vg 'flash 0x08000000-0x0807ffff'
    describes stm32f205rb 'ram 0x20000000-0x2000bfff'
    describes stm32wb55cc 'ram 0x20000000-0x2000ffff'
    describes stm32wb55vgq6 'ram 0x20000000-0x2000ffff'
    describes sam3u4e 'flash 0x00080000-0x0009ffff'
}

@test "a core has the MPU and the VTOR that its maker gave it" {
    describes stm32l031k6 'cortex-m0plus, VTOR'
    describes stm32l051c8 'cortex-m0plus, MPU, VTOR'
    describes stm32c011f6 'cortex-m0plus, MPU, VTOR'
    describes stm32f303k8 'FPU, VTOR'
    describes stm32f303re 'FPU, MPU, VTOR'
    describes samc21g18a 'cortex-m0plus, MPU, VTOR'
    describes saml21g18b 'cortex-m0plus, VTOR'
    describes nrf52810 'cortex-m4, MPU, VTOR'
}

@test "memory that some published tables leave out is in the map" {
    describes stm32l4p5agi6 'flash 0x08000000-0x080fffff'
    describes stm32h745zgt6-m4 'flash 0x08100000-0x0817ffff'
    describes stm32f745vg 'itcm 0x00000100-0x00003fff'
    describes stm32u575zi 'sram4 0x28000000-0x28003fff'
    describes stm32h7a3zi 'd3 0x38000000-0x38007fff'
    describes samd20e14a 'ram 0x20000000-0x200007ff'
    describes lpc2362 'ram 0x40000000-0x40007fdf'
}

@test "the image ends below the erase sector in which the settings start" {
    local part settings limit
    while read -r part settings limit; do
        keel-config "$part" --settings="$settings" --script >script
        [[ $(sed -n 's/.*? 4 : 0) <= \(0x[0-9a-f]*\),/\1/p' script) == "$limit" ]]
    done <<END
lpc2148 20K
lpc2148 32K 0x00070000
lpc2132 4K 0x00008000
lpc2144 4K 0x00018000
lpc2129 60K 0x00020000
lpc2106 4K 0x0001c000
lpc2368 28K 0x00070000
lpc1768 4K 0x00078000
lpc1343 1K 0x00007000
stm32f401cc 160K 0x08010000
stm32f429zi 1000K 0x08104000
stm32f746zg 800K 0x08020000
stm32f103c8 1K
stm32f103rc 1K 0x0803f800
stm32f030f4 1K
stm32f072c8 1K 0x0800f800
nrf52840 1K 0x000ff000
END
    refuses "sector=4*,8k: '' is not a size" lpc1768 '--set=sector=4*,8K'
}

@test "the guard stops short of option bytes, ROM and external memory" {
    describes stm32f103zg 'guard 0x1ffffc00-'
    describes stm32f407vg 'guard 0x1fffe000-'
    describes stm32g0b1re 'guard 0x1ffffc00-'
    describes tm4c1294ncpdt 'guard 0x18000000-'
    describes stm32l476rg 'guard 0x1ffffc00-'
    describes stm32l073rz 'guard 0x1ffc0000-'
    describes nrf52832-qfaa 'guard 0x18000000-'
    describes nrf52840 'guard 0x1c000000-'
}

@test "a partial name is refused with the choices, unless there is only one size" {
    run -1 keel-config stm32f407 --cflags
    holds "$output" 'leaves the memory size open' 'stm32f407xe cortex-m4 512K' 'stm32f407xg cortex-m4 1M'
    run -1 keel-config STM32F103C --cflags
    holds "$output" stm32f103c8 stm32f103cb
    refuses nrf52832-xxab nrf52832
    refuses 'more: see keel-config --list' stm32
    refuses lm3s8962 lm3s896
    refuses microbit microbi
    describes stm32h750 128K
    describes stm32h750v 128K
}

@test "an unknown name gets the nearest ones" {
    refuses 'stm32f407vg' stm32f470vgt6
    refuses 'did you mean stm32f407ve, stm32f407vg' stm32f407vz
    refuses 'did you mean lm3s6965evb' lm3s6956evb
    refuses 'lpc1768' lpc17680
    refuses 'nrf52840' nrf52480
    refuses 'did you mean stm32' stm32f999zg
    refuses "unknown target 'pentium'. keel-config --list" pentium
    refuses 'cannot be a target' 'chip*/'
    refuses 'cannot be a target' @stm32
}

@test "a part that keel cannot boot is refused with the reason" {
    refuses 'has no flash' LPC4330FET100
    refuses 'has no flash' lpc2220
    refuses 'does not start at reset' stm32wl55jc-m0
}

@test "keel's files pass the checks that users' files get" {
    local file
    for file in "$(rules_folder)"/*.rules; do
        keel-config microbit --rules="$file" --cflags
    done
}

@test "every listed name is a sound target, listed once" {
    keel-config --list | cut -d ' ' -f 1 >names
    (($(wc -l <names) > 1000))
    [[ -z $(sort names | uniq -d) ]]
    xargs -n 1 keel-config --cflags <names >/dev/null
    [[ $(keel-config --list stm32f407 | wc -l) == 2 ]]
}

@test "every third leaf rule links; make test-devices links them all" {
    # The first name that each pattern spells out.
    sed -nE '/^[^@# ]/{s/ .*//; s/\{([^,}]*)[^}]*\}/\1/g; s/\[[^]]*-[^]]*\]|\?/x/g; s/\[(.)[^]]*\]/\1/g; p}' \
        "$(rules_folder)"/*.rules | grep -Fxf <(keel-config --list | cut -d ' ' -f 1) >names
    (($(wc -l <names) > 200))
    sed -n '1~3p' names | xargs "$SUPPORT/link-parts"
}
