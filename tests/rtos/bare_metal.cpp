// The C++ library's locks and waits with no scheduler, where only a handler can come between.
// boards: each-library
#include <condition_variable>
#include <keel/clock.h>
#include <memory>
#include <mutex>
#include <thread>

#include "abi/support/sweep.h"

using namespace std::chrono_literals;

/* Each reading takes a microsecond. */
static uint64_t readings;

uint64_t keel_clock_us()
{
    return readings++;
}

static void in_handler(void (*work)())
{
    intruder = work;
    interrupt_after(0, nothing);
}

KEEL_TEST(a_handler_shares_a_shared_ptr)
{
    static std::shared_ptr<int> pose, kept;
    pose = std::make_shared<int>();
    sweep([] { KEEL_CHECK(std::shared_ptr<int>(pose).use_count() >= 2); },
          [] { kept = kept ? nullptr : pose; });
    kept = nullptr;
    KEEL_CHECK_EQ(pose.use_count(), 1);
    pose = nullptr;
}

KEEL_TEST(a_handler_cannot_take_what_main_holds)
{
    static std::recursive_mutex mutex;
    static volatile bool taken;
    auto attempt = [] {
        taken = std::unique_lock<std::recursive_mutex>(mutex, std::try_to_lock).owns_lock();
    };
    mutex.lock();
    in_handler(attempt);
    KEEL_CHECK(!taken);
    mutex.unlock();
    in_handler(attempt);
    KEEL_CHECK(taken);
}

KEEL_TEST(a_wait_ends_at_a_handlers_notification_or_its_deadline)
{
    static std::condition_variable changed;
    std::mutex mutex;
    std::unique_lock<std::mutex> held(mutex);
    intruder = [] { changed.notify_one(); };
    stage = BEFORE;
    landed = NOT_YET;
    start_timer();
    changed.wait(held);
    KEEL_CHECK(landed == BEFORE);

    uint64_t start = readings;
    KEEL_CHECK(changed.wait_for(held, 1ms) == std::cv_status::timeout);
    std::this_thread::sleep_for(2ms);
    KEEL_CHECK(readings - start >= 3000 && readings - start < 3020);
}

KEEL_TEST(call_once_calls_once)
{
    std::once_flag flag;
    int sum = 0;
    for (int i = 1; i < 3; i++) {
        std::call_once(
            flag, [&](int amount) { sum += amount; }, i);
    }
    KEEL_CHECK_EQ(sum, 1);
}

KEEL_TEST(a_deadlock_panics)
{
    std::mutex mutex;
    mutex.lock();
    KEEL_EXPECT_PANIC(KEEL_PANIC_MISUSE, mutex.lock());
}
