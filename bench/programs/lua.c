/* Debian's Lua as firmware embeds it, with three scripts that check their own results.
 * Lua prints its numbers with %.14g, so each runtime gets the printf that can. */
#include <stdlib.h>

#include "bench/workload.h"

/* As much of Lua's interface as this needs, so that it can be checked without Lua's source. */
typedef struct lua_State lua_State;
typedef int opener(lua_State *);
opener luaopen_base, luaopen_math, luaopen_string, luaopen_table;
lua_State *luaL_newstate(void);
void luaL_requiref(lua_State *, const char *name, opener *, int is_global);
int luaL_loadstring(lua_State *, const char *script);
void lua_pushinteger(lua_State *, long long);
int lua_pcallk(lua_State *, int arguments, int results, int handler, intptr_t, void *);
void lua_close(lua_State *);

/* Steers a robot along a path. */
static const char numbers[] =
    "math.randomseed(...)\n"
    "local x, y, heading = 0, 0, 0\n"
    "for leg = 1, 4 do\n"
    "  local gx, gy = x + 1 + math.random(), y + math.random() - 0.5\n"
    "  for step = 1, 25 do\n"
    "    local turn = (math.atan(gy - y, gx - x) - heading + math.pi) % (2 * math.pi) - math.pi\n"
    "    local speed = math.min(0.15, math.sqrt((gx - x) ^ 2 + (gy - y) ^ 2) / 2)\n"
    "    heading = heading + 0.7 * turn\n"
    "    x, y = x + speed * math.cos(heading), y + speed * math.sin(heading)\n"
    "  end\n"
    "  assert(math.abs(gx - x) < 0.05 and math.abs(gy - y) < 0.05)\n"
    "end\n";

/* Writes a log, and reads it back. */
static const char text[] =
    "math.randomseed(...)\n"
    "for page = 1, 4 do\n"
    "  local lines, sum = {}, 0\n"
    "  for i = 1, 15 do\n"
    "    local volts = math.random(9000, 14000) / 1000\n"
    "    lines[i] = ('t=%d motor=%s amps=%.2f volts='):format(math.random(1 << 24),\n"
    "        i % 2 == 0 and 'left' or 'right', math.random() * 8) .. volts\n"
    "    sum = sum + volts\n"
    "  end\n"
    "  local log = table.concat(lines, '\\n')\n"
    "  for volts in log:gmatch('volts=([%d.]+)') do sum = sum - tonumber(volts) end\n"
    "  assert(math.abs(sum) < 1e-9 and select(2, log:gsub('left', string.upper)) == 7)\n"
    "  assert(not log:find('stalled', 1, true) and not pcall(error, log))\n"
    "end\n";

/* Keeps a queue of events, which works the collector and the heap. */
static const char tables[] =
    "math.randomseed(...)\n"
    "local queue, seen = {}, 0\n"
    "for round = 1, 12 do\n"
    "  while #queue < 24 do\n"
    "    local event = {name = 'sensor' .. math.random(500), readings = {}}\n"
    "    for i = 1, math.random(8) do event.readings[i] = i end\n"
    "    event.run = function() seen = seen + 1 end\n"
    "    queue[#queue + 1] = event\n"
    "  end\n"
    "  table.sort(queue, function(a, b) return a.name < b.name end)\n"
    "  for i = 1, 16 do table.remove(queue, math.random(#queue)).run() end\n"
    "end\n"
    "assert(seen == 12 * 16)\n";

static lua_State *lua;

MEASURED void whole_start(void)
{
    lua = luaL_newstate();
    luaL_requiref(lua, "_G", luaopen_base, 1);
    luaL_requiref(lua, "math", luaopen_math, 1);
    luaL_requiref(lua, "string", luaopen_string, 1);
    luaL_requiref(lua, "table", luaopen_table, 1);
}

static int run(const char *script)
{
    int wrong = luaL_loadstring(lua, script);
    lua_pushinteger(lua, SEED);
    return wrong || lua_pcallk(lua, 1, 0, 0, 0, NULL);
}

MEASURED int whole_numbers(void)
{
    return run(numbers);
}

MEASURED int whole_text(void)
{
    return run(text);
}

MEASURED int whole_tables(void)
{
    return run(tables);
}

int main(void)
{
    whole_start();
    int wrong = whole_numbers() | whole_text() << 1 | whole_tables() << 2;
    lua_close(lua);
    return wrong;
}
