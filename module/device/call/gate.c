#include <keel/module_call.h>

struct gate {
    struct code {
        uint32_t words[2];
    } code;
    void (*enter)(void);
    void (*function)(void);
    size_t stack_bytes;
    struct keel_module *module;
} __attribute__((may_alias));

_Static_assert(sizeof(struct gate) == sizeof(struct keel_gate), "the public size is the real one");

extern const struct code __keel_gate_code;
void __keel_gate_enter(void);

void (*keel_gate_open(struct keel_gate *gate, struct keel_module *module, void (*function)(void),
                      size_t stack_words))(void)
{
    *(struct gate *)gate =
        (struct gate){__keel_gate_code, __keel_gate_enter, function, stack_words * 4, module};
    keel_sync_code(gate, sizeof *gate);
    return (void (*)(void))((uintptr_t)gate | 1);
}
