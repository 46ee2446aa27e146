-- The panel at the right of the window, and where each thing in it stands.
--
-- A label shows HTML, so it gets only the package's own words and numbers. Whatever the game
-- sends goes to a console with plain `echo`, which knows no markup.

local frame = {}
loam.frame = frame

local GAP, ROW = 4, 22
local NARROWEST, WIDEST = 260, 480

local labels, consoles, painters = {}, {}, {}
local shown, border_before, alias, has_map = true, 0, nil, false

function frame.label(name, style)
  labels[#labels + 1] = name
  createLabel(name, 0, 0, 0, 0, 1)
  setLabelStyleSheet(name, style)
  return name
end

function frame.console(name)
  consoles[#consoles + 1] = name
  createMiniConsole(name, 0, 0, 0, 0)
  setMiniConsoleFontSize(name, 10)
  setBackgroundColor(name, 20, 22, 26, 255)
  clearWindow(name)
  return name
end

function frame.write(console, colour, text)
  setFgColor(console, colour[1], colour[2], colour[3])
  echo(console, text)
end

function frame.place(name, box)
  moveWindow(name, box.x, box.y)
  resizeWindow(name, box.width, box.height)
  if shown and box.width > 0 then
    showWindow(name)
  else
    hideWindow(name)
  end
end

function frame.place_console(name, box)
  frame.place(name, box)
  setWindowWrap(name, math.max(getColumnCount(name) - 1, 10))
end

-- One of `count` equal columns of a box.
function frame.column(box, index, count)
  local width = math.floor((box.width + GAP) / count)
  return { x = box.x + (index - 1) * width, y = box.y, width = width - GAP, height = box.height }
end

-- `paint` is called whenever `frame.boxes` has changed.
function frame.on_layout(paint)
  painters[#painters + 1] = paint
  paint()
end

local function hide_map()
  if has_map then
    createMapper(0, 0, 0, 0)
  end
end

local function lay_out()
  local window_width, window_height = getMainWindowSize()
  local width = math.max(NARROWEST, math.min(WIDEST, math.floor(window_width * 0.3)))
  local y = 0
  local function take(height)
    local box = { x = window_width - width, y = y + GAP, width = width - GAP }
    box.height = math.max(math.floor(height), 0)
    y = box.y + box.height
    return box
  end

  local spare = window_height - 4 * ROW - 8 * GAP
  local map = take(spare * 0.45)
  if shown then
    -- This fails for a player who keeps the map in a window of its own.
    has_map = createMapper(map.x, map.y, map.width, map.height)
  else
    hide_map()
  end
  y = has_map and y or 0
  local boxes = { vitals = {} }
  boxes.vitals[1] = take(ROW)
  boxes.vitals[2] = take(ROW)
  boxes.timer = take(ROW)
  boxes.lists = take(spare * 0.2)
  boxes.tabs = take(ROW)
  boxes.chat = take(window_height - y - 2 * GAP)
  frame.boxes = boxes

  -- A new border is itself a resize.
  local border = shown and width + GAP or border_before
  if getBorderRight() ~= border then
    setBorderRight(border)
  end
  for _, paint in ipairs(painters) do
    paint()
  end
end

loam.add({
  start = function()
    -- Mudlet saves the border with the profile, so a wide one is the package's own.
    border_before = getBorderRight() < NARROWEST and getBorderRight() or 0
    alias = tempAlias("^loam panel$", function()
      shown = not shown
      lay_out()
    end)
    lay_out()
  end,
  stop = function()
    killAlias(alias)
    for _, name in ipairs(labels) do
      deleteLabel(name)
    end
    -- Mudlet cannot delete a console, or its mapper.
    for _, name in ipairs(consoles) do
      clearWindow(name)
      hideWindow(name)
    end
    hide_map()
    setBorderRight(border_before)
  end,
  events = { sysWindowResizeEvent = lay_out },
})
