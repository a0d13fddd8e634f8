/* The same load and store at each offset from a word's boundary. */
static _Alignas(4) char bytes[8];

#define ACCESS(name, suffix, offset)                                                               \
    __attribute__((naked, noinline)) static void name##offset(__attribute__((unused)) char *at)    \
    {                                                                                              \
        __asm__("ldr" suffix " r1, [r0, #" #offset "]\n nop\n"                                     \
                "str" suffix " r1, [r0, #" #offset "]\n bx lr");                                   \
    }
#define EACH(X)                                                                                    \
    X(word, "", 0)                                                                                 \
    X(word, "", 1) X(word, "", 2) X(word, "", 3) X(half, "h", 1) X(half, "h", 2) X(byte, "b", 1)
EACH(ACCESS)

int main(void)
{
#define CALL(name, suffix, offset) name##offset(bytes);
    EACH(CALL)
    return 0;
}
