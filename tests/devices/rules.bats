#!/usr/bin/env bats
# Users' own rules: patterns, inheritance, the memory map that follows, and mistakes.

load support/devices

CHIP='core=cortex-m3 flash=64K@0 ram=16K@0x20000000'

# usage: bad WORDS LINE...   A file of those lines is refused, even for a target that is not in it.
bad() {
    printf '%s\n' "${@:2}" >bad.rules
    refuses "$1" microbit --rules=bad.rules
}

@test "patterns match the names in the fixture, and no others" {
    local pattern names name
    while read -r pattern names; do
        echo "$pattern $CHIP" >one.rules
        for name in ${names%|*}; do
            keel-config "$name" --rules=one.rules --cflags
        done
        for name in ${names#*|}; do
            refuses "'$name'" "$name" --rules=one.rules
        done
    done < <(grep -v '^#' "$SUPPORT/patterns.txt")
}

@test "a file in the first release's grammar keeps its meaning" {
    cp "$SUPPORT/version-1.rules" v1.rules
    describes 'acme10s-qfn --rules=v1.rules' 'cortex-m4, FPU, MPU, VTOR' \
        'flash 0x08000000-0x0800ffff' 'ram 0x20000000-0x20003fdf' 'fast 0x10000000-0x10001fff' \
        'backup 0x40000000-0x400003ff' 'guard 0x1ffff000-0x1fffffff' 'interrupts 8' 'quirk crp'
    describes 'acme-robot --rules=v1.rules' '0x0803ffff 256K' '0x10000fff 4K' 'the large one, #2'
    describes 'acme-arm7 --rules=v1.rules' 'core arm7tdmi'
    refuses 'cannot boot acme99: it needs a signed image' acme99 --rules=v1.rules
    OPTIONS=--rules=v1.rules with_handlers acme10s SERIAL_Isr TIMER_Isr
    in_vector main.elf 1 SERIAL_Isr
    in_vector main.elf 3 TIMER_Isr
}

@test "a file means the same however an editor saves it" {
    local file sample=$SUPPORT/version-1.rules
    sed 's/$/\r/' "$sample" >'with crlf.rules'
    tr '\n' '\r' <"$sample" >cr.rules
    { printf '\xef\xbb\xbf' && head -c -1 "$sample"; } >'bom,no newline.rules'
    iconv -t UTF-16 "$sample" >utf-16.rules
    keel-config acme-robot --rules="$sample" --describe >wanted
    for file in *.rules; do
        keel-config acme-robot --rules="$file" --describe | diff wanted -
    done
    iconv -t UTF-16LE "$sample" >wide.rules
    refuses 'save it as UTF-8' acme-robot --rules=wide.rules
}

@test "the last file comes first, and a rule can refine the one that it hides" {
    echo 'stm32f407vg stm32f407vg ram.sdram=8M@0xc0000000' >first.rules
    echo 'stm32f407vg stm32f407ze ram=64K' >second.rules
    describes 'stm32f407vgt6 --rules=first.rules' 'sdram 0xc0000000' '0x080fffff'
    describes 'stm32f407vgt6 --rules=first.rules --rules=second.rules' '0x0807ffff' '0x2000ffff'
}

@test "a whole name beats another rule's suffix" {
    printf '%s\n' 'robot2 stm32f103c8' 'robot2b stm32f103ze' >robots.rules
    describes 'robot2b --rules=robots.rules' '512K'
}

@test "the command line describes a chip, or changes one" {
    describes "mine --set=${CHIP// / --set=}" '-mcpu=cortex-m3' 'ram 0x20000100-0x20003fff'
    describes 'mine --set=parent=lpc1768 --set=flash=256K' 'quirk lpc-checksum' '0x0003ffff'
    describes 'stm32f103c8 --set=FLASH=128k' '0x08000000-0x0801ffff'
    refuses 'mine has no ram' mine --set=core=cortex-m0 --set=flash=4K@0
    refuses '--set: flash has no address' mine --set=core=cortex-m0 --set=flash=4K
    refuses "--set: 'flash' is not KEY=VALUE" microbit --set=flash
    refuses 'a cortex-m0 has no FPU' microbit --set=fpu=fpv4-sp-d16
    refuses 'at most 32 interrupts' microbit --set=irq.32=EXTRA
    refuses 'both interrupt 1 and interrupt 30' microbit --set=irq.30=RADIO
}

@test "adjacent RAM joins, but kept memory and the boot ROM's share stay apart" {
    describes 'microbit --set=ram.b=4K@0x20005000 --set=ram.a=4K@0x20004000' '0x20000000-0x20005fff'
    describes 'microbit --set=ram.low=4K@0x1ffff000' 'ram 0x1ffff000-0x20003fff'
    describes 'microbit --set=kept.a=4K@0x20004000' 'ram 0x20000000-0x20003fff' 'a 0x20004000'
    describes 'lpc1768 --set=ram.a=4K@0x10008000' 'ram 0x10000000-0x10007fdf' 'a 0x10008000'
    refuses 'overlaps ram' microbit --set=ram.a=4K@0x20003000
    refuses 'off the end of the address space' microbit --set=ram.a=4M@0xfff00000
}

@test "the guard covers no memory, and comes out of RAM where there is no gap" {
    describes 'lm3s6965 --set=ram.a=4K@0x1fff0000' 'guard 0x1fff8000-0x1fffffff'
    describes 'lm3s6965 --set=kept.a=4K@0x1ffff000' 'guard 0x20000000-0x200000ff' 'ram 0x20000100'
    describes 'nrf52840 --set=ram=128K@0x20002000' 'guard 0x20002000-0x200020ff' 'ram 0x20002100'
    describes 'nrf52840 --set=ram-reserved-start=0x2008' 'guard 0x20002100-' 'ram 0x20002200'
}

@test "a mistake is reported with its file, line and cause" {
    bad "bad.rules:2: unknown key 'flsh'" '# note' 'chip flsh=4K'
    bad "bad.rules:3: ram=4g: '4g' is not a size" 'chip' '' '  ram=4G'
    bad 'bad.rules:1: ram=4k@2: an address and a size are multiples of 4' 'chip ram=4K@2'
    bad 'bad.rules:1: mpu=maybe: choose from yes, no' 'chip mpu=maybe'
    bad 'bad.rules:1: core=cortex-a9: the cores are arm7tdmi cortex-m0' 'chip core=cortex-a9'
    bad 'bad.rules:1: quirks=magic: choose from' 'chip quirks=magic'
    bad "bad.rules:1: the pattern 'chip[12' has a '[' with no ']'" 'chip[12 mpu=no'
    bad "bad.rules:1: the pattern 'chip{a' has a '{' with no '}'" 'chip{a mpu=no'
    bad "bad.rules:1: the parent '@nothing' is neither" 'chip @nothing'
    bad "bad.rules:2: the parent 'stm32f407' is neither" 'chip' ' when chip stm32f407'
    bad "bad.rules:1: '=' is not KEY=VALUE" 'chip ram = 4K'
    bad 'bad.rules:1: this line is indented' ' ram=4K'
    bad "bad.rules:2: a rule starts with a pattern, not 'ram=4K'" 'chip' 'ram=4K'
    bad "bad.rules:1: 'when' needs a pattern" 'chip when ram=4K'
    bad 'bad.rules:1: a quotation is not closed' 'chip note="open'
    bad "bad.rules:1: ram.a;b=4k: a bank's name" 'chip ram.a;b=4k'
    bad "bad.rules:1: kept.data=4k: that name belongs" 'chip kept.data=4k'
    bad "bad.rules:1: irq.0=A,B): 'B)' cannot start" 'chip irq.0=A,B)'
    bad 'bad.rules:1: qemu=a,b: only letters' 'chip qemu=a,b'
}

@test "a cycle of parents is reported, and so is a runaway family tree" {
    bad "bad.rules:3: a cycle of parents: '@c' inherits from '@a'" '@a @b' '@b @c' '@c @a'
    bad "bad.rules:2: a cycle of parents" 'chip1 chip2' 'chip2 chip1'
    bad "bad.rules:1: a cycle of parents" 'chip chip'
    local lines=() i
    for i in {1..60}; do
        lines+=("@g$i @g$((i + 1)) @g$((i + 1))")
    done
    bad 'at most 256 ancestors' "${lines[@]}" @g61
}

@test "braces in a list of names stand for a run of interrupts" {
    echo "chip $CHIP irq.1=T{9-10},-,P{A-B}_{RX,TX}/Q{0-3},LAST" >chip.rules
    OPTIONS=--rules=chip.rules with_handlers chip T10_IRQHandler PB_RX_IRQHandler Q3_IRQHandler \
        LAST_IRQHandler
    in_vector main.elf 2 T10_IRQHandler
    in_vector main.elf 6 PB_RX_IRQHandler
    in_vector main.elf 7 Q3_IRQHandler
    in_vector main.elf 8 LAST_IRQHandler
    bad 'is not a range' 'chip irq.0=T{3-1}'
    bad 'is not a range' 'chip irq.0=T{1-}'
    bad 'differ in length' 'chip irq.0=T{1-3}/U{1,2}'
    bad "'T{1' cannot start" 'chip irq.0=T{1'
    bad 'that many' 'chip irq.0=T{0-4000000000}'
    bad 'that many' 'chip irq.0=T{0-400}{0-400}{0-400}{0-400}'
    bad 'that many' 'chip isr.495=a,b'
}
