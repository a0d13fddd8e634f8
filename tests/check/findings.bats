#!/usr/bin/env bats
# What denies a bound is named, and facts mend it.
# shellcheck disable=SC2016,SC2154
load support/common

depth() { query '$e{Reset_Handler}{depth_without_panic}' "$@"; }

@test "a stack that is too small is a finding, and its remedy is just enough" {
    OPTIONS=--stack=1K program lm3s6965evb main.c <<<'int main(void) { volatile char a[1000]; return a[3]; }'
    finds overflow
    size=$(grep -oP -- '--stack=\K\d+' report)
    OPTIONS=--stack=$size firmware lm3s6965evb t.elf main.c
    finds ""
    OPTIONS=--stack=$((size - 8)) firmware lm3s6965evb t.elf main.c
    finds overflow
}

@test "recursion is named, and each level that a fact allows adds one turn" {
    program lm3s6965evb main.c <<'END'
volatile int sink;
void pong(int n);
__attribute__((noinline)) void ping(int n) { volatile char a[96]; a[0] = 0; if (n) pong(n - 1); sink = a[0]; }
__attribute__((noinline)) void pong(int n) { ping(n); sink = 1; }
int main(void) { ping(sink); }
END
    finds recursion
    grep -E 'ping -> pong -> ping|pong -> ping -> pong' report
    says "no bound"
    echo "recursion ping 1" >one
    echo "recursion ping 11" >eleven
    finds "" --facts=eleven
    says "with recursion"
    (($(depth --facts=eleven) - $(depth --facts=one) == 10 * (104 + 8)))
    echo "recursion ping 100" >many
    finds overflow --facts=many
}

@test "functions that only tail-call each other are no recursion" {
    program lm3s6965evb main.c -O2 <<'END'
int odd(int n);
__attribute__((noinline)) int even(int n) { return n ? odd(n - 1) : 1; }
__attribute__((noinline)) int odd(int n) { return n ? even(n - 1) : 0; }
int main(int count, char **words) { return even(count); }
END
    finds ""
}

@test "recursion through a virtual function or a pointer is found" {
    program lm3s6965evb main.cpp <<'END'
struct Node { virtual int size() { return 1; } };
struct Pair : Node { Node *left; int size() override { return left->size() + 1; } };
Pair pair;
Node leaf, *volatile root = &pair;
int main() { pair.left = &leaf; return root->size(); }
END
    finds recursion
    says "indirect call in Pair::size() at main.cpp:2"
    echo "calls Pair::size Node::size" >facts
    finds "" --facts=facts
    firmware lm3s6965evb t.elf main.cpp -g0
    finds recursion
    says "compile with -g"
}

@test "alloca and variable-length arrays are named" {
    for board in $(select_boards each-library); do
        program "$board" main.c <<'END'
volatile int size = 8;
__attribute__((noinline)) int vla(void) { volatile char a[size]; return a[0]; }
__attribute__((noinline)) int grows(void) { for (int i = 0; i < size; i++) *(volatile char *)__builtin_alloca(16) = 0; return 0; }
int main(void) { return vla() + grows(); }
END
        finds "alloca alloca"
        says "vla at main.c:2"
        printf 'alloca vla 400\nalloca grows 64\n' >facts
        finds "" --facts=facts
        (($(depth --facts=facts) >= 400))
    done
}

@test "a call to code outside the image is named" {
    program lm3s6965evb main.c <<'END'
struct rom { int (*divide)(int, int); };
volatile unsigned address;
__attribute__((noinline)) int fixed(void) { return ((int (*)(void))0x1fff1ff1)() + 1; }
__attribute__((noinline)) int table(void) { return (*(struct rom **)0x1fff1ff8)->divide(6, 3) + 1; }
__attribute__((noinline)) int computed(void) { return ((int (*)(void))(address * 4 + 1))() + 1; }
int main(void) { return fixed() + table() + computed(); }
END
    finds "unknown-target unknown-target unknown-target"
    printf 'uses fixed 300\nuses table 40\ncalls computed fixed\n' >facts
    finds "" --facts=facts
    (($(depth --facts=facts) > 300))
    echo "calls computed fxied" >>facts
    finds unknown-name --facts=facts
}

@test "assembly that defeats the analysis is named" {
    program lm3s6965evb main.S <<'END'
.syntax unified
.macro function name
.type \name, %function
\name:
.endm
.globl main
function main
    push {lr}; bl leaves; bl switches; bl garbled; pop {pc}
function leaves
    push {r0}; bx lr
function switches
    mov r1, sp; mov sp, r0; push {r0}; mov sp, r1; bx lr
function garbled
    .inst.w 0xffffffff & 0xf8f0ffff | 0x00700000; bx lr
END
    finds "stack-switch unbalanced unknown-instruction"
}

handlers() {
    for number in 0 1 2 3 4 5; do
        echo "void IRQ${number}_Handler(void) { volatile char a[$((number * 8 + 8))]; a[0] = 0; }"
    done
    echo 'volatile float real; int main(void) { real *= 3; }'
}

nested() { query '$s{main}{needed} - $e{Reset_Handler}{depth} - $e{__keel_unhandled}{depth} - $e{__keel_unhandled}{saved}' "$@"; }

@test "handlers nest, with the core's frame, unless facts or the core rule it out" {
    handlers | program lm3s6965evb main.c
    (($(nested) == 8 + 16 + 24 + 32 + 40 + 48 + 6 * 36))
    printf 'priority IRQ%s_Handler %s\n' 0 1 1 1 2 1 3 2 5 2 >facts
    (($(nested --facts=facts) == 24 + 40 + 48 + 3 * 36))
    firmware mps2-an386 t.elf main.c
    (($(nested) == 8 + 16 + 24 + 32 + 40 + 48 + 6 * 108))
    firmware microbit t.elf main.c
    (($(nested) == 24 + 32 + 40 + 48 + 4 * 36))
}

@test "each of ARM7's modes has a total of its own" {
    OPTIONS=--fiq-stack=128 program versatilepb main.c <<'END'
void IRQ_Handler(void) { volatile char a[400]; a[0] = 0; }
void FIQ_Handler(void) { volatile char a[200]; a[0] = 0; }
int main(void) { __asm__ volatile("msr cpsr_c, #0x1f"); }
END
    finds overflow
    says "--fiq-stack=224"
    [[ $(query '$s{irq}{needed}, $s{fiq}{needed}, $s{fiq}{size}') == "424 224 128" ]]
}

@test "a task is held to its own stack" {
    program lm3s6965evb main.c <<'END'
void (*volatile entry)(void *);
static void blink(void *argument) { volatile char a[400]; for (;;) a[0] = 0; }
int main(void) { entry = blink; }
END
    echo "task blink 484" >facts
    finds "" --facts=facts
    echo "task blink 480" >facts
    finds overflow --facts=facts
    echo "task blnik 512" >facts
    finds unknown-name --facts=facts
}

@test "a fact can stand in the source" {
    program lm3s6965evb main.c -flto <<'END'
#include <keel/check.h>
volatile int sink;
int walk(int n) { if (n) { walk(n - 1); walk(n - 2); } return sink; }
KEEL_STACK_FACT("recursion walk 5");
int main(void) { return walk(sink); }
END
    finds ""
}

@test "a pointer that a handler or a bootloader may have set is not taken for a constant" {
    program lm3s6965evb main.c <<'END'
typedef void (*volatile hook)(void);
static void small(void) {}
static void large(void) { volatile char a[400]; a[0] = 0; }
hook *volatile shared;
void SysTick_Handler(void) { *shared = large; }
__attribute__((section(".noinit"))) int (*service)(long);
int main(void) { hook local = small; shared = &local; local(); return service(1) + 1; }
END
    finds ""
    (($(depth) > 400))
    says "main.c:7 fits no function whose address is taken"
}

@test "a function that is kept in a pointer of another type is still a target" {
    cat >kept.c <<'END'
typedef void (*any)(void);
volatile int one = 1;
static void small(void) {}
static int large(int n) { volatile char a[400]; return a[n]; }
int (*own[2])(int) = {large};
any kept[3] = {small, small, FIRST};
__attribute__((noipa)) void keep(int i, any function) { kept[i] = function; }
__attribute__((noipa)) int call(void) { volatile char a[400]; return ((int (*)(int))kept[one])(a[0]) + 1; }
int main(void) { own[one](0); THEN; return call(); }
END
    for way in '(any)large 0' '0 kept[one]=(any)large' '0 keep(one,(any)large)'; do
        firmware lm3s6965evb t.elf kept.c -w -DFIRST="${way% *}" -DTHEN="${way#* }"
        (($(depth) > 800))
    done
}

@test "a loop over the objects that the linker gathers reaches them all" {
    program lm3s6965evb main.c -O2 -fno-toplevel-reorder <<'END'
struct command { const char *name; void (*run)(void); };
#define COMMAND(f) __attribute__((section("commands"), used)) static const struct command f##_ = {#f, f}
static void a(void) {}
static void b(void) {}
static void c(void) {}
static void large(void) { volatile char bytes[400]; bytes[0] = 0; }
COMMAND(a); COMMAND(b); COMMAND(c); COMMAND(large);
extern const struct command __start_commands[], __stop_commands[];
int main(void) { for (const struct command *at = __start_commands; at < __stop_commands; at++) at->run(); }
END
    finds ""
    (($(depth) > 400))
}

@test "a handler that is installed in a table in RAM counts" {
    OPTIONS=--stack=1K program lm3s6965evb main.c <<'END'
void (*table[64])(void) __attribute__((aligned(256)));
static void tick(void) { volatile char a[1000]; a[0] = 0; }
int main(void) { table[15] = tick; *(void *volatile *)0xe000ed08 = table; }
END
    finds overflow
    [[ $(query '$e{tick}{counted}, $e{tick}{saved}') == "1 36" ]]
}

@test "the vector table may be moved through a pointer to the core's registers" {
    cat >moved.c <<'END'
void (*table[64])(void) __attribute__((aligned(256)));
void *volatile *scb = (void *)0xe000ed00;
static void tick(void) { volatile char a[1000]; a[0] = 0; }
__attribute__((noipa)) void move(void *volatile *registers) { registers[2] = table; }
int main(void) { table[15] = tick; move(SCB); }
END
    for scb in scb '(void *)0xe000ed00'; do
        OPTIONS=--stack=1K firmware lm3s6965evb t.elf moved.c -DSCB="$scb"
        finds overflow
    done
}

@test "a process stack needs a task" {
    program lm3s6965evb main.c <<'END'
long long stack[32];
__attribute__((noipa)) void thread(void) { volatile char a[400]; for (;;) a[0] = 0; }
int main(void) { __asm__ volatile("msr psp, %0; msr control, %1" ::"r"(stack + 32), "r"(2)); thread(); }
END
    finds process-stack
    echo "task thread 256" >facts
    finds overflow --facts=facts
}

@test "a handler that is installed by number counts for every vector, unless a fact says less" {
    OPTIONS=--stack=2K program lm3s6965evb main.c <<'END'
unsigned table[32] __attribute__((aligned(128)));
static void serve(int unused) { volatile char a[400]; a[0] = 0; }
__attribute__((noipa)) void install(int number, unsigned handler) { table[16 + number] = handler; }
int main(void) { install(0, (unsigned)serve); *(void *volatile *)0xe000ed08 = table; }
END
    finds overflow
    says "nesting interrupts"
    echo "nesting interrupts 3" >facts
    finds "" --facts=facts
    [[ $(query '$e{serve}{counted}' --facts=facts) == 3 ]]
    printf 'priority serve %s\n' 1 2 2 >facts
    [[ $(query '$e{serve}{counted}' --facts=facts) == 2 ]]
}

@test "recursion through a cast is found" {
    program lm3s6965evb main.c <<'END'
struct timer { void (*fire)(struct timer *); } timers[2];
struct motor { struct timer timer; };
volatile int sink;
__attribute__((noipa)) void poll(struct timer *timer) { timer->fire(timer); sink = 1; }
void ramp(struct motor *motor) { poll(&timers[sink]); }
__attribute__((noipa)) void attach(struct timer *timer, void (*tick)(struct motor *)) { timer->fire = (void *)tick; }
int main(void) { attach(&timers[sink], ramp); poll(timers); }
END
    finds recursion
}

@test "a function that is read or written through a cast pointer is still a target" {
    cat >slot.c <<'END'
#define APART __attribute__((noipa))
typedef void plain(char *), other(int *);
struct timer { plain *fire; other *stop; } timer, *volatile current = &timer;
struct alias { other *fire; } *volatile alias;
APART void small(char *p) {}
APART void large(int *p) { volatile char a[400]; a[0] = 0; }
other *table[2] = {large, large}, **volatile place;
_Thread_local other *mine;
APART void set(other **slot, other *f) { *slot = f; }
APART void set_both(struct timer *t) { set(&t->stop, large), set((other **)&t->fire, large), set(&t->stop, large); }
APART void set_member(struct alias *a, other *f) { a->fire = f; }
APART void take(plain **from, int i) { timer.fire = from[i]; }
APART void keep(other *f) { mine = f; }
APART void fetch(void) { timer.fire = (plain *)mine; }
APART void poll(struct timer *t) { volatile char a[400]; t->fire(0); a[0] = 0; }
APART void stop(struct timer *t) { t->stop(0); }
int main(void) { timer.fire = small; WAY; poll(current); stop(current); }
END
    for way in 'set((other **)&timer.fire, large)' 'set_both(current)' \
        'set_member((struct alias *)&timer, large)' 'take((plain **)table, 1)' \
        'place = (other **)&timer.fire, set(place, large)' \
        'alias = (struct alias *)&timer, set_member(alias, large)' 'keep(large), fetch()'; do
        for level in -O0 -Os; do
            firmware lm3s6965evb t.elf slot.c -w $level -DWAY="$way"
            (($(depth) > 800)) || echo "too low: $way $level" >>low
        done
    done
    [[ ! -e low ]] || { cat low && false; }
    firmware lm3s6965evb t.elf slot.c -w -DWAY='set(&timer.stop, large)'
    (($(depth) < 800))
}

@test "so is one that passes through a void pointer, a byte loop, a far member or an XOR" {
    cat >slot.c <<'END'
#define APART __attribute__((noipa))
typedef void plain(char *), other(int *);
struct timer { plain *fire; other *stop; } timer, *volatile current = &timer;
struct alias { char name[300]; other *fire; } alias;
struct far { char name[300]; plain *fire; } far, *volatile distant;
void *volatile context;
volatile unsigned key = 0x55, kept;
APART void small(char *p) {}
APART void large(int *p) { volatile char a[400]; a[0] = 0; }
APART void copy(char *to, const char *from, int n) { for (int i = 0; i < n; i++) to[i] = from[i]; }
APART void take(struct far *from) { timer.fire = from->fire; }
APART void set(other **slot) { *slot = large; }
APART void call(void) { volatile char a[400]; struct far *it = context; it->fire(0); a[0] = 0; }
APART void unlock(void) { volatile char a[400]; plain *it = (plain *)(kept ^ key); it(0); a[0] = 0; }
APART void poll(struct timer *t) { volatile char a[400]; t->fire(0); a[0] = 0; }
APART void stop(struct timer *t) { t->stop(0); }
int main(void) { timer.fire = small; alias.fire = large; WAY; poll(current); stop(current); }
END
    for way in 'context = &alias, call()' 'context = &alias, take(context)' 'context = &timer, set(context)' \
        'context = &alias, distant = context, take(distant)' 'distant = (void *)&alias, take(distant)' \
        'copy((char *)&far, (char *)&alias, sizeof far), take(&far)' \
        '__builtin_memcpy(&far, &alias, kept + sizeof far), take(&far)' \
        'kept = (unsigned)large ^ key, timer.fire = (plain *)(kept ^ key)' 'kept = (unsigned)large ^ key, unlock()'; do
        for level in -O0 -Os -O2; do
            firmware lm3s6965evb t.elf slot.c -w $level -DWAY="$way"
            (($(depth) > 800)) || echo "too low: $way $level" >>low
        done
    done
    [[ ! -e low ]] || { cat low && false; }
    firmware lm3s6965evb t.elf slot.c -w -Os -DWAY='take(&far)'
    (($(depth) < 800))
    firmware lm3s6965evb t.elf slot.c -w -Os -DWAY='timer.fire = (plain *)(kept + key)'
    finds unknown-target
    echo 'calls poll stop' >facts
    finds "" --facts=facts
}

@test "a sum that is stored in a union is not taken for the callback beside it" {
    program lm3s6965evb main.c <<'END'
struct value { int tag; union { int number; void (*run)(int); }; } values[2];
volatile int sink;
void show(int number) { sink = number; }
__attribute__((noipa)) void add(struct value *value) { value->number += sink; }
int main(void) { values[1].run = show; add(values); values[sink].run(1); }
END
    finds ""
}

@test "a handler that is copied from one vector to another counts for each" {
    cat >copy.c <<'END'
#define VTOR (*(unsigned *volatile *)0xe000ed08)
_Alignas(512) volatile unsigned table[20];
volatile int from = 16, to = 17;
void serve(void) { volatile char a[200]; a[0] = 0; }
void IRQ2_Handler(void) { volatile char a[100]; a[0] = 0; }
int main(void)
{
    for (int i = 0; i < 20; i++) table[i] = VTOR[i];
    VTOR = (unsigned *)table;
    table[16] = (unsigned)serve;
    COPY;
}
END
    echo 'nesting interrupts 3' >facts
    for level in -O0 -Os -O2; do
        for case in '1|0' '3|table[to] = table[from]' '3|VTOR[to] = VTOR[from]' '3|table[17] = VTOR[16]' \
            '3|from = table[16], table[17] = from'; do
            firmware lm3s6965evb t.elf copy.c -w $level -DCOPY="${case#*|}"
            echo "$level $case"
            [[ $(query '$e{serve}{counted}' --facts=facts) == "${case%|*}" ]]
        done
    done
    sed -i '/= (unsigned)serve/d' copy.c
    firmware lm3s6965evb t.elf copy.c -w -Os -DCOPY='table[16] = table[18]'
    [[ $(query '$e{IRQ2_Handler}{counted}' --facts=facts) == 3 ]]
}

@test "a number from the linker is no label, although it equals an address within a function" {
    program lm3s6965evb main.c -Wl,--defsym=size=0 <<'END'
extern char size[];
void (*volatile hook)(void);
void *volatile kept = size;
__attribute__((naked, noipa)) void pass_on(void (*to)(void)) { __asm__("push {r4}\n inside: pop {r4}\n bx r0"); }
int main(void) { pass_on(hook); return !kept; }
END
    inside=$(arm-none-eabi-nm t.elf | awk '$3 == "inside" { print $1 }')
    firmware lm3s6965evb t.elf main.c -Wl,--defsym=size=0x"$inside"
    finds ""
}
