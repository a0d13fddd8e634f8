// With four small messages in flight, 16 KiB of scratch memory is there on every turn.
// boards: lm3s6965evb versatilepb
#include <keel/bump.h>
#include <stdlib.h>

void *volatile queue[4];

int main(void)
{
    for (int i = 0; i < 5000; i++) {
        free(queue[i % 4]);
        queue[i % 4] = malloc(8 + i * 37 % 120);
        struct keel_mark mark = keel_bump_mark();
        if (!keel_bump_alloc(16 << 10)) {
            return 1;
        }
        keel_bump_release(mark);
    }
    return 0;
}
