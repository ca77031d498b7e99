-- Screens: all of a game's screens are one ordinary machine. It teaches that
--   * a splash is a state with a timer, and `gfx.use_window` fills any shape of window;
--   * a function can return part of a chart: here a menu (menu.lua), used three times;
--   * a pushed screen goes back to whoever pushed it, so the menu and the pause share "options";
--   * a scene owns its ship and rocks: they freeze under the pause, and end with the game;
--   * text arrives as "key.text", and `storage` keeps options and scores (scores.lua) on disk.

local menu = require "menu"
local scores = require "scores"
local view = require "view"

local SPLASH_TIME = 3
local NAME_LENGTH = 8
local ROCK_INTERVAL = 0.45

---@class Screens
---@field score integer
---@field name string

local function toggle_speed() storage.is_fast = not storage.is_fast end
local function toggle_stars() storage.hides_stars = not storage.hides_stars end
local function speed_label() return storage.is_fast and "Speed: fast" or "Speed: calm" end
local function stars_label() return storage.hides_stars and "Stars: off" or "Stars: on" end

---@param self Screens
local function take_off(self)
  self.score = 0
  world.ship = spawn("ship")
end

---@param self Screens
local function throw_rock(self)
  spawn("rock", { y = world.ship.y + math.random(-160, 160), radius = math.random(18, 42) })
  self.score = self.score + (storage.is_fast and 20 or 10)
end

local function is_high_score(self) return scores.qualifies(self.score) end
local function has_name(self) return self.name ~= "" end
local function is_backspace(_, press) return press.key == "backspace" end
local function clear_name(self) self.name = "" end
local function keep_score(self) scores.add(self.name, self.score) end

-- A letter may be several bytes, so these count with `utf8`.
---@param self Screens
local function type_text(self, text)
  local name = self.name .. text
  self.name = name:sub(1, (utf8.offset(name, NAME_LENGTH + 1) or #name + 1) - 1)
end

---@param self Screens
local function erase(self) self.name = self.name:sub(1, (utf8.offset(self.name, -1) or 1) - 1) end

return machine "main" {
  data = { score = 0, name = "" },
  draw = view.space,
  draw_after = view.states,

  state "splash" { draw = view.splash, after(SPLASH_TIME, "menu") },

  state "menu" {
    draw = view.heading("Rockfall"),
    menu {
      { name = "play", label = "Play", rule = "game" },
      { name = "set_up", label = "Options", rule = { push = "options" } },
      { name = "see_scores", label = "High scores", rule = "high_scores" },
      { name = "quit", label = "Quit", rule = "goodbye" },
    },
  },

  state "options" {
    draw = view.heading("Options"),
    on("input.back", { pop = true }),
    menu {
      { name = "speed", label = speed_label, rule = toggle_speed },
      { name = "stars", label = stars_label, rule = toggle_stars },
      { name = "back", label = "Back", rule = { pop = true } },
    },
  },

  state "game" {
    scene = true,
    enter = take_off,
    draw_after = view.score,
    every(ROCK_INTERVAL, throw_rock),
    on("input.back", { push = "pause" }),
    on("ended.ship", { to = "name_entry", guard = is_high_score }),
    on("ended.ship", "high_scores"),
  },

  state "pause" {
    overlay = true,
    draw = view.pause,
    on("input.back", { pop = true }),
    menu {
      { name = "resume", label = "Resume", rule = { pop = true } },
      { name = "adjust", label = "Options", rule = { push = "options" } },
      { name = "give_up", label = "Give up", rule = "menu" },
    },
  },

  state "name_entry" {
    enter = clear_name,
    draw = view.name_entry,
    on("key.text", type_text),
    on("key.pressed", { guard = is_backspace, action = erase }),
    on("input.confirm", { to = "high_scores", guard = has_name, action = keep_score }),
    on("input.back", "high_scores"),
  },

  state "high_scores" { draw = view.high_scores, on({ "input.confirm", "input.back" }, "menu") },
  state "goodbye" { final = true },
}
