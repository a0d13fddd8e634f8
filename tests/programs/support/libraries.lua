-- Reaches each part of the C library that Lua uses, and prints what does not depend on the system.

math.randomseed(1)
for _ = 1, 300 do
    local x = (math.random() - 0.5) * 10 ^ math.random(-300, 300)
    assert(tonumber(("%.17g"):format(x)) == x and tonumber(("%a"):format(x)) == x)
    local y = math.random() * 100
    print(("%.3e %8.3f %g %x %5d"):format(x, y, y, math.random(0), y // 1))
    print(("%.10g "):rep(6):format(math.sin(y), math.exp(y), math.log(y), y ^ 0.3, y % 7, math.atan(y)))
end
print(math.mininteger, 1 / 0, 2 ^ 53, tonumber("0x.8p1"), tonumber("1e999"), tonumber("1 2"))

for _ = 1, 100 do
    local when = math.random(0, 1 << 33)
    assert(os.time(os.date("*t", when)) == when)
    print(os.date("%c|%F %T|%j %U %V %W %G|%a %b %e %I%p %z", when))
end
local start = os.clock()
repeat until os.clock() > start
print(os.setlocale(), os.setlocale("xx"), os.getenv("NOT_SET_ANYWHERE"), "a" < "b")

local name = os.tmpname()
local file = assert(io.open(name, "w"))
file:setvbuf("line")
file:write("return ", 6 * 7, "\n"):close()
assert(io.open(name, "a")):write("-- 1.5e3 0x10\n"):close()
print(dofile(name))
file = assert(io.open(name, "r+"))
print(file:read("l", 2, "n", "n"))
print(file:seek("end"), file:seek("set", 7), file:write("43"):close())
assert(os.rename(name, name .. ".moved"))
for line in io.lines(name .. ".moved") do print(line) end
assert(os.remove(name .. ".moved"))
print(io.open("absent/file"))
file = io.tmpfile()
file:write(("x"):rep(5000)):seek("set")
print(#file:read("a"), file:read(0), file:close())

-- Errors unwind by longjmp, and the collector works the heap.
print(pcall(error, "thrown"))
print(coroutine.wrap(function() return pcall(coroutine.yield, "yielded") end)())
local kept = {}
for i = 1, 20000 do kept[i % 500 + 1] = ("%d"):format(i):rep(i % 40) end
table.sort(kept)
print(#table.concat(kept), kept[250]:upper():gsub("%d", "<%0>", 2))
