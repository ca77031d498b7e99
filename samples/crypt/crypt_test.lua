-- Run these with `stance test samples/crypt`, or some with `stance test samples/crypt guard`.

local body = require "body"
local level = require "level"

---An empty porch with the first player's hero in it, and that hero.
local function alone()
  world.room, world.has_joined = 1, { true, false }
  local hero = spawn("hero", { kind = "ember", player = 1, x = 150, y = 80, facing = 1,
    heading = 0 })
  set_player(hero, 1)
  return hero
end

local function enemy_at(machine, x) return spawn(machine, { x = x, y = 80 }) end
local function hit(victim, damage, effect)
  send(victim, "hit", { x = victim.x - 1, y = victim.y, damage = damage, effect = effect })
end

local function advance_until(condition, seconds)
  for _ = 1, seconds * 60 do
    if condition() then return end
    advance(1 / 60)
  end
  error("it did not happen in " .. seconds .. " s", 2)
end

local function wait_for_state(entity, name)
  advance_until(function() return is_in(entity, name) end, 10)
end

test("each player moves their own knight, and the second joins by moving", function()
  spawn("main")
  local ember, frost = table.unpack(entities("hero"))
  press("1:right")
  advance(0.5)
  assert(ember.x > frost.x + 30 and not has_tag(frost, "hero"))
  release("1:right")
  press("2:down")
  advance(0.2)
  expect(ember, "standing")
  expect(frost, "walking")
end)

test("a swing hurts on its hit frame, and not before", function()
  alone()
  local grunt = enemy_at("grunt", 165)
  tap("1:attack")
  advance(0.07)
  assert(grunt.wounds == 0)
  advance(0.02)
  assert(grunt.wounds == 1)
  expect(grunt, "flinching")
end)

test("a roll dodges a grunt's swing in at least 12 frames", function()
  local hero = alone()
  wait_for_state(enemy_at("grunt", 165), "striking")
  advance(0.25)
  local delays = window(function()
    tap("1:roll")
    advance(0.4)
    return hero.wounds == 0
  end)
  assert(#delays >= 12 and #delays < 24, #delays .. " frames")
end)

test("only two attack at once, and all get a turn", function()
  alone().health = 1000
  local waiting = {}
  for i = 1, 5 do waiting[enemy_at("grunt", 170 + 15 * i)] = true end
  advance_until(function()
    assert(#tagged("attacker") <= 2)
    for _, attacker in ipairs(tagged("attacker")) do waiting[attacker] = nil end
    return not next(waiting)
  end, 15)
end)

test("an enemy finds its way round a tomb", function()
  local hero = alone()
  hero.x, hero.y = 64, 42
  local grunt = spawn("grunt", { x = 110, y = 42, rest = 0 })
  advance_until(function() return is_in(grunt, "striking") end, 3)
end)

test("burns stack up to three, and each runs out by itself", function()
  alone()
  local brute = enemy_at("brute", 280)
  hit(brute, 0, "burn")
  advance(1)
  for _ = 1, 4 do hit(brute, 0, "burn") end
  assert(brute.stacks.burn == 3)
  advance(1)
  assert(brute.stacks.burn == 2)
  advance(1.1)
  assert(brute.stacks.burn == 0 and brute.wounds == 3, brute.wounds)
end)

test("slows stack, and the victim is as quick as ever afterwards", function()
  local hero = alone()
  local function pace()
    hero.x = 100
    press("1:right")
    advance(0.5)
    release("1:right")
    return (hero.x - 100) / (hero.speed * 0.5)
  end
  spawn("slow", { victim = hero })
  spawn("slow", { victim = hero })
  assert(math.abs(pace() - 0.8 * 0.8) < 0.01)
  advance(3)
  assert(math.abs(pace() - 1) < 0.01)
end)

test("an archer shoots from afar, and its arrow slows", function()
  local hero = alone()
  enemy_at("archer", 230)
  advance_until(function() return hero.wounds > 0 end, 6)
  assert(hero.stacks.slow == 1)
end)

test("a brute does not flinch while it strikes", function()
  alone()
  local brute = enemy_at("brute", 165)
  wait_for_state(brute, "striking")
  hit(brute, 1)
  expect(brute, "striking")
end)

test("a cinder bursts when it has fallen", function()
  local hero = alone()
  hit(enemy_at("cinder", 170), 2)
  advance(0.6)
  assert(hero.wounds == 1 and hero.stacks.burn == 1)
end)

test("the guard finishes his swing before he drinks, but not before he falls", function()
  alone().health = 1000
  local guard = enemy_at("guard", 165)
  hit(guard, 12)
  expect(guard, "attacking")
  wait_for_state(guard, "drinking")
  hit(guard, 1)
  expect(guard, "staggered")
  wait_for_state(guard, "attacking")
  hit(guard, 5)
  expect(guard, "falling")
end)

test("the guard goes back to his post, unless the chalice is gone", function()
  local hero = alone()
  local guard = enemy_at("guard", 230)
  advance(0.5)
  hero.x = 40
  advance(0.1)
  expect(guard, "returning")
  wait_for_state(guard, "watching")
  spawn("relic", { x = hero.x, y = hero.y })
  expect(guard, "hunting")
end)

test("a fallen knight is helped up, and two fallen lose the room", function()
  local main = spawn("main")
  local ember, frost = table.unpack(entities("hero"))
  tap("2:attack")
  hit(ember, 6)
  wait_for_state(ember, "up")
  hit(ember, 6)
  hit(frost, 6)
  advance(0)
  expect(main, "lost")
end)

test("the sexton blesses those who ask, and then the gate opens", function()
  local main = spawn("main")
  press("1:right")
  wait_for_state(main, "talking")
  for _, action in ipairs { "attack", "down", "attack", "attack", "attack", "attack", "attack" } do
    tap("1:" .. action)
  end
  expect(main, "open")
  advance_until(function() return world.room == 2 end, 5)
  assert(entities("hero")[1].wounds == -2)
end)

---Walks to the nearest thing that holds the gate and swings at it, or else walks out.
local function play(hero)
  local room, prefix = level.room(), hero.player .. ":"
  local target = body.nearest(hero, "holds_gate")
  local goal = target or { x = room.x + room.width, y = room.y + 84 }
  local dx, dy = goal.x - hero.x, goal.y - hero.y
  for action, is_held in pairs { left = dx < 0, right = dx > 0, up = dy < -3, down = dy > 3 } do
    (is_held and press or release)(prefix .. action)
  end
  if body.is_near(hero, "enemy", 26) then tap(prefix .. "attack") end
end

test("two knights who only walk and swing can win", function()
  local main = spawn("main")
  advance_until(function()
    if is_in(main, "talking") then tap("1:attack") end
    if is_in(main, "lost") then tap("1:roll") end
    for _, hero in ipairs(entities("hero")) do play(hero) end
    return is_in(main, "won")
  end, 180)
end)
