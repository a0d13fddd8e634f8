// The robot keeps a reference to its next goal, and then adds another to the route.
#include <cstdio>
#include <vector>

struct Waypoint {
    int x, y;
};

int main()
{
    std::vector<Waypoint> route{{1, 2}};
    const Waypoint &goal = route.front();
    route.push_back({3, 4}); // This moves the waypoints to a larger block, and frees the old one.
    std::printf("heading for %d, %d\n", goal.x, goal.y);
}
