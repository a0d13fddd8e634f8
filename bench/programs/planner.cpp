// A route planner with the usual containers: a shortest path between named places.
#include <cmath>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <queue>
#include <string>
#include <vector>

struct Place {
    float x, y;
    std::vector<std::string> roads;
};

struct Cost {
    virtual ~Cost() = default;
    virtual float between(const Place &from, const Place &to) const = 0;
};

struct Distance : Cost {
    float between(const Place &from, const Place &to) const override
    {
        float dx = to.x - from.x, dy = to.y - from.y;
        return std::sqrt(dx * dx + dy * dy) + 0.1f * std::fabs(std::atan2(dy, dx));
    }
};

static std::map<std::string, Place> places;

static float route(const std::string &start, const std::string &goal, const Cost &cost,
                   const std::function<void(const std::string &)> &visit)
{
    using Entry = std::pair<float, std::string>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> open;
    std::map<std::string, float> done;
    for (open.push({0.0f, start}); !open.empty();) {
        Entry next = open.top();
        open.pop();
        if (!done.emplace(next.second, next.first).second) {
            continue;
        }
        visit(next.second);
        for (const std::string &name : places.at(next.second).roads) {
            open.push({next.first + cost.between(places.at(next.second), places.at(name)), name});
        }
    }
    return done.at(goal);
}

int main()
{
    places["dock"] = {0, 0, {"hall", "store"}};
    places["hall"] = {3, 0, {"kitchen"}};
    places["store"] = {0, 9, {"kitchen"}};
    places["kitchen"] = {3, 4, {}};
    std::shared_ptr<Cost> cost = std::make_shared<Distance>();
    std::string order;
    float length =
        route("dock", "kitchen", *cost, [&](const std::string &name) { order += name + " "; });
    std::printf("%s%.2f m\n", order.c_str(), static_cast<double>(length));
    return std::fabs(length - 7.157f) > 0.01f;
}
