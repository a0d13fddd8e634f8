#!/usr/bin/env bats
# Clean programs get status 0, with no facts.
# shellcheck disable=SC2016,SC2154
load support/common

clean() {
    echo "$*"
    firmware "$1" t.elf "${@:2}"
    finds ""
}

@test "virtual calls, tables and hooks do not look recursive" {
    for board in $(select_boards lm3s6965evb versatilepb-thumb); do
        clean "$board" "$support/dispatch.cpp" -O0
        clean "$board" "$support/dispatch.cpp" -Os -flto
    done
    for board in $(select_boards mps2-an386 microbit versatilepb); do
        clean "$board" "$support/dispatch.cpp" -O2
    done
    OPTIONS=--small clean stm32f407vgt6 "$support/dispatch.cpp"
}

@test "libgcc, libm, newlib and libstdc++ have bounds" {
    for board in $(select_boards mps2-an386 versatilepb-thumb); do
        clean "$board" "$support/libraries.cpp" -lm -lc_nano -lstdc++_nano
        says "Stack main: needs at most"
    done
}

@test "keel's own callbacks need no facts" {
    cat >main.cpp <<'END'
#include <keel/panic.h>
#include <keel/test.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
struct Port { void (*poll)(); void (*close)(void *); };
static void idle() {}
static void drop(void *) {}
Port ports[] = {{idle, drop}, {idle, drop}};
volatile int chosen;
int *volatile kept;
struct Owner { ~Owner() { ports[chosen].close(this); chosen = 0; } } owner;
thread_local Owner local;
static void make_room() { delete kept; }
extern "C" void keel_on_panic(int code, const char *) { printf("%d %f\n", code, 1.5); free(malloc(8)); }
KEEL_TEST(allocates) { std::set_new_handler(make_room); kept = new int; ports[chosen].poll(); (void)&local; }
KEEL_TEST(panics) { KEEL_EXPECT_PANIC(KEEL_PANIC_ABORT, abort()); }
END
    for board in $(select_boards each-library); do clean "$board" main.cpp; done
    OPTIONS=--small clean lm3s6965evb main.cpp
}

@test "C's tables and hooks need no debug information" {
    program lm3s6965evb main.c -g0 <<'END'
volatile int sink;
static void (*volatile on_tick)(void), (*volatile on_error)(void);
static void beep(void) { sink = 1; }
static void tick(void) { on_error(); sink = 2; }
static void poll(void) { on_tick(); sink = 3; }
static const struct { char key; void (*run)(void); } commands[] = {{'b', beep}, {'p', poll}};
int main(void) { on_tick = tick; on_error = beep; commands[sink].run(); }
END
    finds ""
    [[ $(query 'map { $_->{function} } @{$e{Reset_Handler}{path}}') == "Reset_Handler main poll tick"* ]]
}

@test "a sample of GCC's tests stays within its bounds" {
    [[ -d $support/../../../build/gcc-suite ]] || skip "make test-bounds unpacks them"
    cd "$support/../../.."
    "$support/sweep" 1 1009 7 "$BATS_TEST_TMPDIR/rows"
}

@test "the robot example and its tests are clean" {
    for board in $(select_boards lm3s6965evb versatilepb); do
        make -s -C "$support/../../../examples/robot" DEVICE="$board" BUILD="$PWD/$board"
        keel-check "$board/robot.elf" "$board"/objects/*.o
        keel-check "$board/tests.elf"
    done
}

@test "a call into a module needs no fact, and one can give the module's share" {
    program lm3s6965evb main.c <<'END'
#include <keel/module.h>
const void *volatile image;
int main(void) { struct keel_module *module; return keel_module_load(&module, image, 99, 0); }
END
    finds ""
    says "the bounds stop where a module is entered"
    echo "uses modules 5000" >facts
    finds overflow --facts=facts
}

@test "a console that keel adopts does not look recursive beside a program's own start-up" {
    echo '#include <stdio.h>
          int _write(int file, const void *bytes, int length) { return length; }
          void SysTick_Handler(void) {}
          int main(void) { puts("hello"); }' >main.c
    local own=$BATS_TEST_DIRNAME/../link/support
    OPTIONS=--no-startup firmware lm3s6965 t.elf main.c "$own/own_start.c" -T "$own/own.ld"
    run keel-check t.elf
    [[ $output == *'needs at most'* && $output != *'recursion:'* ]]
}
