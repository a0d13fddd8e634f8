// The heap through new and the containers, and the guard of a local static.
#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "bench/workload.h"

struct Message {
    int fields[7];
};

static volatile int source = 1;

struct Settings {
    int value = source;
};

template <int>
static int setting()
{
    static Settings settings;
    return settings.value;
}

extern "C" {

MEASURED Message *call_new__new()
{
    return new Message;
}

MEASURED void call_new__delete(Message *message)
{
    delete message;
}

MEASURED bool whole_vector(unsigned count)
{
    std::vector<unsigned> values;
    for (unsigned i = 0; i < count; i++) {
        values.push_back(i); // NOLINT(performance-inefficient-vector-operation): growth is the work
    }
    return values.back() == count - 1;
}

MEASURED void whole_map(std::map<unsigned, int> &table, unsigned key)
{
    if (!table.erase(key)) {
        table[key] = 1;
    }
}

MEASURED void whole_list(std::list<Message> &queue, bool add)
{
    if (add || queue.empty()) {
        queue.emplace_back();
    } else {
        queue.pop_front();
    }
}

MEASURED bool whole_string(const char *wheel)
{
    std::string name = "robot.drive.";
    name += wheel;
    name += ".encoder.ticks_per_turn";
    return name.substr(6).front() == 'd';
}

MEASURED int whole_shared_ptr()
{
    std::shared_ptr<Settings> settings = std::make_shared<Settings>();
    __asm__ volatile("" ::"r"(settings.get()) : "memory");
    return settings->value;
}

MEASURED int whole_guard_first()
{
    return setting<0>();
}

MEASURED int whole_guard_later()
{
    return setting<0>();
}
}

int main()
{
    restart_random();
    bool right = whole_guard_first() == whole_guard_later();
    Message *messages[32] = {};
    std::map<unsigned, int> table;
    std::list<Message> queue;
    for (int step = 0; step < 400; step++) {
        Message *&slot = messages[random_in(0, 31)];
        if (slot) {
            call_new__delete(slot);
        }
        slot = call_new__new();
        whole_map(table, random_in(0, 255));
        whole_list(queue, random_in(0, 9) > 3);
        if (step % 8 == 0) {
            right &= whole_vector(random_in(1, 100)) && whole_shared_ptr() == 1;
            right &= whole_string(step % 16 ? "front_left" : "rear");
        }
    }
    return !right;
}
