-- A double click on the map walks there, a step at a time, opening the doors on the way.

local mapper = loam.mapper

local PATIENCE = 15 -- Seconds for one step, after which the walk is given up.
local GAME_WAYS = { up = "u", down = "d" }

local walk, other_walker, other_script

local function step()
  local command = walk.commands[walk.next]
  if not command then
    walk = nil
    return
  end
  local way = GAME_WAYS[command] or command:match("^go (.*)") or command
  if mapper.doors[way] == "closed" then
    send("open " .. way, false)
  end
  send(command, false)
  walk.from, walk.sent = mapper.room, getEpoch()
end

function mapper.on_arrival()
  if not walk or mapper.room == walk.from then
    return
  end
  if mapper.room == tonumber(walk.rooms[walk.next]) and getEpoch() - walk.sent < PATIENCE then
    walk.next = walk.next + 1
    step()
  else
    walk = nil
  end
end

local function begin_walk()
  walk = { commands = speedWalkDir, rooms = speedWalkPath, next = 1 }
  step()
end

loam.add({
  start = function()
    other_walker, other_script = doSpeedWalk, mudlet.mapper_script
    doSpeedWalk, mudlet.mapper_script = begin_walk, true
  end,
  stop = function()
    doSpeedWalk, mudlet.mapper_script = other_walker, other_script
  end,
})
