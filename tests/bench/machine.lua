-- lua5.4 machine.lua WORK TURNS TIMES prints the result and the CPU nanoseconds.
-- Each function does the same work as the command of its name in machine.q, on local variables.
local work = {}
local hero = {hp = 30, attack = 5, defense = 1, xp = 0}
local herd = {}
for i = 1, 100 do herd[i] = {hp = 10, attack = 2, defense = 0} end

function work.sum(n)
    local total = 0
    for k = 1, n do total = total + k end
    return total
end

function work.whole(n)
    local total = 0
    for k = 1, n do total = (total + k * 3 - k // 2) % 1000003 end
    return total
end

function work.fractions(n)
    local x = 0.5
    for k = 1, n do x = x * 0.5 + k / 4 end
    return math.floor(x)
end

function work.branches(n)
    local total = 0
    for k = 1, n do
        if k % 3 == 0 and k > 10 then total = total + 2 else total = total - 1 end
    end
    return total
end

function work.reads(n, me)
    local total = 0
    for _ = 1, n do total = total + me.hp + me.attack - me.defense end
    return total
end

function work.writes(n, me)
    me.xp = 0
    for _ = 1, n do me.xp = me.xp + me.attack end
    return me.xp
end

function work.herd(n)
    local total, rats = 0, herd
    for _ = 1, n // 100 do
        for i = 1, #rats do
            local rat = rats[i]
            total = total + rat.hp + rat.attack
        end
    end
    return total
end

function work.records(n)
    local total, box = 0, {left = n, top = 2, width = 3, height = 4}
    for _ = 1, n do total = total + box.width * box.height end
    return total
end

function work.calls(n)
    local function blow(a, b) return a + b end
    local total = 0
    for k = 1, n do total = blow(total, k) end
    return total
end

local run, turns, result = work[arg[1]], math.tointeger(arg[2]), nil
local start = os.clock()
for _ = 1, math.tointeger(arg[3]) do result = run(turns, hero) end
print(string.format("%d %.0f", result, (os.clock() - start) * 1e9))
