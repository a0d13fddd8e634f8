/* Runs in a folder that holds only "vector.txt" and the folder "folder", and leaves "log.txt". */
#include <errno.h>
#include <fcntl.h>
#include <keel/test.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *contents(const char *path)
{
    static char text[32];
    int file = open(path, O_RDONLY), length = read(file, text, sizeof text - 1);
    close(file);
    text[length < 0 ? 0 : length] = '\0';
    return text;
}

static void put(const char *path, const char *mode, const char *text)
{
    FILE *file = fopen(path, mode);
    KEEL_CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

KEEL_TEST(a_vector_is_read_and_a_log_is_written)
{
    keel_test_allow_leaks(); /* newlib keeps its FILEs, and the log is never closed */
    int count;
    float gain;
    FILE *in = fopen("vector.txt", "r"), *out = fopen("log.txt", "w");
    KEEL_CHECK_EQ(fscanf(in, "%d %f", &count, &gain), 2);
    KEEL_CHECK(getc(in) == '\r' && ftell(in) == 7 && getc(in) == '\n' && getc(in) == EOF);
    KEEL_CHECK(feof(in) && !ferror(in) && fclose(in) == 0);
    fprintf(out, "%.1f\n", (float)count * gain);
}

KEEL_TEST(each_mode_keeps_what_it_should)
{
    keel_test_allow_leaks();
    put("a b", "a", "one");
    put("a b", "a", "two");
    put("a b", "r+", "O");
    KEEL_CHECK_STR(contents("a b"), "Onetwo");
    KEEL_CHECK(!fopen("a b", "wx") && errno == EEXIST);
    KEEL_CHECK(!fopen("absent", "r+") && errno == ENOENT);
    KEEL_CHECK(open("absent", O_WRONLY | O_TRUNC) == -1 && errno == ENOENT);

    int file = open("a b", O_WRONLY | O_CREAT, 0666);
    KEEL_CHECK(write(file, "on", 2) == 2 && close(file) == 0);
    file = open("a b", O_RDWR | O_APPEND);
    KEEL_CHECK(lseek(file, 1, SEEK_SET) == 1 && write(file, "!", 1) == 1 && close(file) == 0);
    KEEL_CHECK_STR(contents("a b"), "onetwo!");

    put("a b", "w", "x");
    KEEL_CHECK(rename("a b", "c") == 0 && remove("a b") == -1 && errno == ENOENT);
    KEEL_CHECK_STR(contents("c"), "x");
    KEEL_CHECK_EQ(remove("c"), 0);
}

KEEL_TEST(a_file_longer_than_its_buffer_is_read_back_from_anywhere)
{
    keel_test_allow_leaks();
    FILE *file = tmpfile();
    for (int i = 0; i < 1000; i++) {
        KEEL_CHECK_EQ(fwrite(&i, sizeof i, 1, file), 1);
    }
    int number;
    KEEL_CHECK(fseek(file, -8, SEEK_END) == 0 && fread(&number, 4, 1, file) && number == 998);
    KEEL_CHECK(fseek(file, -2000, SEEK_CUR) == 0 && fread(&number, 4, 1, file) && number == 499);
    KEEL_CHECK_EQ(ftell(file), 2000);
    KEEL_CHECK(fseek(file, -1, SEEK_SET) == -1 && errno == EINVAL);
    struct stat status;
    KEEL_CHECK(fstat(fileno(file), &status) == 0 && status.st_size == 4000);
    KEEL_CHECK(!isatty(fileno(file)) && fclose(file) == 0);
    KEEL_CHECK(stat("vector.txt", &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 8);
    KEEL_CHECK(stat(tmpnam(NULL), &status) == -1 && errno == ENOENT);
}

KEEL_TEST(failures_are_reported)
{
    keel_test_allow_leaks();
    KEEL_CHECK(!fopen("folder", "w") && errno == EISDIR);
    KEEL_CHECK(!fopen("absent/log.txt", "a") && errno == ENOENT);
    FILE *full = fopen("/dev/full", "w");
    KEEL_CHECK(fputs("lost", full) == EOF && ferror(full) && errno == EIO);
    fclose(full);

    int file = open("vector.txt", O_RDONLY);
    KEEL_CHECK_EQ(write(file, "x", 1), -1);
    KEEL_CHECK_EQ(close(file), 0);
    KEEL_CHECK(close(file) == -1 && errno == EBADF);

    int last = -1;
    for (int next; (next = open("vector.txt", O_RDONLY)) >= 0;) {
        last = next;
    }
    KEEL_CHECK(errno == EMFILE && last == FOPEN_MAX - 1);
    while (last >= file) {
        close(last--);
    }
}
