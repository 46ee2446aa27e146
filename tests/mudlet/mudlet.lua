-- A stand-in for the functions of Mudlet 4.18.5 that the package uses, with the arguments and
-- results that Mudlet's source gives them. It is stricter: a wrong type or count of arguments, or
-- a window or room that does not exist, is an error. Any other function is missing.

local state = {
  windows = {}, rooms = {}, hashes = {}, areas = {}, handlers = {}, timers = {}, aliases = {},
  colours = {}, sent = {}, now = 1800000000, border = 0, width = 1200, height = 800,
}
local api = { gmcp = {}, mudlet = {} }

-- A letter for each argument: string, integer, number, boolean or function.
local function define(name, letters, body)
  local types = { s = "string", i = "number", n = "number", b = "boolean", f = "function" }
  api[name] = function(...)
    assert(select("#", ...) == #letters, name .. " takes " .. #letters .. " arguments")
    for i = 1, #letters do
      local letter, value = letters:sub(i, i), select(i, ...)
      assert(type(value) == types[letter], name .. ": bad argument #" .. i)
      assert(letter ~= "i" or (value % 1 == 0 and math.abs(value) < 2 ^ 31), name .. ": no integer")
    end
    return body(...)
  end
end

-- Events, timers and commands

local last_id = 0
local function keep(list, entry)
  last_id = last_id + 1
  list[last_id] = entry
  return last_id
end

local function remover(list)
  return function(id)
    assert(list[id], "nothing has this id")
    list[id] = nil
    return true
  end
end

function state.raise(event, ...)
  for id = 1, last_id do
    local handler = state.handlers[id]
    if handler and handler.event == event then
      handler.run(event, ...)
    end
  end
end

define("registerAnonymousEventHandler", "sf", function(event, run)
  return keep(state.handlers, { event = event, run = run })
end)
define("tempTimer", "nfb", function(_, run) return keep(state.timers, run) end)
define("tempAlias", "sf", function(pattern, run) return keep(state.aliases, { pattern, run }) end)
define("killAnonymousEventHandler", "i", remover(state.handlers))
define("killTimer", "i", remover(state.timers))
define("killAlias", "i", remover(state.aliases))
define("getEpoch", "", function() return state.now end)
define("getCommandSeparator", "", function() return ";;" end)
define("send", "sb", function(command) table.insert(state.sent, command) end)
define("sendGMCP", "s", function(message) table.insert(state.sent, "GMCP " .. message) end)

-- Windows

local function window(name, kind)
  local found = assert(state.windows[name], "there is no window " .. name)
  assert(not kind or found.kind == kind, name .. " is not a " .. tostring(kind))
  return found
end

local function checks(kind)
  return function(name) window(name, kind) end
end

local function creator(kind)
  return function(name)
    assert(kind == "console" or not state.windows[name], name .. " already exists")
    state.windows[name] = state.windows[name] or { kind = kind, text = "", shown = true }
  end
end

define("createLabel", "siiiii", creator("label"))
define("createMiniConsole", "siiii", creator("console"))
define("deleteLabel", "s", function(name)
  window(name, "label")
  state.windows[name] = nil
end)
define("createMapper", "iiii", function(_, _, width)
  if state.map_is_docked then
    return nil, "cannot create mapper. Do you already use a map window?"
  end
  state.map_width = width
  return true
end)
define("setLabelStyleSheet", "ss", checks("label"))
define("setLabelClickCallback", "sf", function(name, run) window(name, "label").click = run end)
define("setMiniConsoleFontSize", "si", checks("console"))
define("setBackgroundColor", "siiii", checks())
define("setFgColor", "siii", checks("console"))
define("setWindowWrap", "si", checks("console"))
define("getColumnCount", "s", function(name) return math.floor(window(name).width / 8) end)
define("clearWindow", "s", function(name) window(name, "console").text = "" end)
define("showWindow", "s", function(name) window(name).shown = true end)
define("hideWindow", "s", function(name) window(name).shown = false end)
define("moveWindow", "snn", function(name, x, y) window(name).x, window(name).y = x, y end)
define("resizeWindow", "snn", function(name, width, height)
  window(name).width, window(name).height = width, height
end)
define("echo", "ss", function(name, text)
  local target = window(name)
  if target.kind == "label" then
    target.text = assert(text:match("^<center>([%w /*-]*)</center>$"), "markup: " .. text)
  else
    target.text = target.text .. text
  end
end)
define("getMainWindowSize", "", function() return state.width, state.height end)
define("getBorderRight", "", function() return state.border end)
define("setBorderRight", "i", function(size)
  state.border = size
  state.raise("sysWindowResizeEvent", state.width, state.height)
end)

-- The map

local WAYS = { "n", "ne", "e", "se", "s", "sw", "w", "nw", "u", "d" }
local DOOR_WAYS = { up = "u", down = "d", u = "", d = "" }

local function room(id)
  return assert(state.rooms[id], "there is no room " .. id)
end

local function way(name)
  assert((" " .. table.concat(WAYS, " ") .. " "):find(" " .. name .. " ", 1, true), "no direction")
  return name
end

local function setter(key)
  return function(id, value) room(id)[key] = value end
end

define("createRoomID", "", function() return #state.rooms + 1 end)
define("roomExists", "i", function(id) return state.rooms[id] ~= nil end)
define("addRoom", "i", function(id)
  assert(not state.rooms[id], "the room exists")
  state.rooms[id] = { area = -1, exits = {}, stubs = {}, special = {}, doors = {}, data = {} }
end)
define("getRoomIDbyHash", "s", function(hash) return state.hashes[hash] or -1 end)
define("setRoomIDbyHash", "is", function(id, hash) state.hashes[hash] = id end)
define("setRoomName", "is", setter("name"))
define("setRoomEnv", "ii", setter("environment"))
define("setCustomEnvColor", "iiiii", function(id) state.colours[id] = true end)
define("setRoomArea", "ii", function(id, area)
  room(id).area = assert(state.areas[area]) and area
end)
define("getRoomArea", "i", function(id) return room(id).area end)
define("setRoomCoordinates", "iiii", function(id, ...) room(id).at = { ... } end)
define("getRoomCoordinates", "i", function(id) return unpack(room(id).at) end)
define("getRoomsByPosition", "iiii", function(area, ...)
  local found, count = {}, 0
  for id, each in ipairs(state.rooms) do
    if each.area == area and table.concat(each.at, ",") == table.concat({ ... }, ",") then
      found[count], count = id, count + 1 -- Mudlet counts these from 0.
    end
  end
  return found
end)
define("setExit", "iis", function(id, to, name)
  room(id).exits[way(name)] = to > 0 and room(to) and to or nil
end)
define("setExitStub", "isb", function(id, name, on) room(id).stubs[way(name)] = on or nil end)
define("clearSpecialExits", "i", function(id) room(id).special = {} end)
define("addSpecialExit", "iis", function(id, to, command)
  room(id).special[command] = room(to) and to
end)
define("setDoor", "isi", function(id, name, status)
  local from, key = room(id), DOOR_WAYS[name] or name
  if from.exits[key] or from.stubs[key] or from.special[key] then
    from.doors[key] = status > 0 and status or nil
    return true
  end
  return nil, "no such exit"
end)
define("setRoomUserData", "iss", function(id, key, value) room(id).data[key] = value end)
define("getRoomUserData", "is", function(id, key) return room(id).data[key] or "" end)
define("clearRoomUserDataItem", "is", function(id, key) room(id).data[key] = nil end)
define("centerview", "i", function(id) state.centre = room(id) and id end)
define("getAreaTable", "", function()
  local ids = { ["Default Area"] = -1 }
  for id, area in ipairs(state.areas) do
    ids[area.name] = id
  end
  return ids
end)
define("addAreaName", "s", function(name)
  if api.getAreaTable()[name] then
    return nil, "area names may not be duplicated"
  end
  table.insert(state.areas, { name = name, data = {} })
  return #state.areas
end)
define("setAreaUserData", "iss", function(id, key, value) state.areas[id].data[key] = value end)
define("getAreaUserData", "is", function(id, key)
  return state.areas[id] and state.areas[id].data[key]
end)
define("setGridMode", "ib", function(id, on) state.areas[id].grid = on end)

return { api = api, state = state, ways = WAYS }
