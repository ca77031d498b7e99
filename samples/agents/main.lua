-- Agents: a hero, a patroller, a door and a creature that hear only messages. It teaches that
--   * one machine (controls.lua) turns raw input into messages, so no agent knows of keys;
--   * a scene sets a camera for all that it owns, and a click is turned into a place in the world;
--   * a push freezes the scene, while this machine, the interface, runs on: its log still fades;
--   * a walk takes the same time at 2 and at 60 frames a second. Try `--dt 1/2`;
--   * one call saves the whole game, so it can be continued in mid-stride.

local interface = require "interface"
local view = require "view"

local SLOT = "quit"
local LOG_TIME, LOG_LINES = 6, 7

---@class Interface
---@field log { text: string, at: number }[] Oldest first; `at` is on the interface's clock.

local function open_log(self) world.interface = self end
local function has_no_save() return not game.has_save(SLOT) end
local function save() game.save(SLOT) end
local function continue() game.load(SLOT) end
local function quit() game.quit() end

local function save_and_quit()
  save()
  quit()
end

local function populate()
  world.hero = spawn("hero")
  world.door = spawn("door")
  world.creature = spawn("creature")
  world.patroller = spawn("patroller")
  spawn("controls")
end

---@param self Interface
local function add_line(self, text)
  table.insert(self.log, { text = text, at = now() })
  if #self.log > LOG_LINES then table.remove(self.log, 1) end
end

return machine "main" {
  data = { log = {} },
  enter = open_log,
  listen("log", add_line),

  state "welcome" {
    draw = interface.welcome,
    when(has_no_save, "game"),
    on("input.continue", continue),
    on("input.new_game", "game"),
    on("input.quit", quit),
  },

  state "game" {
    draw_after = interface.panels(LOG_TIME),
    on("window.closing", save),
    on("input.quit", save_and_quit),

    state "playing" {
      scene = true,
      enter = populate,
      draw = view.field,
      on("input.pause", { push = "paused" }),
    },
    state "paused" { overlay = true, draw = interface.paused, on("input.pause", { pop = true }) },
  },
}
