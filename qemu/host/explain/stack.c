#include "qemu/host/explain/stack.h"

struct stack_view stack_view(const struct image *image, struct stub *stub,
                             const struct keel_crash *crash)
{
    struct stack_view stack = {.stub = stub};
    const struct symbol *code = image_symbol(image, "__text_start");
    const struct symbol *bottom = image_symbol(image, "__stack_bottom");
    if (!code || !bottom) {
        return stack;
    }
    uint32_t address = crash->sp < bottom->value ? bottom->value : crash->sp & ~3U;
    for (size_t i = 0; i < COUNT(crash->calls) && crash->calls[i]; i++) {
        uint32_t place = crash->calls[i] >> CALL_OFFSET_BITS << 2;
        uint32_t offset = crash->calls[i] & ((1U << CALL_OFFSET_BITS) - 1);
        address += (place - address) % CALL_SPAN;
        APPEND(stack.words, (struct stack_word){address, code->value + offset});
    }
    return stack;
}

bool stack_read(const struct stack_view *stack, uint32_t address, uint32_t *word)
{
    for (size_t i = 0; i < stack->words.count; i++) {
        if (stack->words.at[i].address == address) {
            *word = stack->words.at[i].value;
            return true;
        }
    }
    return stack->stub && stub_read(stack->stub, address, word, sizeof *word);
}
