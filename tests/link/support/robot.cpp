/* Uses a little of everything that the link has to get right: a handler, the heap, the toolchain's
 * libraries, thread-local data, code in RAM and sections that the script does not name. */
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "support/machine.h"

struct Motor {
    virtual ~Motor() = default;
    virtual float duty() const = 0;
};

static volatile float angle = 0.5F;
static volatile int served;
static thread_local int turns = 2;
static std::vector<std::unique_ptr<Motor>> motors;

__attribute__((section("gains"), used, aligned(32))) static int gain = 3;
__attribute__((section("limits"), used)) static const int limit = 4;
__attribute__((section(".state"), aligned(256))) static volatile int state = 5;
extern int __start_gains[];
extern const int __start_limits[];

struct Wheel : Motor {
    float duty() const override { return std::sin(angle) + std::erf(angle); }
};

__attribute__((section(".ramfunc"), noinline)) static int twice(int n)
{
    return 2 * n;
}

HANDLER void INTERRUPT_HANDLER()
{
    clear_interrupt();
    served = 1;
}

int main()
{
    raise_interrupt();
    motors.push_back(std::make_unique<Wheel>());
    char *name = strdup((std::string("left") + " front wheel of six").c_str());
    turns += ++__start_gains[0] + __start_limits[0] + twice(state);
    std::printf("%.4s %.2f %d %d\n", name, motors[0]->duty(), served, turns);
    std::free(name);
}
