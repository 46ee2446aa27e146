-- Chat, in tabs.

local frame = loam.frame

local ALL = { title = "All" }
local NEAR = { title = "Near", colour = { 220, 220, 220 } }
local TELLS = { title = "Tells", colour = { 240, 200, 120 } }
local PARTY = { title = "Party", colour = { 140, 210, 140 } }
local CHANNELS = { title = "Channels", colour = { 130, 200, 255 } }
local TABS = { ALL, NEAR, TELLS, PARTY, CHANNELS }

-- Any other is a channel's id.
local TAB_OF = {
  say = NEAR, emote = NEAR, social = NEAR, whisper = NEAR, shout = NEAR,
  tell = TELLS, party = PARTY,
}

local chosen = ALL

local function draw()
  for i, tab in ipairs(TABS) do
    frame.place(tab.label, frame.column(frame.boxes.tabs, i, #TABS))
    local background = tab == chosen and "#4a5160" or "#24272e"
    setLabelStyleSheet(tab.label, "color: white; background-color: " .. background .. ";")
    echo(tab.label, "<center>" .. tab.title .. (tab.unread and " *" or "") .. "</center>")
    -- The hidden ones too must wrap their lines at this width.
    frame.place_console(tab.console, frame.boxes.chat)
    if tab ~= chosen then
      hideWindow(tab.console)
    end
  end
end

local function take_line(line)
  local tab = TAB_OF[line.channel] or CHANNELS
  frame.write(ALL.console, tab.colour, line.text .. "\n")
  frame.write(tab.console, tab.colour, line.text .. "\n")
  if chosen ~= ALL and chosen ~= tab and not tab.unread then
    tab.unread = true
    draw()
  end
end

loam.add({
  start = function()
    for _, tab in ipairs(TABS) do
      tab.label = frame.label("loam.tab." .. tab.title, "")
      tab.console = frame.console("loam.chat." .. tab.title)
      setLabelClickCallback(tab.label, function()
        chosen, tab.unread = tab, false
        draw()
      end)
    end
    frame.on_layout(draw)
  end,
  events = { ["Comm.Channel.Text"] = take_line },
})
