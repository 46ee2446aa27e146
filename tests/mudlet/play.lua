-- usage: lua5.1 play.lua FOLDER SCRIPT
-- Runs the package that was unpacked into FOLDER in the stand-in for Mudlet. Each line of SCRIPT is
-- one of the actions below and its argument.

package.path = arg[0]:gsub("[^/]+$", "?.lua")
local cjson, lxp, mudlet = require("cjson"), require("lxp"), require("mudlet")
local state = mudlet.state

-- The package gets no way to run text as Lua.
local globals = {}
local library = { math = math, table = table, pairs = pairs, ipairs = ipairs, next = next,
  type = type, tonumber = tonumber }
setmetatable(globals, { __index = function(_, name) return mudlet.api[name] or library[name] end })

local function read_scripts()
  local scripts, text, name = {}, "", nil
  local parser = lxp.new({
    StartElement = function() text = "" end,
    CharacterData = function(_, more) text = text .. more end,
    EndElement = function(_, tag)
      if tag == "name" then
        name = text
      elseif tag == "script" then
        table.insert(scripts, setfenv(assert(loadstring(text, "=" .. name)), globals))
      end
    end,
  })
  assert(parser:parse(assert(io.open(arg[1] .. "/loam.xml")):read("*a")))
  assert(parser:parse())
  return scripts
end

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    table.insert(keys, key)
  end
  table.sort(keys)
  return keys
end

local actions = {}

function actions.load()
  for _, script in ipairs(read_scripts()) do
    script()
  end
end

function actions.raise(words)
  state.raise(words:match("^(%S+) ?(.*)"))
end

-- A message replaces its table, and raises an event for each beginning of its name.
function actions.gmcp(words)
  local name, body = words:match("^(%S+) (.*)")
  local at = mudlet.api.gmcp
  for key in name:gmatch("([^.]+)%.") do
    at[key] = at[key] or {}
    at = at[key]
  end
  at[name:match("[^.]+$")] = cjson.decode(body)
  local event = "gmcp"
  for key in name:gmatch("[^.]+") do
    event = event .. "." .. key
    state.raise(event, "gmcp." .. name)
  end
end

function actions.wait(seconds)
  state.now = state.now + seconds
  for _, id in ipairs(sorted_keys(state.timers)) do
    state.timers[id]()
  end
end

function actions.click(name)
  state.windows[name].click()
end

function actions.type(line)
  for _, alias in pairs(state.aliases) do
    if line:find(alias[1]) then
      alias[2]()
    end
  end
end

function actions.dock()
  state.map_is_docked = true
end

-- As a double click does, with "COMMAND=ROOM,..." for the path that Mudlet has found.
function actions.walk(path)
  globals.speedWalkDir, globals.speedWalkPath = {}, {}
  for command, room in path:gmatch("([^,=]+)=(%d+)") do
    table.insert(globals.speedWalkDir, command)
    table.insert(globals.speedWalkPath, room)
  end
  globals.doSpeedWalk()
end

local function show_room(id, room)
  local area = state.areas[room.area]
  local words = { ("room %d %s at %s in %s%s:"):format(id, room.name, table.concat(room.at, ","),
    area.name, area.grid and " [grid]" or "") }
  assert(not room.environment or state.colours[room.environment], "a room has no colour")
  for _, ways in ipairs({ mudlet.ways, sorted_keys(room.special) }) do
    for _, way in ipairs(ways) do
      local to = room.exits[way] or room.special[way]
      assert(not (to and room.stubs[way]), "an exit is a stub too")
      if to or room.stubs[way] then
        local door = ({ "(open)", "(closed)" })[room.doors[way]] or ""
        table.insert(words, way .. "=" .. (to or "?") .. door)
      end
    end
  end
  print(table.concat(words, " "))
end

function actions.show()
  for _, name in ipairs(sorted_keys(state.windows)) do
    local window = state.windows[name]
    if window.shown then
      assert(window.x >= state.width - state.border and window.x + window.width <= state.width
        and window.y + window.height <= state.height, name .. " is outside the panel")
      print(("%s %d [%s]"):format(name, window.width, (window.text:gsub("\n", "|"))))
    end
  end
  for id, room in ipairs(state.rooms) do
    show_room(id, room)
  end
  print(("centre %s; sent [%s]"):format(tostring(state.centre), table.concat(state.sent, "|")))
  print(("border %d; map %d; handlers %d; timers %d; aliases %d; globals [%s]"):format(state.border,
    state.map_width or 0, #sorted_keys(state.handlers), #sorted_keys(state.timers),
    #sorted_keys(state.aliases), table.concat(sorted_keys(globals), " ")))
end

for line in io.lines(arg[2]) do
  local action, words = line:match("^(%S+) ?(.*)")
  actions[action](words)
end
