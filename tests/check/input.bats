#!/usr/bin/env bats
# Files and facts that are not what keel-check expects.
# shellcheck disable=SC2016,SC2154
load support/common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    program lm3s6965evb main.c <<'END'
volatile int sink;
int walk(int n) { if (n) { walk(n - 1); walk(n - 2); } return sink; }
int main(void) { return walk(sink); }
END
}

setup() { cd "$BATS_TEST_TMPDIR" && cp "$BATS_FILE_TMPDIR"/{t.elf,main.c} .; }

# usage: refuses WORDS ARGUMENT...
refuses() {
    run -2 --separate-stderr keel-check "${@:2}"
    echo "$stderr"
    [[ -z $output && ${#stderr_lines[@]} == 1 && $stderr == *"$1"* ]]
}

@test "a missing, foreign, truncated or stripped file gets one line and status 2" {
    refuses "No such file" absent.elf
    refuses "Is a directory" .
    refuses "not an ELF file" main.c
    refuses "not an ELF file" /dev/null
    refuses "not a 32-bit little-endian ARM image" "$(command -v keel-check)"
    arm-none-eabi-gcc -c main.c
    refuses "not a linked image" main.o
    for size in 20 100 5000; do
        head -c $size t.elf >short.elf
        refuses "truncated" short.elf
    done
    arm-none-eabi-strip t.elf -o stripped.elf
    refuses "stripped" stripped.elf
    refuses "neither an ARM object nor a library" t.elf main.c
    refuses "No such file" t.elf absent.a
    refuses "name the image"
    refuses "unknown option --jason" t.elf --jason
}

@test "an image without debug information is still checked" {
    arm-none-eabi-strip --strip-debug t.elf
    finds recursion
}

@test "a truncated object or library is refused" {
    echo 'void TIM2_IRQHandler(void) {}' | arm-none-eabi-gcc -c -xc - -o whole.o
    arm-none-eabi-ar rcs whole.a whole.o
    for cut in o:-8 a:-8 a:100; do
        head -c "${cut#*:}" "whole.${cut%:*}" >part
        refuses "part: the file is truncated" t.elf part
    done
}

@test "a malformed fact gets its file, line and cause" {
    printf '\n# about walk\nrecurse walk 3\n' >facts
    refuses "facts:3: 'recurse' is no kind of fact" t.elf --facts=facts
    for fact in "recursion walk:the form is" "recursion walk 0:at least 1" "uses walk -4:not a number" \
        "uses walk 99999999999:not a number" "priority a 1 2:the form is"; do
        echo "${fact%:*}" >facts
        refuses "${fact#*:}" t.elf --facts=facts
    done
    echo "recursion walk 3" | iconv -t UTF-16LE >facts
    refuses "not a text file" t.elf --facts=facts
}

@test "facts mean the same however an editor saved them" {
    echo "recursion walk 3" >facts
    keel-check t.elf --facts facts >plain
    printf '\xef\xbb\xbf\r\n\tRECURSION  walk 0x3 # why\r\n\r\nallow unwinder' >"my facts"
    keel-check t.elf --facts="my facts" | diff - plain
    printf '# why\rrecursion walk 3\r' | iconv -t UTF-16 >wide
    keel-check t.elf --facts=wide | diff - plain
}

@test "arguments can stand in a file" {
    echo "recursion walk 3" >"my facts"
    keel-check t.elf --facts="my facts" >plain
    printf '"--facts=my facts"\r\n@rest\r\n' >arguments
    echo t.elf >rest
    keel-check @arguments | diff - plain
    refuses "@absent: No such file" @absent
    echo @circle >circle
    refuses "name each other" @circle
}

@test "any path comes through JSON as it is" {
    cp t.elf 'a "b" \ é.elf'
    run -1 keel-check --json 'a "b" \ é.elf'
    [[ $(json_pp <<<"$output") == *'"a \"b\" \\ é.elf"'* ]]
}

@test "facts of the first release still apply" {
    finds "" --facts="$support/version-1.facts"
    [[ $(query '$r->{version}, $s{main}{size}, $s{walk}{size}' --facts="$support/version-1.facts") == "1 2048 512" ]]
}

@test "no damaged image makes it crash" {
    "$support/fuzz" 1 120
}
