-- The package's life. The server packs this folder's files, and Mudlet runs them in the order of
-- their names. Each adds a part, with any of `start`, `stop` and `events`.

-- Mudlet runs a script again when it is saved in its editor.
if loam then
  loam.unload()
end
loam = { parts = {} }

local handlers, running = {}, false

-- The last GMCP message of this name, such as "Char.Vitals", or nil.
function loam.message(name)
  local value = gmcp
  for key in name:gmatch("[^.]+") do
    value = type(value) == "table" and value[key] or nil
  end
  return value
end

local function tell(method)
  for _, part in ipairs(loam.parts) do
    if part[method] then
      part[method]()
    end
  end
end

local function listen(event, handler)
  handlers[#handlers + 1] = registerAnonymousEventHandler(event, handler)
end

-- A part's `events` are by name: a GMCP message's, whose handler gets its body, or Mudlet's own.
function loam.add(part)
  loam.parts[#loam.parts + 1] = part
  for name, handler in pairs(part.events or {}) do
    local is_gmcp = name:find(".", 1, true)
    listen(is_gmcp and "gmcp." .. name or name, function()
      if running then
        handler(is_gmcp and loam.message(name))
      end
    end)
  end
end

local function start()
  if not running then
    running = true
    tell("start")
  end
end

function loam.unload()
  for _, handler in ipairs(handlers) do
    killAnonymousEventHandler(handler)
  end
  if running then
    running = false
    tell("stop")
  end
  loam = nil
end

listen("sysLoadEvent", start)
listen("sysConnectionEvent", start)
listen("sysInstall", function(_, name)
  if name == "loam" then
    start()
  end
end)
listen("sysUninstall", function(_, name)
  if name == "loam" then
    loam.unload()
  end
end)
