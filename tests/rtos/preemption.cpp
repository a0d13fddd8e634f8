// A second task runs at each instruction of the first's use of what they share.
// boards: each-library
// except: stm32vldiscovery has too little RAM for these tasks
#include <cerrno>
#include <condition_variable>
#include <cstring>
#include <memory>
#include <mutex>

#include "abi/support/sweep.h"
#include "rtos/support/kernel.h"

static struct task *rival;
static void (*rivals_work)();
static volatile unsigned rivals_rounds;

/* Returns how many times each task did its work. */
static unsigned race(void (*first)(), void (*second)())
{
    rivals_work = second;
    rivals_rounds = 0;
    rival = new_task("rival", TEST_PRIORITY + 1, [] {
        for (;;) {
            rivals_work();
            rivals_rounds = rivals_rounds + 1;
            rival->keel->waits_on = nullptr;
            rival->state = BLOCKED;
            reschedule();
        }
    });
    unsigned rounds = sweep(first, [] { start_task(rival); });
    KEEL_CHECK_EQ(rivals_rounds, rounds);
    kill_task(rival);
    return rounds;
}

static thread_local char mine;

template <char letter>
static void use_own_state()
{
    char text[] = {'x', ',', letter, 0};
    errno = letter;
    mine = letter;
    strtok(text, ",");
    KEEL_CHECK(*strtok(nullptr, ",") == letter && errno == letter && mine == letter);
}

KEEL_TEST(errno_strtok_and_variables_stay_with_their_task)
{
    race(use_own_state<'a'>, use_own_state<'b'>);
}

KEEL_TEST(shared_ptr_keeps_count)
{
    static std::shared_ptr<int> pose = std::make_shared<int>(), kept;
    race([] { KEEL_CHECK(std::shared_ptr<int>(pose).use_count() >= 2); },
         [] {
             KEEL_CHECK(pose.use_count() - !!kept == 1 || pose.use_count() - !!kept == 2);
             kept = kept ? nullptr : pose;
         });
    kept = nullptr;
    KEEL_CHECK_EQ(pose.use_count(), 1);
    pose = nullptr;
}

static volatile unsigned total;

template <class Mutex>
static void add_one()
{
    static Mutex mutex;
    std::lock_guard<Mutex> held(mutex);
    total = total + 1;
}

KEEL_TEST(mutexes_exclude_and_lose_no_waiter)
{
    total = 0;
    unsigned rounds = race(add_one<std::mutex>, add_one<std::mutex>);
    rounds += race(add_one<std::recursive_mutex>, add_one<std::recursive_mutex>);
    KEEL_CHECK_EQ(total, 2 * rounds);
    KEEL_CHECK_EQ(running->priority, TEST_PRIORITY);
}

/* Each round has a flag of its own. A local static's guard takes the same path. */
template <int task>
static void build_once()
{
    static unsigned round;
    extern std::once_flag flags[];
    std::call_once(flags[round], [] { total = total + 1; });
    KEEL_CHECK_EQ(total, ++round);
}
std::once_flag flags[400];

KEEL_TEST(an_initialiser_runs_once_and_both_tasks_see_its_work)
{
    total = 0;
    KEEL_CHECK(race(build_once<0>, build_once<1>) < 400);
}

static std::mutex guard;
static std::condition_variable changed;
static unsigned posted, taken;

static void post()
{
    guard.lock();
    posted++;
    guard.unlock();
    changed.notify_one();
}

static void take()
{
    std::unique_lock<std::mutex> held(guard);
    changed.wait(held, [] { return taken < posted; });
    taken++;
}

KEEL_TEST(no_notification_is_lost)
{
    race(post, take);
    KEEL_CHECK_EQ(taken, posted);
    struct task *idle = spawn("idle", 0, [] {
        for (;;) {
            stage = AFTER;
        }
    });
    race(take, post);
    KEEL_CHECK_EQ(taken, posted);
    kill_task(idle);
}
