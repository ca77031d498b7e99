-- Boss: a fight in three phases. It teaches that
--   * a cutscene is a sequence, read from top to bottom, and leaving its state skips it;
--   * a list of `when` rules picks the phase (boss.lua);
--   * a phase that is a scene owns its minions, so they end with it;
--   * hit-stop is one call, and one `defer` keeps a press that came a little early (hero.lua).

local view = require "view"

local LETTERBOX_TIME, DESCENT_TIME, LINE_TIME = 0.5, 1.2, 1.5
local SKY = 480

---@class Fight
---@field letterbox number From 0, no bars, to 1.
---@field line string What is being said.

local function set_stage()
  world.hero = spawn("hero")
  world.boss = spawn("boss", { height = SKY })
end

local function close_bars(self, t) self.letterbox = t end
local function open_bars(self, t) self.letterbox = 1 - t end
local function lower_boss(_, t) world.boss.height = SKY * (1 - t * t) end

---@param line string
---@return stance.Beats
local function say(line)
  local function show(self) self.line = line end
  local function hide(self) self.line = "" end
  return { show, wait(LINE_TIME), hide }
end

---As the cutscene's exit, this runs whether it was watched or skipped.
---@param self Fight
local function end_cutscene(self)
  self.letterbox, self.line, world.boss.height = 0, "", 0
  broadcast("fight")
end

return machine "main" {
  data = { letterbox = 0, line = "" },

  state "arena" {
    scene = true,
    enter = set_stage,
    draw = view.arena,

    state "cutscene" {
      draw_after = view.cutscene,
      exit = end_cutscene,
      sequence {
        during(LETTERBOX_TIME, close_bars),
        during(DESCENT_TIME, lower_boss),
        say "Who wakes the Stone King?",
        say "Kneel, or be gravel.",
        during(LETTERBOX_TIME, open_bars),
      },
      done("battle"),
      on("input.confirm", "battle"),
    },
    state "battle" { draw_after = view.battle, on("ended.boss", "won"), on("ended.hero", "lost") },
    state "won" { draw_after = view.ending("The king is gravel"), on("input.confirm", "arena") },
    state "lost" { draw_after = view.ending("You knelt"), on("input.confirm", "arena") },
  },
}
