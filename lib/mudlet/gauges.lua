-- The four vitals, and the time until the character can act.

local frame = loam.frame

local VITALS = {
  { key = "vitality", title = "Vitality", colour = "#a83a3a" },
  { key = "essence", title = "Essence", colour = "#3a62b0" },
  { key = "stamina", title = "Stamina", colour = "#3a7d44" },
  { key = "willpower", title = "Willpower", colour = "#7a4aa8" },
}
-- The first that is running is shown.
local TIMERS = {
  { key = "unconscious", title = "Unconscious" },
  { key = "stun", title = "Stunned" },
  { key = "roundtime", title = "Roundtime" },
}

local gauges, countdown, ticker = {}, nil, nil

local function add_gauge(key, colour)
  local name = "loam." .. key
  gauges[key] = {
    back = frame.label(name .. ".back", "background-color: #24272e; border-radius: 3px;"),
    fill = frame.label(name .. ".fill", "background-color: " .. colour .. "; border-radius: 3px;"),
    text = frame.label(name, "background-color: transparent; color: white;"),
  }
end

local function draw(key, box, share, words)
  local gauge = gauges[key]
  local width = math.floor(box.width * math.max(0, math.min(1, share)))
  frame.place(gauge.back, box)
  frame.place(gauge.fill, { x = box.x, y = box.y, width = width, height = box.height })
  frame.place(gauge.text, box)
  echo(gauge.text, "<center>" .. words .. "</center>")
end

local function draw_vitals()
  local vitals = loam.message("Char.Vitals") or {}
  for i, vital in ipairs(VITALS) do
    local box = frame.column(frame.boxes.vitals[math.ceil(i / 2)], 2 - i % 2, 2)
    local now, most = tonumber(vitals[vital.key]), tonumber(vitals[vital.key .. "_max"])
    if now and most then
      draw(vital.key, box, now / math.max(most, 1), ("%s %d/%d"):format(vital.title, now, most))
    else
      draw(vital.key, box, 0, vital.title)
    end
  end
end

local function stop_ticker()
  if ticker then
    killTimer(ticker)
    ticker = nil
  end
end

local function draw_timer()
  local left = countdown and countdown.ends - getEpoch() or 0
  if left > 0 then
    local words = ("%s %d s"):format(countdown.title, math.ceil(left))
    draw("timer", frame.boxes.timer, left / countdown.length, words)
  else
    countdown = nil
    stop_ticker()
    draw("timer", frame.boxes.timer, 0, "Ready")
  end
end

local function take_timers(timers)
  local before = countdown
  countdown = nil
  for _, timer in ipairs(TIMERS) do
    local seconds = tonumber(timers[timer.key]) or 0
    if seconds > 0 and not countdown then
      -- The pulse repeats a running timer, which must not refill the bar.
      local length = before and before.title == timer.title and before.length or 0
      countdown = { title = timer.title, ends = getEpoch() + seconds }
      countdown.length = math.max(length, seconds)
      ticker = ticker or tempTimer(0.1, draw_timer, true)
    end
  end
  draw_timer()
end

loam.add({
  start = function()
    for _, vital in ipairs(VITALS) do
      add_gauge(vital.key, vital.colour)
    end
    add_gauge("timer", "#9a7420")
    frame.on_layout(draw_vitals)
    frame.on_layout(draw_timer)
    take_timers(loam.message("UL.Timers") or {})
  end,
  stop = stop_ticker,
  events = { ["Char.Vitals"] = draw_vitals, ["UL.Timers"] = take_timers },
})
