-- Ember Road: cross the hills and light the beacon. The player spawns this machine, whose states
-- are the game's screens. To change how the game feels, begin with hero.lua.

local hud = require "view.hud"
local level = require "level"
local menu = require "menu"
local scenery = require "view.scenery"
local screens = require "view.screens"

---@class Main
---@field gamepad boolean Whether the last press came from a gamepad.

local function play_music() audio.play_music("sounds/music.ogg", { volume = 0.7 }) end

---@param self Main
---@param press KeyEvent
local function note_device(self, press) self.gamepad = press.pad ~= nil end

local function start_level()
  world.gems, world.seconds, world.checkpoint = 0, 0, false
  local spawned = level.populate()
  world.hero, world.all_gems = spawned.hero[1], #spawned.gem
  world.camera = spawn("camera") -- last, so that it moves after the hero does
end

local function count_time(_, dt) world.seconds = world.seconds + dt end

local function keep_best_time()
  storage.best_seconds = math.min(world.seconds, storage.best_seconds or math.huge)
end

-- A lantern saves the whole game, so loading brings back every orc, gem and timer as it was.
local function has_checkpoint() return game.has_save("checkpoint") end
local function load_checkpoint() game.load("checkpoint") end

local function try_again()
  if world.checkpoint and has_checkpoint() then load_checkpoint() else go("level") end
end

local function quit() game.quit() end

return machine "main" {
  data = { gamepad = false },
  execute = play_music, -- Music is no part of a save, so keep asking; it carries on if it is on.
  listen("key.pressed", note_device),

  state "title" {
    draw = screens.title,
    menu {
      { "New game", to = "level" },
      { "Continue", guard = has_checkpoint, action = load_checkpoint },
      { "Quit", action = quit },
    },
  },

  -- A scene owns what is spawned in it: all of that freezes under a push, and ends with the scene.
  state "level" {
    scene = true,
    enter = start_level,
    draw = scenery.level,

    state "playing" {
      execute = count_time,
      draw_after = hud.draw,
      on("input.pause", { push = "paused" }),
      on("hero.fell", "lost"),
      on("beacon.lit", "won"),
    },
    state "lost" {
      draw = screens.lost,
      menu {
        { "Try again", action = try_again },
        { "Back to title", to = "title" },
      },
    },
    state "won" {
      enter = keep_best_time,
      draw = screens.won,
      menu {
        { "Play again", to = "level" },
        { "Back to title", to = "title" },
      },
    },
  },

  state "paused" {
    overlay = true,
    draw = screens.paused,
    on("input.pause", { pop = true }),
    menu {
      { "Resume", pop = true },
      { "Start over", to = "level" },
      { "Back to title", to = "title" },
    },
  },
}
