// A test that closes the files that it opens has leaked nothing, though newlib keeps their FILEs.
// boards: lm3s6965evb
// flags: -Os -g -lc_nano
#include <keel/test.h>
#include <stdio.h>

KEEL_TEST(several_files_at_once)
{
    FILE *files[6];
    for (int i = 0; i < 6; i++) {
        KEEL_CHECK((files[i] = tmpfile()) != NULL);
    }
    for (int i = 0; i < 6; i++) {
        KEEL_CHECK_EQ(fclose(files[i]), 0);
    }
}
