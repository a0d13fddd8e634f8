// What a scheduler gains from <keel/task.h>: state for each task, and locks that wait.
// boards: each-library mps2-an505
// except: stm32vldiscovery has too little RAM for these tasks
#include <cerrno>
#include <condition_variable>
#include <cstring>
#include <mutex>
#include <thread>

#include "rtos/support/kernel.h"

using namespace std::chrono_literals;
using std::this_thread::sleep_for;

enum { LOW = 1, MIDDLE = 3, HIGH = 4 };

/* The order in which things happened. */
static char story[16];

static void tell(char event)
{
    story[strlen(story)] = event;
}

static bool story_was(const char *expected)
{
    sleep_for(1s);
    bool same = strcmp(story, expected) == 0;
    memset(story, 0, sizeof story);
    return same;
}

struct Farewell {
    char word;
    ~Farewell();
};

static thread_local char initial = 'i';
alignas(32) static thread_local Farewell farewell;

Farewell::~Farewell()
{
    tell(word);
    tell(initial);
}

KEEL_TEST(each_task_has_its_errno_strtok_variables_and_name)
{
    char text[] = "a,b";
    strtok(text, ",");
    errno = EDOM;
    initial = 't';
    spawn("a name of more than 15", HIGH, [] {
        KEEL_CHECK(errno == 0 && initial == 'i' && !strtok(nullptr, ","));
        KEEL_CHECK(strcmp(keel_task_name(), "a name of more ") == 0);
        char other[] = "x y";
        strtok(other, " ");
        errno = ERANGE;
        initial = 'o';
        sleep_for(1ms);
        KEEL_CHECK(errno == ERANGE && initial == 'o');
        tell(*strtok(nullptr, " "));
    });
    KEEL_CHECK(errno == EDOM && initial == 't' && strcmp(keel_task_name(), "tests") == 0);
    tell(*strtok(nullptr, ","));
    KEEL_CHECK(story_was("by"));
}

KEEL_TEST(destructors_run_with_their_own_variables_however_a_task_ends)
{
    spawn("returns", HIGH, [] {
        volatile uintptr_t address = reinterpret_cast<uintptr_t>(&farewell);
        farewell.word = address % 32 ? '?' : 'r';
    });
    struct task *victim = spawn("victim", HIGH, [] {
        farewell.word = 'v';
        initial = 'w';
        sleep_for(1h);
    });
    initial = 't';
    KEEL_CHECK(!keel_task_is_finished(victim->keel));
    kill_task(victim);
    KEEL_CHECK(keel_task_is_finished(victim->keel) && initial == 't');
    KEEL_CHECK(story_was("rivw"));
}

KEEL_TEST(a_stack_that_is_too_small_is_refused)
{
    static uint64_t memory[20];
    KEEL_EXPECT_PANIC(KEEL_PANIC_MISUSE, keel_task_create(nullptr, "", memory, memory + 20));
}

static char slow_static()
{
    static char built = (tell('b'), sleep_for(1ms), 's');
    return built;
}

KEEL_TEST(a_second_task_waits_for_a_local_static)
{
    spawn("first", MIDDLE, [] { tell(slow_static()); });
    spawn("second", HIGH, [] { tell(static_cast<char>(slow_static() + 1)); });
    KEEL_CHECK(story_was("bts"));
}

static std::mutex outer, inner;

KEEL_TEST(a_holder_borrows_priority_until_its_last_unlock)
{
    outer.lock();
    inner.lock();
    spawn("high", HIGH, [] {
        std::lock_guard<std::mutex> held(outer);
        tell('h');
    });
    spawn("middle", MIDDLE, [] { tell('m'); });
    inner.unlock();
    tell('l');
    outer.unlock();
    tell('e');
    KEEL_CHECK(story_was("lhme"));
}

KEEL_TEST(a_recursive_mutex_admits_only_its_holder)
{
    static std::recursive_mutex mutex;
    mutex.lock();
    KEEL_CHECK(mutex.try_lock());
    spawn("other", HIGH, [] {
        tell(mutex.try_lock() ? 'y' : 'n');
        std::lock_guard<std::recursive_mutex> held(mutex);
        tell('o');
    });
    mutex.unlock();
    tell('1');
    mutex.unlock();
    KEEL_CHECK(story_was("n1o"));
}

KEEL_TEST(timed_waits_end_at_their_deadlines)
{
    static std::timed_mutex mutex;
    std::condition_variable never;
    spawn("holder", HIGH, [] {
        std::lock_guard<std::timed_mutex> held(mutex);
        sleep_for(5ms);
    });
    uint64_t start = virtual_time;
    KEEL_CHECK(!mutex.try_lock_for(2ms) && virtual_time - start == 2000);
    KEEL_CHECK(mutex.try_lock_for(1h) && virtual_time - start == 5000);
    mutex.unlock();
    std::unique_lock<std::mutex> held(outer);
    KEEL_CHECK(never.wait_for(held, 3h) == std::cv_status::timeout);
    KEEL_CHECK(never.wait_until(held, std::chrono::system_clock::now() + 1ms) ==
               std::cv_status::timeout);
    sleep_for(1ns);
    KEEL_CHECK(virtual_time - start == 10800006001);
}

static std::condition_variable *changed;

HANDLER void INTERRUPT_HANDLER()
{
    clear_interrupt();
    changed->notify_all();
}

static void listen()
{
    std::unique_lock<std::mutex> held(outer);
    changed->wait(held);
    tell(*keel_task_name());
}

KEEL_TEST(a_handler_wakes_waiters_and_the_variable_may_then_go)
{
    changed = new std::condition_variable;
    spawn("a", LOW, listen);
    kill_task(spawn("deleted", HIGH, listen));
    spawn("b", HIGH, listen);
    sleep_for(1ms);
    raise_interrupt();
    changed->~condition_variable();
    new (changed) std::condition_variable;
    KEEL_CHECK(story_was("ba"));
    delete changed;
}

static int recursing_static(int depth)
{
    static int value = depth ? recursing_static(depth - 1) : 0;
    return value;
}

KEEL_TEST(what_could_only_hang_panics)
{
    static std::mutex mutex;
    KEEL_EXPECT_PANIC(KEEL_PANIC_MISUSE, mutex.unlock());
    mutex.lock();
    KEEL_EXPECT_PANIC(KEEL_PANIC_MISUSE, mutex.lock());
    KEEL_EXPECT_PANIC(KEEL_PANIC_MISUSE, keel_task_finish(keel_task_current()));
    KEEL_EXPECT_PANIC(KEEL_PANIC_RECURSIVE_INIT, recursing_static(1));
}
