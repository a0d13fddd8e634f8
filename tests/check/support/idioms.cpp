// Everyday C++ whose calls form cycles. -DIDIOM=name picks the function that main calls.
#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <vector>

static volatile int sink = 1;

[[gnu::noipa]] static void work()
{
    volatile char bytes[200];
    bytes[0] = 0;
}

namespace plant
{
struct Robot;
struct Motor {
    std::weak_ptr<Robot> owner;
    ~Motor() { work(); }
};
struct Arm {
    std::vector<std::shared_ptr<Motor>> motors;
};
struct Robot : std::enable_shared_from_this<Robot> {
    std::shared_ptr<Arm> arm;
    std::shared_ptr<int> count;
    ~Robot() { sink = 0; }
};
} // namespace plant

inline void nested_shared()
{
    static std::shared_ptr<plant::Robot> robot;
    robot = std::make_shared<plant::Robot>();
    robot->count = std::make_shared<int>(1);
    robot->arm = std::shared_ptr<plant::Arm>(new plant::Arm);
    robot->arm->motors.push_back(std::make_shared<plant::Motor>());
    robot->arm->motors[0]->owner = robot;
}

inline void stable_sort()
{
    static int ranges[300];
    for (int i = 0; i < 300; i++) {
        ranges[i] = i * 7919 % 301 * sink;
    }
    std::stable_sort(ranges, ranges + 300);
    std::stable_partition(ranges, ranges + 300, [](int range) { return range % 2; });
    std::inplace_merge(ranges, ranges + 100 * sink, ranges + 300);
}

struct Link {
    std::shared_ptr<Link> next;
    ~Link() { work(); }
};

inline void shared_list()
{
    static std::shared_ptr<Link> first;
    for (int i = 0; i < 3 * sink; i++) {
        auto link = std::make_shared<Link>();
        link->next = first;
        first = link;
    }
}

struct Chore;
inline std::shared_ptr<Chore> chores[3];
struct Chore {
    int number;
    ~Chore()
    {
        work();
        chores[(number + 1) % 3].reset();
    }
};

inline void shared_chain_reaction()
{
    for (int i = 0; i < 3 * sink; i++) {
        chores[i] = std::make_shared<Chore>();
        chores[i]->number = i;
    }
    chores[0].reset();
}

inline void nested_function()
{
    static std::function<void()> first, second, third;
    first = [] {
        work();
        sink = 1;
    };
    second = [inner = first] {
        inner();
        sink = 2;
    };
    third = [inner = second] {
        inner();
        sink = 3;
    };
    third();
}

namespace sensors
{
struct Sensor {
    virtual ~Sensor() = default;
    virtual int read() = 0;
};
struct Raw : Sensor {
    int read() override
    {
        work();
        return sink;
    }
};
template <int factor>
struct Scaled : Sensor {
    std::unique_ptr<Sensor> inner;
    explicit Scaled(Sensor *sensor) : inner(sensor) {}
    int read() override { return factor * inner->read(); }
};
} // namespace sensors

inline void decorator()
{
    using namespace sensors;
    Sensor *volatile sensor = new Scaled<2>(new Scaled<3>(new Raw));
    sink = sensor->read();
    delete sensor;
}

struct Node {
    std::unique_ptr<Node> next;
};

inline void unique_list()
{
    static std::unique_ptr<Node> first;
    for (int i = 0; i < 3 * sink; i++) {
        first.reset(new Node{std::move(first)});
    }
}

struct Folder {
    std::map<int, Folder> children;
};

inline void map_of_maps()
{
    Folder root;
    root.children[+sink].children[+sink];
}

#ifndef IDIOM
#define IDIOM nested_shared
#endif

int main()
{
    IDIOM();
}
