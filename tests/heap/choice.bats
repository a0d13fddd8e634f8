#!/usr/bin/env bats
# shellcheck disable=SC2030,SC2031 # helpers that call `run` read its output at once
# The link gives a program the least allocator that serves it.

load ../support/boards
load support/plain
bats_require_minimum_version 1.5.0

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# usage: program DEFINITIONS STATEMENTS [FLAG...]   `p` is a pointer that the compiler cannot follow.
program() {
    printf '#include <%s.h>\n' errno keel/heap malloc stdlib >main.c
    printf '%s\n' 'void *volatile p;' "$1" 'int main(void) {' "$2" '}' >>main.c
    firmware "${BOARD:-lm3s6965evb}" t.elf main.c -fno-builtin ${LINK:+"$LINK"} "${@:3}"
}

has() { arm-none-eabi-nm -j --defined-only t.elf | grep -qx "$1"; }

# usage: with_each_linker COMMAND...   LINK holds the flags for `program`.
with_each_linker() {
    local LINK PATH=$PATH:/usr/lib/llvm-19/bin
    for LINK in -fno-lto -flto -fuse-ld=lld; do
        echo "$LINK"
        "$@"
    done
}

never_frees() {
    program '' 'p = malloc(10); p = calloc(2, 2); p = aligned_alloc(64, 64);
        if (!p || (size_t)p % 64) return 1;
        p = malloc(1 << 20); return errno != ENOMEM;'
    keel-run t.elf
    run ! has '__keel_main_heap\|__keel_heap_take\|__keel_heap_give'
}

@test "a program that never frees has no heap" { with_each_linker never_frees; }

only_deletes() {
    echo 'struct Motor { virtual ~Motor() {} } left, *volatile any = &left;
          int main() { return any != &left; }' >main.cpp
    firmware lm3s6965evb t.elf main.cpp "$LINK"
    keel-run t.elf
    run ! has '__keel_main_heap\|malloc\|__keel_heap_take\|__keel_heap_give'
}

@test "nor has one with only virtual and static destructors" { with_each_linker only_deletes; }

# The first word of the gate is set only if malloc takes the paths that keep no figures.
is_plain() {
    program 'extern volatile int __keel_gate; void unused(void) { keel_heap_used(); }' \
        'for (int i = 0; i < 999; i++) { if (!(p = malloc(999))) return 1; free(p); }
         return !__keel_gate;' "$@"
    keel-run t.elf
}

@test "a program that frees keeps no figures unless live code reads them, also with newlib" {
    with_each_linker is_plain
    with_each_linker is_plain -lc_nano
    run ! has __malloc_free_list
}

@test "a program that reads the figures has them right from its first block" {
    with_each_linker eval "program '' 'p = malloc(100); return keel_heap_used() != 104;' && keel-run t.elf"
    program '' 'p = malloc(100); free(p); return mallinfo().usmblks != 104;' -lc_nano
    keel-run t.elf
}

@test "a program with no heap can ask for its figure, and does not get one" {
    program '' 'return keel_heap_used();'
    keel-run t.elf
    run ! has __keel_main_heap
}

@test "the seal does not bring in the heap" {
    program '' 'p = malloc(10); keel_heap_seal(true); p = malloc(10);'
    run ! has __keel_main_heap
    run -70 keel-run t.elf
    [[ $output == *sealed*main.c:8* ]]
}

@test "a program that frees only by realloc gets its memory back" {
    program '' 'for (int i = 0; i < 999; i++) { if (!(p = realloc(p, 999 + i))) return 1; }'
    keel-run t.elf
}

@test "a program that cannot allocate has a free that only refuses" {
    program 'int atexit(void (*)(void)); void bye(void) {}' 'atexit(bye); free(p); free((void *)&p);'
    run ! has __keel_main_heap
    run -70 keel-run t.elf
    [[ $output == *"invalid free"* ]]
}

@test "a program that has no room for the heap links if it does not need it" {
    BOARD=stm32vldiscovery
    program '' ''
    read -r start end < <(arm-none-eabi-nm -n -td t.elf | awk '$3 ~ /^(_end|__ram_end)$/ { print $1 + 0 }' | xargs)
    big="volatile char big[$((end - start - 128))];"
    program "$big void bye(void) {}" 'big[0] = 1; return atexit(bye);'
    keel-run t.elf
    run ! program "$big" 'big[0] = 1; free(malloc(1));'
    [[ $output == *"RAM' overflowed"* && ! -e t.elf ]]
}

@test "--heap=bump never reclaims, also when the program asks for figures" {
    OPTIONS=--heap=bump program '' \
        'p = malloc(12); free(p); return keel_heap_stats(keel_heap_main()).used != 16;'
    keel-run t.elf
}

@test "--heap=bump is the bump allocator even with newlib" {
    OPTIONS=--heap=bump program 'char *strdup(const char *);' \
        'p = strdup("a"); free(p); return (char *)realloc(p, 4) != (char *)p + 8;' -lc_nano
    keel-run t.elf
    run ! has __keel_main_heap
}

@test "a separate heap does not bring in the main one" {
    program 'char pool[512];' \
        'struct keel_heap *h = keel_heap_create(pool, 512); keel_heap_free(h, keel_heap_alloc(h, 8));'
    keel-run t.elf
    run ! has __keel_main_heap
}

@test "the hook is called even if the program uses nothing else of <keel/heap.h>" {
    program 'bool keel_on_heap_full(struct keel_heap *h, size_t n) { exit(n != 99999); }' \
        'p = malloc(99999); return 2;' -flto
    keel-run t.elf
}

serves_the_library() {
    local own='char pool[256]; size_t used; char *strdup(const char *); void bye(void) {}
        void *malloc(size_t n) { return pool + (used += 32); } void free(void *b) {}'
    program "$own" 'free(p = calloc(1, 8)); atexit(bye); p = strdup("a"); return used != 96;' -lc_nano
    keel-run t.elf
    run ! has __keel_main_heap
    for call in 'realloc(p, 8)' 'memalign(16, 8)' 'malloc_usable_size(p)'; do
        run ! program "$own" "free(malloc(1)); return !$call;"
        [[ $output == *"own malloc, but uses keel's ${call%(*}"* ]]
    done
}

@test "a program's own malloc serves calloc, strdup and atexit, but half a heap is refused" {
    with_each_linker serves_the_library
}

@test "a program's own malloc may wrap the main heap" {
    program 'void *malloc(size_t n) { return keel_heap_alloc(keel_heap_main(), n); }
             void free(void *b) { keel_heap_free(keel_heap_main(), b); }' \
        'free(realloc(malloc(8), 500)); return keel_heap_used();'
    keel-run t.elf
}

@test "half a lock is refused" {
    for half in 'uint32_t keel_heap_lock(void) { return 0; }' 'void keel_heap_unlock(uint32_t s) {}'; do
        run ! program "$half" 'free(malloc(1));'
        [[ $output == *"both keel_heap_lock and keel_heap_unlock"* ]]
    done
}

@test "a lock in a library is found" {
    echo 'int locks; void __malloc_lock(void *r) { locks++; } void __malloc_unlock(void *r) {}' >lock.c
    arm-none-eabi-gcc -mcpu=cortex-m3 -fcommon -c lock.c
    arm-none-eabi-ar rc liblock.a lock.o
    program 'extern int locks __attribute__((weak));' 'p = malloc(1); return !&locks || !locks;' liblock.a
    keel-run t.elf
}

@test "the new-handler is linked only if the program sets one" {
    echo 'int *volatile p; int main() { p = new int; }' >main.cpp
    firmware lm3s6965evb t.elf main.cpp -lstdc++_nano
    run ! has __keel_call_new_handler
}

@test "keel-check finds a bound for the heap under newlib" {
    OPTIONS=--check program 'char *strdup(const char *);' 'free(realloc(strdup("a"), 99)); return 0;' -lc_nano
}

@test "a report names the pointer and the caller, on each core and with figures or without" {
    for BOARD in $(select_boards each-library); do
        for figures in '' 'keel_heap_stats(keel_heap_main());'; do
            program '' "$figures p = malloc(8); free(p);"$'\nfree(p);\nreturn 0;'
            end=$(arm-none-eabi-nm t.elf | awk '$3 == "_end" { print $1 }')
            run -70 keel-run t.elf
            echo "$BOARD $output"
            [[ ${lines[0]} == *"double free of 0x"*$(printf %x $((0x$end + 8)))* ]]
            [[ $output == *main.c:9* ]]
        done
    done
}

@test "the heap works under --no-startup when neither bound is aligned" {
    sed 's/^ *_end = \./& + 1/; s/stack_top - 4K/& - 3/' \
        "$BATS_TEST_DIRNAME/../link/support/own.ld" >odd.ld
    OPTIONS=--no-startup firmware lm3s6965evb t.elf "$BATS_TEST_DIRNAME/model_plain.c" \
        "$BATS_TEST_DIRNAME/../link/support/own_start.c" "$(plain_heap)" -T odd.ld -Wl,--defsym=SysTick_Handler=0
    keel-run t.elf
}
