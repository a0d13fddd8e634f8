# Builds one program against keel or a peer, and weighs the image.
# Runtimes: keel, keel-small, newlib-nano, newlib, picolibc, picolibc-release, picolibc-report.
# Cores: m3, m0, arm7.

bench=$(cd "${BASH_SOURCE[0]%/*}" && pwd)
checkout=${bench%/*}
# shellcheck source=tests/support/boards.bash
. "$checkout/tests/support/boards.bash"

stack=2048

# Every core gets 64 KiB of RAM. microbit has less, so ARMv6-M code runs on the M3's board, where it
# executes the same instructions. The image names its core, and that chooses the timing table.
choose_core() {
    target=lm3s6965evb machine=lm3s6965evb cpu=cortex-m3 port=cortex-m ram=0x20000000
    case $1 in
    m0) target=microbit cpu=cortex-m0 ;;
    arm7) target=versatilepb machine=versatilepb cpu=arm7tdmi port=arm7 ram=0x200000 ;;
    esac
}

prints_floats() { grep -qE '%[0-9.]*[efg]' "$1"; }

# usage: build_keel RUNTIME IMAGE SOURCE FLAG...
build_keel() {
    local choices="--stack=$stack --set=ram=64K@$ram --set=qemu=$machine" libraries=()
    [[ $1 != keel-small ]] || choices+=" --small"
    prints_floats "$3" || choices+=" --printf=int"
    [[ $3 != *.cpp ]] || libraries=(-lstdc++_nano)
    OPTIONS=$choices firmware "$target" "${@:2}" "${libraries[@]}"
}

# usage: peer_flags RUNTIME SOURCE   The library, with its cheapest printf that serves.
peer_flags() {
    case $1 in
    newlib-nano)
        echo --specs=nano.specs
        ! prints_floats "$2" || echo -u_printf_float
        ! grep -q scanf "$2" || echo -u_scanf_float
        ;;
    newlib) prints_floats "$2" || printf '%s\n' -Dprintf=iprintf -Dsnprintf=sniprintf ;;
    picolibc*)
        echo --specs=picolibc.specs
        prints_floats "$2" || echo -DPICOLIBC_INTEGER_PRINTF_SCANF
        [[ $1 != *-release ]] || echo --picolibc-buildtype=release
        ;;
    esac
}

# usage: cross SOURCE ARGUMENT...   The compiler, set up for the core and for that source's language.
cross() {
    local language=()
    [[ $1 != *.cpp ]] || language=(-fno-rtti -fno-exceptions)
    arm-none-eabi-gcc -mcpu="$cpu" -Os -w -ffunction-sections -fdata-sections "${language[@]}" \
        -I"$checkout" -I"$checkout/crt/$port" "${@:2}"
}

# usage: build_peer RUNTIME IMAGE SOURCE FLAG...
build_peer() {
    local flags needs rest=(-nostartfiles "$bench/peers/start.c" "$bench/peers/system.c")
    mapfile -t flags < <(peer_flags "$1" "$3")
    # <cstdio> would undo newlib's two macros, and then not find what they had renamed.
    [[ $1 != newlib || $3 != *.cpp ]] || flags=()
    [[ $1 != picolibc-report ]] || rest=(--crt0=semihost --oslib=semihost)
    cross "$3" "${flags[@]}" "${@:4}" -c "$3" -o "$2.o" || return

    needs=$(arm-none-eabi-nm -u "$2.o")
    [[ $3 != *.cpp ]] || rest+=("$bench/peers/shims.cpp" -lstdc++_nano)
    [[ $needs == *_Zn[aw]j* ]] || rest+=(-DNO_HEAP)
    # Without this, newlib-nano drops static destructors and says nothing.
    [[ $needs != *__aeabi_atexit* ]] || rest+=(-u__register_exitproc)
    cross "$3" "${flags[@]}" "${@:4}" "$2.o" "${rest[@]}" -o "$2" \
        -T /usr/lib/picolibc/arm-none-eabi/lib/picolibc.ld -Wl,--gc-sections \
        -Wl,--defsym=__{flash=0,flash_size=256K,ram="$ram",ram_size=64K,stack_size="$stack"} || return

    printf '%s\0' target="$target" core="$cpu" qemu="$machine" ram="$ram,0x10000" >"$2.facts"
    arm-none-eabi-objcopy --add-section .keel.target="$2.facts" "$2"
}

# usage: build RUNTIME IMAGE SOURCE FLAG...
build() {
    if [[ $1 == keel* ]]; then build_keel "$@"; else build_peer "$@"; fi
}

# usage: section_bytes FILE PATTERN
section_bytes() {
    arm-none-eabi-size -A "$1" | awk -v names="^[.]($2)" '$1 ~ names { sum += $2 } END { print sum + 0 }'
}

# usage: flash_bytes IMAGE   Leaves out the vector table, whose length is the chip's choice.
flash_bytes() {
    local table
    table=$(arm-none-eabi-nm -S -td "$1" | awk '$4 == "__interrupt_vector" { print $2 + 0 }')
    arm-none-eabi-objcopy -O binary "$1" "$1.bin"
    echo $(($(wc -c <"$1.bin") - ${table:-$(section_bytes "$1" isr_vector)}))
}

ram_bytes() { section_bytes "$1" 't?(data|bss)($|[.])'; }
