#!/usr/bin/env bats
# What boot ROMs, flash controllers and bootloaders read, and the stores that only some parts need.

load ../vendor/support/vendor

MAIN='volatile int n = 1; int main(void) { return n - 1; }'

# usage: has_words IMAGE OFFSET WORD...
has_words() {
    diff <(words_of "$1" "$2" $(($# - 2))) <(printf '%d\n' "${@:3}")
}

# usage: crc_mpeg2 FILE LENGTH
crc_mpeg2() {
    perl -e 'read STDIN, $_, shift; $c = 0xffffffff;
        for $byte (unpack "C*") {
            $c ^= $byte << 24;
            $c = ($c << 1 ^ ($c >> 31) * 0x04c11db7) & 0xffffffff for 1 .. 8;
        }
        printf "0x%08x\n", $c' "$2" <"$1"
}

@test "the words that can lock a part leave it open, by every route" {
    local route erased=0xffffffff
    echo "$MAIN" >main.c
    for route in $ROUTES; do
        link_by "$route" mk66fx1m0 main.elf main.c
        has_words main.elf 0x400 $erased $erased $erased 0xfffffffe
        link_by "$route" s32k116 main.elf main.c
        has_words main.elf 0x400 $erased $erased $erased 0xffff7ffe
        link_by "$route" r7fa4m1ab main.elf main.c
        [[ $(words_of main.elf 0x400 15 | sort -u) == $((erased)) ]]
        link_by "$route" lpc845 main.elf main.c
        has_words main.elf 0x2fc $erased
    done
}

@test "no bootloader's size lets code reach those words" {
    echo "$MAIN" >main.c
    OPTIONS=--bootloader=0x200 firmware mk20dx256 main.elf main.c
    has_words main.elf 0x20c 0xfffffffe
    OPTIONS=--bootloader=0x400 run ! firmware mk20dx256 main.elf main.c
    OPTIONS=--bootloader=0x404 fails_with 'would end inside' firmware mk20dx256 main.elf main.c
}

@test "a program's own words take their place, with a warning if they lock the part" {
    echo "$MAIN"' __attribute__((section(SECTION), used)) const unsigned own[] = {WORDS};' >main.c
    warns '' mk20dx256 main.c -DSECTION='".FlashConfig"' -DWORDS=-1,-1,-1,0xfffff9de
    has_words main.elf 0x40c 0xfffff9de
    warns 'can lock the part' mk20dx256 main.c -DSECTION='".flashconfig"' -DWORDS=-1,-1,-1,-1
    fails_with 'exactly 16 bytes' firmware mk20dx256 main.elf main.c -DSECTION='".FlashConfig"' -DWORDS=-1
    warns 'can lock the part' lpc1768 main.c -DSECTION='".crp"' -DWORDS=0x12345678
    has_words main.elf 0x2fc 0x12345678
}

@test "an RP2040's image starts with a second stage that has its CRC, and an RP2350's has its block" {
    local route
    echo "$MAIN" >main.c
    for route in $ROUTES; do
        link_by "$route" rp2040 main.elf main.c
        (($(address_of main.elf __keel_vectors) == 0x10000100))
        arm-none-eabi-objcopy -O binary main.elf main.bin
        crc_mpeg2 main.bin 252
        has_words main.elf 252 "$(crc_mpeg2 main.bin 252)"
        link_by "$route" rp2350 main.elf main.c
        has_words main.elf $((4 * (16 + 52))) 0xffffded3 0x10210142 0x1ff 0 0xab123579
    done
    OPTIONS=--bootloader=16K firmware rp2040 main.elf main.c
    (($(address_of main.elf __keel_vectors) == 0x10004000))
    echo '__attribute__((section(".boot2"), used)) const unsigned own[64] = {7};' >own.c
    fails_with 'quirks=rp2040' firmware rp2040 main.elf main.c own.c
    OPTIONS=--set=quirks=rp2040 warns '' rp2040 main.c own.c
    has_words main.elf 0 7
}

@test "a .uf2 holds the image in numbered blocks" {
    echo "$MAIN" >main.c
    firmware rp2040 main.elf main.c
    keel-image main.elf 'main file.UF2'
    arm-none-eabi-objcopy -O binary main.elf main.bin
    perl -e '$/ = \512; @blocks = <STDIN>;
        for (@blocks) {
            @wanted = (0x0a324655, 0x9e5d5157, 0x2000, 0x10000000 + 256 * $i, 256, $i++ + 0,
                scalar @blocks, 0xe48bff56, 0x0ab16f30);
            "@wanted" eq join " ", unpack "V8 x476 V" or die "block $i is wrong";
            print substr $_, 32, 256;
        }' <'main file.UF2' >payload
    truncate -s %256 main.bin
    cmp main.bin payload
    firmware lm3s6965 main.elf main.c
    fails_with '--set=uf2=' keel-image main.elf main.uf2
    fails_with 'a .bin or a .uf2' keel-image main.elf main.hex
    fails_with 'not an ELF file' keel-image main.c main.bin
}

@test "an image with .image_info states its length, and gets its CRC" {
    local route more
    echo 'extern const char __image_size[];
        __attribute__((section(".image_info"), used)) const void *const size = __image_size;
        MORE volatile char c = 1; int main(void) { return c; }' >main.c
    for route in $ROUTES; do
        for more in '' _Thread_local '__attribute__((section(".ccm_data")))'; do
            link_by "$route" 'stm32f407vg --bootloader=16K' main.elf main.c -DMORE="$more" \
                -Wl,--fatal-warnings
            arm-none-eabi-objcopy -O binary main.elf plain.bin
            has_words main.elf $((4 * (16 + 82))) "$(wc -c <plain.bin)"
            keel-image main.elf main.bin
            cmp main.bin <(cat plain.bin && gzip <plain.bin | tail -c 8 | head -c 4)
        done
    done
}

# usage: stores OPTION   Prints what start-up writes to peripherals that the board lacks.
stores() {
    echo "$MAIN" >main.c
    OPTIONS=$1 firmware mps2-an386 main.elf main.c
    on_qemu mps2-an386 -kernel main.elf -trace memory_region_ops_write 2>&1 |
        sed -nE 's/.* addr (0x4[0-9a-f]{7}) value (0x[0-9a-f]+) size (.).*/\1=\2:\3/p' | xargs
}

@test "start-up stops a Kinetis's and an S32K1's watchdog, and sets the bits that a rule names" {
    [[ $(stores --set=quirks=kinetis) == '0x4005200e=0xc520:2 0x4005200e=0xd928:2 0x40052000=0x1d2:2' ]]
    [[ $(stores --set=quirks=s32k) == '0x40052004=0xd928c520:4 0x40052000=0x2120:4 0x40052008=0xffff:4' ]]
    [[ $(stores --set=set-bits=0x78@0x40052000) == 0x40052000=0x78:4 ]]
    holds "$(keel-config samd21g18a --describe)" '0x80 at 0x41004004'
    refuses BITS@ADDRESS lpc55s69 --set=set-bits=1
}

@test "an S32K1's RAM is written whole after power-on, and only then" {
    echo 'int main(void) { return *(volatile char *)0x2000fffc; }' >main.c
    OPTIONS='--set=quirks=s32k --set=ram=32K --set=ram-reserved-end=32 --set=ram.upper=32K@0x20008000' \
        firmware mps2-an386 main.elf main.c
    arm-none-eabi-objcopy -O binary main.elf warm.bin
    # The board has no register for the cause of a reset, so point start-up at a word with its bits set.
    perl -0777 -pe 's/\x08\xf0\x07\x40/\x00\x04\x00\x00/' warm.bin >cold.bin
    run -9 on_qemu mps2-an386 -kernel warm.bin -device loader,addr=0x2000fffc,data=9,data-len=4
    run -0 on_qemu mps2-an386 -kernel cold.bin -device loader,addr=0x2000fffc,data=9,data-len=4
}

@test "a Cortex-M7 whose data cache is off never cleans it" {
    echo '#include <keel/start.h>
        __attribute__((section(".noinit"))) volatile int kept;
        int main(void) { kept = 1; keel_reset(); }' >main.c
    OPTIONS=--set=board=no firmware mps2-an500 main.elf main.c
    on_qemu mps2-an500 -kernel main.elf -no-reboot -trace nvic_sysreg_write 2>trace
    grep -q 'addr 0xf50 ' trace
    run -1 grep 'addr 0xf68 ' trace
}

@test "a part that keel cannot boot, or whose memory is unknown, takes the heap and the library" {
    local option
    for option in --heap-only --no-startup --module; do
        describes "MIMXRT1062DVL6A $option" 'cortex-m7 -mthumb -mfpu=fpv5-d16'
        describes "mkl25z128vlk4 $option" cortex-m0plus
        describes "lpc4330 $option" 'cortex-m4, FPU'
        describes "stm32wl55jc-m0 $option" cortex-m0plus
        describes "stm32f407 $option" 'cortex-m4, FPU'
        describes "mychip --set=core=cortex-m23 $option" cortex-m23
    done
    refuses 'leaves the memory size open' stm32f --heap-only
    refuses 'flash configuration block' mimxrt1062
    refuses 'lock it for good' mk22fn512vlh12
}
