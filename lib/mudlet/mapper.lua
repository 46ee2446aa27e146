-- Builds Mudlet's map from Room.Info. A room is found by a hash of its `num`, so the map may hold
-- other rooms too.

local mapper = {}
loam.mapper = mapper

-- `door` is Mudlet's name for the direction, where that is another.
local DIRECTIONS = {
  n = { 0, 1, 0, back = "s" }, s = { 0, -1, 0, back = "n" },
  e = { 1, 0, 0, back = "w" }, w = { -1, 0, 0, back = "e" },
  ne = { 1, 1, 0, back = "sw" }, sw = { -1, -1, 0, back = "ne" },
  nw = { -1, 1, 0, back = "se" }, se = { 1, -1, 0, back = "nw" },
  u = { 0, 0, 1, back = "d", door = "up" }, d = { 0, 0, -1, back = "u", door = "down" },
}
local ASIDE = { 2, 1, 0 } -- Where a named exit or a teleport puts a room.
local DOOR_STATES = { open = 1, closed = 2 }

-- A terrain's place here numbers its environment, which maps keep: add only at the end.
local FIRST_ENVIRONMENT = 700
local TERRAINS = {
  { "inside", 170, 150, 120 }, { "city", 170, 170, 170 }, { "road", 190, 160, 100 },
  { "field", 130, 190, 80 }, { "beach", 235, 220, 160 }, { "cave", 100, 85, 75 },
  { "forest", 40, 125, 50 }, { "desert", 225, 190, 110 }, { "hills", 150, 150, 70 },
  { "marsh", 85, 125, 105 }, { "mountain", 130, 120, 115 }, { "water", 80, 150, 225 },
  { "deep-water", 35, 80, 180 }, { "underwater", 25, 55, 120 }, { "air", 190, 225, 250 },
  { "tundra", 195, 205, 200 }, { "taiga", 50, 105, 85 }, { "jungle", 20, 150, 60 },
  { "high-mountain", 240, 240, 245 },
}

local environments = {}
local previous -- The last Room.Info, unless that room was unmappable.

local function hash_of(num)
  return ("loam:%.0f"):format(num)
end

local function room_of(num)
  local room = getRoomIDbyHash(hash_of(num))
  return room > 0 and roomExists(room) and room or nil
end

-- Some of Mudlet's dialogs take a name for HTML.
local function plain(name)
  return (name:gsub("<", "‹"):gsub(">", "›"))
end

-- A walk sends an exit's name as a command, and Mudlet splits commands and runs `script:` as Lua.
local function is_plain_command(name)
  return not name:find("[^%w\128-\255 '_-]") and not name:find(getCommandSeparator(), 1, true)
end

local function is_tile(info)
  return info.coord.cont == 1 and info.id:find(":%-?%d+,%-?%d+$") ~= nil
end

local function area_of(info)
  local key = is_tile(info) and info.zone .. " wilderness" or info.zone
  local areas = getAreaTable()
  for _, area in pairs(areas) do
    if getAreaUserData(area, "loam") == key then
      return area
    end
  end
  local name = plain(info.area):match("^%s*(.-)%s*$")
  local area = name ~= "" and not areas[name] and addAreaName(name)
  name = name == "" and "(" .. key .. ")" or name .. " (" .. key .. ")"
  area = area or areas[name] or addAreaName(name)
  setAreaUserData(area, "loam", key)
  if is_tile(info) then
    setGridMode(area, true)
  end
  return area
end

-- A room of the area that is beside this one, and the step from there to here.
local function find_anchor(info, area)
  local from = previous and room_of(previous.num)
  from = from and getRoomArea(from) == area and from
  for way, num in pairs(from and previous.exits or {}) do
    if num == info.num and DIRECTIONS[way] then
      return from, DIRECTIONS[way]
    end
  end
  for way, num in pairs(info.exits) do
    local beyond = DIRECTIONS[way] and num ~= info.num and room_of(num)
    if beyond and getRoomArea(beyond) == area then
      return beyond, DIRECTIONS[DIRECTIONS[way].back]
    end
  end
  return from, ASIDE
end

local function find_place(info, area)
  if is_tile(info) then
    return info.coord.x, info.coord.y, 0
  end
  local anchor, step = find_anchor(info, area)
  local x, y, z = 0, 0, 0
  if anchor then
    x, y, z = getRoomCoordinates(anchor)
  end
  while next(getRoomsByPosition(area, x, y, z) or {}) do
    x, y, z = x + step[1], y + step[2], z + step[3]
  end
  return x, y, z
end

local function add_room(info)
  local area = area_of(info)
  local x, y, z = find_place(info, area)
  local room = createRoomID()
  addRoom(room)
  setRoomIDbyHash(room, hash_of(info.num))
  setRoomCoordinates(room, x, y, z)
  setRoomArea(room, area)
  return room
end

-- An exit to a room that has not been visited is a stub, and remembers where it leads.
local function set_direction(room, way, num, door)
  local beyond = num and room_of(num)
  local door_way = DIRECTIONS[way].door or way
  if not num then
    setDoor(room, door_way, 0)
  end
  setExit(room, beyond or -1, way)
  setExitStub(room, way, num ~= nil and not beyond)
  if num then
    setDoor(room, door_way, DOOR_STATES[door] or 0)
  end
  if num and not beyond then
    setRoomUserData(room, "loam." .. way, hash_of(num))
  else
    clearRoomUserDataItem(room, "loam." .. way)
  end
end

local function set_exits(room, info)
  local doors = info.doors or {}
  for way in pairs(DIRECTIONS) do
    set_direction(room, way, info.exits[way], doors[way])
  end
  clearSpecialExits(room)
  for way, num in pairs(info.exits) do
    local beyond = not DIRECTIONS[way] and is_plain_command(way) and room_of(num)
    if beyond then
      addSpecialExit(room, beyond, "go " .. way)
      setDoor(room, "go " .. way, DOOR_STATES[doors[way]] or 0)
    end
  end
end

local function join_stubs(room, info)
  for way, num in pairs(info.exits) do
    local beyond = DIRECTIONS[way] and room_of(num)
    local back = beyond and DIRECTIONS[way].back
    if back and getRoomUserData(beyond, "loam." .. back) == hash_of(info.num) then
      setExit(beyond, room, back)
      setExitStub(beyond, back, false)
      clearRoomUserDataItem(beyond, "loam." .. back)
    end
  end
end

local function is_dark(info)
  return info.details[1] == "dark"
end

local function take_room(info)
  -- A client that lists "UL 1" gets names in place of numbers, which cannot be mapped.
  if info.num < 0 or info.exits[1] then
    previous, mapper.room, mapper.doors = nil, nil, {}
    return
  end
  local known = room_of(info.num)
  local room = known or add_room(info)
  if not known or not is_dark(info) then
    setRoomName(room, plain(info.name))
  end
  if not is_dark(info) then
    setRoomEnv(room, environments[info.terrain] or FIRST_ENVIRONMENT + 1)
    set_exits(room, info)
    join_stubs(room, info)
  end
  local from = previous and previous.num ~= info.num and room_of(previous.num)
  if from and not is_dark(previous) then
    set_exits(from, previous)
  end
  previous, mapper.room, mapper.doors = info, room, info.doors or {}
  centerview(room)
end

loam.add({
  start = function()
    for i, terrain in ipairs(TERRAINS) do
      environments[terrain[1]] = FIRST_ENVIRONMENT + i
      setCustomEnvColor(FIRST_ENVIRONMENT + i, terrain[2], terrain[3], terrain[4], 255)
    end
    if loam.message("Room.Info") then
      take_room(loam.message("Room.Info"))
    end
  end,
  events = {
    ["Room.Info"] = function(info)
      take_room(info)
      mapper.on_arrival()
    end,
  },
})
