// The standard streams, and others, in a program that uses newlib's FILEs too.
// boards: each-library
// flags: -Os -g -fno-builtin -Wl,--wrap=keel_console_write,--wrap=keel_console_read -lc_nano
#include <errno.h>
#include <keel/heap.h>
#include <stdlib.h>

#include "support/standard_streams.h"

KEEL_TEST(scanf_ungetc_and_getchar_share_the_input)
{
    int number = 0;
    double real = 0;
    char line[8];
    clearerr(stdin);
    console.input = "12 2.5x rest\nab";
    KEEL_CHECK_EQ(scanf("%d %lf", &number, &real), 2);
    KEEL_CHECK(number == 12 && real == 2.5);
    KEEL_CHECK_EQ(getchar(), 'x');
    KEEL_CHECK_EQ(ungetc('!', stdin), '!');
    KEEL_CHECK_STR(fgets(line, sizeof line, stdin), "! rest\n");
    KEEL_CHECK_EQ(getchar_unlocked(), 'a');
    KEEL_CHECK_EQ(fread(line, 1, 1, stdin), 1);
    KEEL_CHECK(!feof(stdin));
    KEEL_CHECK_EQ(getchar(), EOF);
    KEEL_CHECK(feof(stdin) && !ferror(stdin));
    clearerr(stdin);
}

KEEL_TEST(newlibs_output_keeps_its_place)
{
    capture();
    putchar_unlocked('a');
    printf("%d", 1);
    errno = ENOMEM;
    perror("b");
    dprintf(1, "%lld", 5000000000);
    _printf_r(_REENT, " %.1f", 2.5);
    puts("c");
    KEEL_CHECK_STR(captured(), "a1b: Not enough space\n5000000000 2.5c\n");
}

KEEL_TEST(another_file_gets_its_own_bytes)
{
    char memory[100] = "", line[100];
    keel_test_allow_leaks(); /* newlib keeps its FILEs */
    FILE *file = fmemopen(memory, sizeof memory, "w+");
    capture();
    bool right = fprintf(file, "%70.2f %lld", 0.5, 5000000000) == 81 && fputs(" a", file) >= 0 &&
                 fwrite("bc", 2, 1, file) == 1 && fputc('\n', file) == '\n' && fflush(file) == 0;
    KEEL_CHECK_STR(captured(), "");
    KEEL_CHECK(right);
    KEEL_CHECK_STR(memory + 66, "0.50 5000000000 abc\n");
    rewind(file);
    KEEL_CHECK_STR(fgets(line, sizeof line, file), memory);
    KEEL_CHECK_EQ(fclose(file), 0);
}

KEEL_TEST(a_file_that_is_full_says_so)
{
    char memory[8];
    FILE *file = fmemopen(memory, sizeof memory, "w");
    KEEL_CHECK_EQ(setvbuf(file, NULL, _IONBF, 0), 0);
    KEEL_CHECK_EQ(fwrite("abc", 1, 3, file), 3);
    KEEL_CHECK(memcmp(memory, "abc", 3) == 0);
    KEEL_CHECK(fwrite("defghijk", 2, 4, file) < 4);
    KEEL_CHECK(fprintf(file, "%100d", 1) < 0);
    KEEL_CHECK(ferror(file));
    fclose(file);
}

KEEL_TEST(a_file_uses_the_buffer_that_it_is_given)
{
    char memory[32] = "", buffer[8];
    FILE *file = fmemopen(memory, sizeof memory, "w");
    size_t before = keel_heap_used();
    KEEL_CHECK_EQ(setvbuf(file, buffer, _IOLBF, sizeof buffer), 0);
    fputs("ab", file);
    KEEL_CHECK_STR(memory, "");
    fputs("\nc", file);
    KEEL_CHECK_STR(memory, "ab\n");
    KEEL_CHECK_EQ(setvbuf(file, buffer, _IOFBF, sizeof buffer), 0);
    fputs("\n123456789", file);
    KEEL_CHECK_STR(memory, "ab\nc\n1234567");
    KEEL_CHECK_EQ(keel_heap_used(), before);
    KEEL_CHECK_EQ(setvbuf(file, NULL, _IONBF, 0), 0);
    putc_unlocked('!', file);
    KEEL_CHECK_STR(memory, "ab\nc\n123456789!");
    fclose(file);
}

KEEL_TEST(stdout_can_be_pointed_at_a_file)
{
    char memory[16] = "";
    FILE *before = stdout;
    stdout = fmemopen(memory, sizeof memory, "w");
    printf("%d", 1);
    putchar('2');
    puts("3");
    fclose(stdout);
    stdout = before;
    KEEL_CHECK_STR(memory, "123\n");
}

KEEL_TEST(a_new_task_context_has_the_same_console)
{
    static struct _reent task;
    struct _reent *before = _impure_ptr;
    _REENT_INIT_PTR(&task);
    _impure_ptr = &task;
    FILE *log = stderr;
    capture();
    setvbuf(stdout, NULL, _IOLBF, 0);
    fputs("a", stdout);
    fputs("b", log);
    _impure_ptr = before;
    KEEL_CHECK_STR(captured(), "ab");
}
