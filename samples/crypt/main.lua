-- Crypt: two knights, four rooms and a chalice. It teaches that
--   * content lives in data files, and follows your edits as you play: a map from Tiled
--     (level.lua), sheets from Aseprite (animation.lua), a spreadsheet, a dialogue (dialogue.lua);
--   * one machine serves two players (hero.lua);
--   * a variant says only how it differs (enemies/archer.lua, brute.lua and cinder.lua);
--   * tags answer "who is an enemy?" and "whose turn is it?" (enemies/tactics.lua);
--   * a committed state finishes under a list of priorities (enemies/guard.lua);
--   * a status effect that stacks is an entity (effects/).

local level = require "level"
local view = require "view"

local KNIGHTS = { { kind = "ember", effect = "burn" }, { kind = "frost", effect = "slow" } }
local BLESSING = 2 -- hearts

local function begin() world.room, world.has_joined, world.blessing = 1, { true, false }, 0 end

local function spawn_hero(point)
  local player = assert(tonumber(point.name), "a start's name is its player's number")
  local knight = KNIGHTS[player]
  local hero = spawn("hero", { x = point.x, y = point.y, z = point.y, facing = 1, heading = 0,
    player = player, kind = knight.kind, effect = knight.effect, wounds = -world.blessing })
  set_player(hero, player)
end

local function fill_room()
  for _, point in ipairs(level.cast()) do
    if point.type == "start" then
      spawn_hero(point)
    else
      spawn(point.type, { x = point.x, y = point.y, z = point.y })
    end
  end
end

local function bless()
  world.blessing = BLESSING
  for _, hero in ipairs(entities("hero")) do hero.wounds = -BLESSING end
end

local function is_clear() return #tagged("holds_gate") == 0 end
local function have_all_fallen() return #tagged("hero") == 0 and #tagged("fallen") > 0 end

local function has_passed_gate()
  local room = level.room()
  for _, hero in ipairs(tagged("hero")) do
    if hero.x > room.x + room.width - level.TILE / 2 then return true end
  end
end

local function has_escaped() return world.room >= #level.rooms and has_passed_gate() end
local function next_room() world.room = world.room + 1 end
local function open_gate() world.is_gate_open = true end
local function shut_gate() world.is_gate_open = false end
local function toggle_labels() world.shows_states = not world.shows_states end

return machine "main" {
  enter = begin,
  on("blessed", bless),
  on("input.labels", toggle_labels),

  state "room" {
    scene = true,
    enter = fill_room,
    draw = view.room,

    state "playing" {
      draw_after = view.hud,
      on("talk", { push = "talking" }),
      on("input.pause", { push = "paused" }),
      when(have_all_fallen, "lost"),

      state "shut" { when(is_clear, "open") },
      state "open" {
        enter = open_gate,
        exit = shut_gate,
        when(has_escaped, "won"),
        when(has_passed_gate, { to = "room", reenter = true, action = next_room }),
      },
    },
    state "lost" {
      draw_after = view.banner("The crypt keeps you", "Roll to try this room again"),
      on("input.roll", "room"),
    },
  },

  require "dialogue",
  state "paused" {
    overlay = true,
    draw = view.banner("Paused", "Esc to go on"),
    on("input.pause", { pop = true }),
  },
  state "won" {
    draw = view.banner("The chalice is yours", "Roll to play again"),
    on("input.roll", { to = "room", action = begin }),
  },
}
