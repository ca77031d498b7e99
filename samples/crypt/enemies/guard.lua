-- The captain of the tomb: a list of priorities. Press F2 and pick him, to see how each one stands.

local animation = require "animation"
local body = require "body"
local tactics = require "enemies.tactics"
local tuning = read_data("data/tuning.csv", { key = "kind" })
local view = require "view"

local SIGHT = 90 -- from his post, so he cannot be led far from it
local DRINK_TIME = 2

local function take_post(self) self.post, self.has_potion = { x = self.x, y = self.y }, true end
local function note_theft(self, thief) self.thief = thief end

local function needs_potion(self) return self.has_potion and self.wounds > self.health * 0.6 end
local function can_strike(self) return tactics.is_in_reach(self) and tactics.may_attack(self) end
local function knows_thief(self) return self.thief and has_tag(self.thief, "hero") end
local function sees_hero(self) return body.is_near(self.post, "hero", SIGHT) end
local function is_off_post(self) return body.distance(self, self.post) > 4 end

local function hunt(self, dt) body.approach(self, self.thief, dt) end
local function go_back(self, dt) body.approach(self, self.post, dt) end
local function uncork(self) self.has_potion = false end

local function drink(self)
  self.wounds = self.wounds / 2
  audio.play("sounds/heal.wav")
end

---The more heroes stand round him, the likelier a slam.
local function crowd(self)
  local count = 0
  for _, hero in ipairs(tagged("hero")) do
    if body.distance(self, hero) < self.reach then count = count + 1 end
  end
  return count * count
end

return machine "guard" {
  extends = require "actor",
  data = tuning.guard,
  tags = "holds_gate",
  enter = take_post,

  state "alive" {
    tags = "enemy",
    listen("hit", body.take_hit),
    on("relic.taken", note_theft),

    -- The first that holds wins. While he is committed it waits, unless it is urgent.
    when(body.is_beaten, { to = "falling", urgent = true }),
    when(needs_potion, "drinking"),
    when(can_strike, "attacking"),
    when(knows_thief, "hunting"),
    when(sees_hero, "chasing"),
    when(is_off_post, "returning"),
    when(true, "watching"),

    state "watching" { animation.loop "idle", execute = tactics.aim },
    state "returning" { animation.loop "walk", execute = go_back },
    state "chasing" { animation.loop "walk", execute = tactics.chase },
    state "hunting" { animation.loop "walk", execute = hunt },

    state "attacking" {
      committed = true,
      tags = "attacker",
      pick = "random",

      state "cutting" { weight = 2, tactics.attack("attack", tactics.swing) },
      state "slamming" {
        weight = crowd,
        tactics.attack("slam", tactics.slam),
        draw = tactics.warning,
      },
      state "resting" { animation.loop "idle", after(tactics.rest_time, "watching") },
    },

    -- Commitment holds off no event, so a blow spills the potion.
    state "drinking" {
      committed = true,
      enter = uncork,
      animation.loop "idle",
      draw = view.progress(DRINK_TIME),
      on("hit", "staggered"),
      after(DRINK_TIME, { to = "watching", action = drink }),
    },
    state "staggered" {
      committed = true,
      animation.play "hurt",
      execute = body.reel,
      done("watching"),
    },
  },

  state "falling" { animation.play "fall", done("gone") },
  state "gone" { final = true },
}
