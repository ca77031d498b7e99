-- A fighter. It hears and polls only its own player's actions.

local view = require "view"
local weapons = require "weapons"

local WALK_SPEED, RUN_SPEED, AIR_SPEED = 130, 300, 220 -- pixels a second
local WEST_EDGE, EAST_EDGE = 50, 910
local BODY_WIDTH = 64
local JUMP_TIME, JUMP_HEIGHT = 0.8, 140
local SHIFT_TIME = 0.2 -- between standing and crouching
local WINDOW = 0.1 -- the end of an attack, in which it can chain or cancel
local TOGETHER = 0.05 -- two presses this close are one combination
local SPECIAL_TIME, SPECIAL_REACH, SPECIAL_DAMAGE = 0.7, 150, 18
local REEL_TIME, DOWN_TIME = 0.25, 2

---@class Fighter
---@field side "red"|"blue"
---@field rival Fighter
---@field weapon string A key of weapons.lua.
---@field health integer
---@field combo integer Which blow of a chain this is.
---@field x number
---@field height number Above the ground.
---@field facing integer 1 is right, and -1 left.
---@field crouch number From 0, upright, to 1.

local function direction() return input.axis("left", "right") end
local function is_steady(self) return not is_in(self, "shifting") end
local function wants_to_walk() return direction() ~= 0 end
local function wants_to_run() return wants_to_walk() and input.down("run") end
local function wants_to_crouch() return input.down("crouch") end
local function wants_to_rise() return not input.down("crouch") end
local function wants_to_defend(self) return input.down("defend") and is_steady(self) end
local function drops_guard() return not input.down("defend") end
local function is_together(self) return elapsed() <= TOGETHER and is_steady(self) end
local function has_next_blow(self) return self.combo < #weapons[self.weapon].combo end
local function can_chain(self) return has_next_blow(self) and is_steady(self) end
local function is_beaten(self) return self.health <= 0 end

---@param self Fighter
local function reaches(self, reach)
  local rival = self.rival
  return math.abs(rival.x - self.x) <= reach and math.abs(rival.height - self.height) <= reach
end

---@param speed number
---@return fun(self: Fighter, dt: number)
local function move(speed)
  return function(self, dt)
    if direction() == self.facing and reaches(self, BODY_WIDTH) then return end
    self.x = math.max(WEST_EDGE, math.min(self.x + direction() * speed * dt, EAST_EDGE))
  end
end

local function arc(self, t) self.height = 4 * JUMP_HEIGHT * t * (1 - t) end
local function sink(self, t) self.crouch = t end
local function rise(self, t) self.crouch = 1 - t end
local function face_rival(self) self.facing = self.rival.x >= self.x and 1 or -1 end

local function wind_up_time(self) return weapons[self.weapon].wind_up end
local function recovery_time(self) return weapons[self.weapon].recovery end
local function swap_weapon(self) self.weapon = weapons[self.weapon].next end
local function count_blow(self) self.combo = self.combo + 1 end
local function end_combo(self) self.combo = 0 end
local function take_damage(self, damage) self.health = math.max(0, self.health - damage) end
local function give_up(self) send(spawner(self), "beaten") end

---@param self Fighter
local function strike(self)
  local weapon = weapons[self.weapon]
  if reaches(self, weapon.reach) then send(self.rival, "hit.blow", weapon.combo[self.combo]) end
end

---@param self Fighter
local function whirl(self)
  if reaches(self, SPECIAL_REACH) then send(self.rival, "hit.special", SPECIAL_DAMAGE) end
end

return machine "fighter" {
  data = { weapon = "sword", health = 100, combo = 0, x = 0, height = 0, facing = 1, crouch = 0 },

  state "fighting" {
    parallel = true,
    execute = face_rival,
    draw = view.fighter,
    when(is_beaten, "down"),

    state "movement" {
      state "upright" {
        on("input.jump", "jump"),
        -- The first of these that holds wins.
        when(wants_to_crouch, "lowering"),
        when(wants_to_run, "run"),
        when(wants_to_walk, "walk"),
        when(true, "idle"),

        state "idle" {},
        state "walk" { execute = move(WALK_SPEED) },
        state "run" { execute = move(RUN_SPEED) },
      },
      state "jump" {
        execute = move(AIR_SPEED),
        sequence { during(JUMP_TIME, arc) },
        done("upright"),
      },
      state "crouch" { when(wants_to_rise, "rising") },
      state "shifting" {
        state "lowering" { sequence { during(SHIFT_TIME, sink) }, done("crouch") },
        state "rising" { sequence { during(SHIFT_TIME, rise) }, done("upright") },
      },
    },

    state "action" {
      on("hit.*", { to = "reeling", action = take_damage }),

      state "ready" {
        enter = end_combo,
        draw = view.ready,
        on("input.attack", { to = "attack", guard = is_steady }),
        on("input.swap", { action = swap_weapon, guard = is_steady }),
        when(wants_to_defend, "defend"),
      },
      state "attack" {
        state "wind_up" {
          enter = count_blow,
          draw = view.wind_up,
          on("input.defend", { to = "special", guard = is_together }),
          after(wind_up_time, "strike"),
        },
        state "strike" { enter = strike, draw = view.strike, after(recovery_time, "window") },
        state "window" {
          draw = view.window,
          on("input.attack", { to = "wind_up", guard = can_chain }),
          when(wants_to_defend, "defend"),
          after(WINDOW, "ready"),
        },
      },
      state "defend" {
        draw = view.defend,
        ignore("hit.blow"), -- a special still gets through
        on("input.attack", { to = "special", guard = is_together }),
        when(drops_guard, "ready"),
      },
      state "special" {
        draw = view.special,
        sequence { wait(SPECIAL_TIME / 2), whirl, wait(SPECIAL_TIME / 2) },
        done("ready"),
      },
      state "reeling" { draw = view.reeling, after(REEL_TIME, "ready") },
    },
  },

  state "down" { draw = view.down, after(DOWN_TIME, give_up) },
}
