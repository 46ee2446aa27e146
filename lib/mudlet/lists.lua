-- Who is here, and what affects the character.

local frame = loam.frame

local HERE, AFFECTS = "loam.here", "loam.affects"
local HEADING, PLAYER, MOB = { 150, 156, 168 }, { 130, 200, 255 }, { 220, 220, 220 }
local HELPFUL, HARMFUL = { 140, 210, 140 }, { 240, 130, 120 }

local players, mobs, affects, ticker = {}, {}, {}, nil

-- Replaces the entry whose `key` has this value, or appends one. With no entry, removes it.
local function put(list, key, value, entry)
  for i, old in ipairs(list) do
    if old[key] == value then
      if entry then
        list[i] = entry
      else
        table.remove(list, i)
      end
      return
    end
  end
  list[#list + 1] = entry
end

local function draw_here()
  clearWindow(HERE)
  frame.write(HERE, HEADING, "Here")
  for _, player in ipairs(players) do
    frame.write(HERE, PLAYER, "\n" .. player.name)
  end
  for _, mob in ipairs(mobs) do
    frame.write(HERE, MOB, "\n" .. mob.name)
  end
end

local function time_left(ends)
  local seconds = math.max(math.ceil(ends - getEpoch()), 0)
  return (" %d:%02d"):format(math.floor(seconds / 60), seconds % 60)
end

local function stop_ticker()
  if ticker then
    killTimer(ticker)
    ticker = nil
  end
end

local function draw_affects()
  local timed = false
  clearWindow(AFFECTS)
  frame.write(AFFECTS, HEADING, "Affects")
  for _, affect in ipairs(affects) do
    local line = (affect.harmful and "\n- " or "\n+ ") .. affect.name
    line = line .. (affect.ends and time_left(affect.ends) or "")
    frame.write(AFFECTS, affect.harmful and HARMFUL or HELPFUL, line)
    timed = timed or (affect.ends and affect.ends > getEpoch())
  end
  if timed then
    ticker = ticker or tempTimer(1, draw_affects, true)
  else
    stop_ticker()
  end
end

local function put_affect(affect)
  local ends = affect.seconds and getEpoch() + affect.seconds
  local entry = { id = affect.id, name = affect.name, harmful = affect.harmful, ends = ends }
  put(affects, "id", affect.id, entry)
end

local function set_affects(message)
  affects = {}
  for _, affect in ipairs(message.affects or {}) do
    put_affect(affect)
  end
  draw_affects()
end

local function add_players(list)
  for _, player in ipairs(list) do
    put(players, "name", player.name, player)
  end
  draw_here()
end

local function put_item(item)
  put(mobs, "id", item.id, item.attrib:find("m", 1, true) and item or nil)
end

local function in_room(change)
  return function(message)
    if message.location == "room" then
      change(message)
      draw_here()
    end
  end
end

local take_item = in_room(function(message)
  put_item(message.item)
end)

loam.add({
  start = function()
    frame.console(HERE)
    frame.console(AFFECTS)
    frame.on_layout(function()
      frame.place_console(HERE, frame.column(frame.boxes.lists, 1, 2))
      frame.place_console(AFFECTS, frame.column(frame.boxes.lists, 2, 2))
    end)
    set_affects(loam.message("Char.Affects.Set") or {})
    add_players(loam.message("Room.Players") or {})
    -- Of the lists of items, Mudlet has kept only the last.
    if loam.message("Room.Info") then
      sendGMCP("Char.Items.Room")
    end
  end,
  stop = stop_ticker,
  events = {
    ["Char.Affects.Set"] = set_affects,
    ["Char.Affects.Add"] = function(affect)
      put_affect(affect)
      draw_affects()
    end,
    ["Char.Affects.Remove"] = function(affect)
      put(affects, "id", affect.id, nil)
      draw_affects()
    end,
    ["Room.Players"] = function(list)
      players = {}
      add_players(list)
    end,
    ["Room.AddPlayer"] = add_players,
    ["Room.RemovePlayer"] = function(name)
      put(players, "name", name, nil)
      draw_here()
    end,
    ["Char.Items.List"] = in_room(function(message)
      mobs = {}
      for _, item in ipairs(message.items) do
        put_item(item)
      end
    end),
    ["Char.Items.Add"] = take_item,
    ["Char.Items.Update"] = take_item,
    ["Char.Items.Remove"] = in_room(function(message)
      put(mobs, "id", message.item.id, nil)
    end),
  },
})
