-- Cast, wait for a bite, strike in time, and reel. `body` and `land` come from main.c.
local CAST, REEL, SPOOL = 12, 2, 30 -- metres
local FISH_SPEED = 3 -- metres a second

---@param words string
---@return fun()
local function say(words)
  return function() print(words) end
end

local function wind_in() body.line = 0 end
local function cast() body.line = CAST end
local function reel() body.line = body.line - REEL end

---@param dt number
local function let_it_run(_, dt) body.line = body.line + FISH_SPEED * dt end

---@return number seconds
local function patience() return 1 + 3 * math.random() end

local function weigh()
  local grams = math.random(200, 2000)
  land(grams)
  print(("A fish of %d g!"):format(grams))
end

return machine "angler" {
  enter = say "Enter casts, strikes and reels. q and Enter goes home.",

  state "ready" { enter = wind_in, on("input.pull", "waiting") },
  state "waiting" {
    enter = cast,
    after(patience, "bite"),
    on("input.pull", { to = "ready", action = say "Too soon." }),
  },
  state "bite" {
    enter = say "A bite!",
    on("input.pull", "reeling"),
    after(0.8, { to = "ready", action = say "Too late." }),
  },
  state "reeling" {
    execute = let_it_run,
    on("input.pull", reel),
    when(function() return body.line <= 0 end, { to = "ready", action = weigh }),
    when(function() return body.line >= SPOOL end, { to = "ready", action = say "It got away." }),
  },
}
