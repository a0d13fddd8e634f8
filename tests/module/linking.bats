#!/usr/bin/env bats
# What the link of a module accepts, refuses and writes.
# shellcheck source=tests/module/support/common.bash
. "$BATS_TEST_DIRNAME/support/common.bash"

# usage: refused WORDS FILE [FLAG...]   The file's text comes from stdin.
refused() {
    cat >"$2"
    touch bad.kmod
    run ! module "lm3s6965evb" bad.kmod -include keel/module_self.h "${@:2}"
    echo "$output"
    [[ $output == *"$1"* && ! -e bad.kmod ]]
}

refused_assembly() {
    { echo '#include <keel/module_asm.h>'; echo 'KEEL_EXPORT(f); .data; v: .word 1; keel_function f'
      cat; echo 'keel_end f'; } >bad.S
    run ! module lm3s6965evb bad.kmod bad.S "${@:2}"
    echo "$output"
    [[ $output == *"$1"* && ! -e bad.kmod ]]
}

@test "C that was compiled without the module's flags is refused, with the remedy" {
    echo 'int v; int f(void) { return v++; } KEEL_EXPORT(f);' >plain.c
    for flags in -fno-pic "-fno-pic -mpure-code" -fPIE -fPIC; do
        # shellcheck disable=SC2086
        firmware lm3s6965evb plain.o -c -include keel/module_self.h plain.c $flags
        run ! module lm3s6965evb bad.kmod plain.o
        [[ $output == *"\`f' "*"keel-config --module"* && ! -e bad.kmod ]]
    done
}

@test "assembler that depends on an address is refused" {
    refused_assembly "\`f' holds the absolute address of" <<<'ldr r0, =v'
    refused_assembly "\`f' holds the absolute address of \`f'" <<<'.word f'
    refused_assembly "\`f' depends on its distance from" <<<'.word v - .'
    refused_assembly "depends on its distance from \`rom'" -Wl,--defsym=rom=0x10010001 <<<'bl rom'
    refused_assembly "depends on the workspace's distance from" <<<'.word f(GOTOFF)'
}

@test "thread-local data, RAM functions, the stack protector and newlib's tables are refused" {
    refused thread-local bad.c <<<'__thread int v; int f(void) { return v++; } KEEL_EXPORT(f);'
    refused "load the whole image" bad.c \
        <<<'__attribute__((section(".ramfunc"))) void f(void) {} KEEL_EXPORT(f);'
    refused -fno-stack-protector bad.c -fstack-protector-all <<<'void f(void) {} KEEL_EXPORT(f);'
    refused KEEL_IMPORT bad.c -lm \
        <<<'double f(double x) { return __builtin_sin(x); } KEEL_EXPORT(f);'
}

@test "half of an allocator cannot be imported" {
    local uses='void *f(void *p) { __builtin_free(p); return __builtin_malloc(8); } KEEL_EXPORT(f);'
    refused "add KEEL_IMPORT(free)" bad.c <<<"$uses KEEL_IMPORT(malloc);"
    refused "add KEEL_IMPORT(malloc)" bad.c <<<"$uses KEEL_IMPORT(free);"
}

@test "a missing function, a fixed export and a huge workspace are refused" {
    refused "KEEL_IMPORT" bad.c <<<'void g(void); void f(void) { g(); } KEEL_EXPORT(f);'
    refused "is not in the module" bad.c <<<'KEEL_EXPORT_AS(port, (int *)0x40000000);'
    refused "beyond the limit" bad.c <<<'char v[1 << 26]; KEEL_EXPORT(v);'
    OPTIONS=--module-heap=4000M refused "beyond the limit" bad.c <<<''
}

# Thread-local storage is refused, and libgcc converts to half precision by a table.
@test "all of the module library can be relocated, on each architecture" {
    local root
    root=$(dirname "$(command -v keel-config)")/../lib/keel
    for pair in lm3s6965evb:armv7m microbit:armv6m versatilepb:armv4t versatilepb-thumb:thumbv4t; do
        [[ $(select_boards "${pair%:*}") ]] || continue
        arm-none-eabi-nm -gP --defined-only "$root/${pair#*:}-pic/libkeel.a" |
            awk '$2 ~ /^[TW]$/ && $1 !~ /stack_chk|sclose|sfp|^__s(read|write|seek)$|tls|thread|task|read_tp|2h|h2/ { print "-u", $1 }' >everything
        module "${pair%:*}" all.kmod -Wl,@everything
    done
}

@test "the ELF file is kept beside the image, under either name" {
    module lm3s6965evb "one file.kmod" "$support/sample.c" -s
    module lm3s6965evb two.elf "$support/sample.c"
    cmp "one file.kmod" two.kmod
    [[ $(head -c4 two.kmod) == kmod ]]
    arm-none-eabi-nm "one file.kmod.elf" two.elf | grep -c ' T add$' | grep -qx 2
}

@test "only a module that allocates has a heap" {
    local workspace_size=6
    echo 'void *f(void) { return __builtin_malloc(8); } KEEL_EXPORT(f);' >heap.c
    module lm3s6965evb none.kmod "$support/sample.c"
    module lm3s6965evb usual.kmod -include keel/module_self.h heap.c
    OPTIONS=--module-heap=10K module lm3s6965evb large.kmod -include keel/module_self.h heap.c
    module lm3s6965evb hosted.kmod -include keel/module_self.h -xc <(cat heap.c - <<<'KEEL_IMPORT(malloc);')
    (($(header_word none.kmod $workspace_size) < 128))
    (($(header_word hosted.kmod $workspace_size) < 128))
    (($(header_word large.kmod $workspace_size) - $(header_word usual.kmod $workspace_size) == 8192))
}

@test "a module links with an edited copy of its script" {
    keel-config lm3s6965evb --module --script >own.ld
    OPTIONS=--use-script=own.ld module lm3s6965evb own.kmod "$support/sample.c"
    module lm3s6965evb usual.kmod "$support/sample.c"
    cmp own.kmod usual.kmod
}

@test "firmware that loads no module holds none of this" {
    echo 'int main(void) { return 0; }' >main.c
    firmware lm3s6965evb main.elf -include keel/module.h main.c
    arm-none-eabi-nm main.elf >symbols
    grep -q ' main$' symbols
    run ! grep -E 'keel_(module|gate|call|sync)' symbols
}

@test "an exported label in Thumb code must be a function" {
    refused_assembly ".type plain, %function" <<<'KEEL_EXPORT(plain); plain: bx lr'
    printf '%s\n' '#include <keel/module_asm.h>' 'KEEL_EXPORT(f); KEEL_EXPORT(table); KEEL_EXPORT(text)' \
        'keel_function f; keel_address r0, .Llocal; bx lr; table: .word 1; nop; keel_end f' \
        '.section .rodata; text: .asciz "a"; .data; .Llocal: .word 2' >good.S
    module lm3s6965evb good.kmod good.S
}
