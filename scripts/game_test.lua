-- Run these with `stance test scripts`. They play the start of the level in map.lua.

local function start_level()
  local main = spawn("main")
  tap("confirm")
  advance(0.5)
  return main, world.hero
end

test("the hero runs, ducks, jumps and lands", function()
  local _, hero = start_level()
  press("right")
  expect(hero, "running")
  release("right")
  press("down")
  expect(hero, "ducking")
  release("down")
  press("jump")
  expect(hero, "jumping")
  advance(1)
  expect(hero, "standing")
end)

test("she can swing in mid-air", function()
  local _, hero = start_level()
  press("jump")
  tap("attack")
  expect(hero, "jumping")
  expect(hero, "swinging")
end)

test("nothing hurts her while she blinks", function()
  local _, hero = start_level()
  send(hero, "hit")
  send(hero, "hit")
  expect(hero, "blinking")
  assert(hero.hearts == hero.max_hearts - 1)
end)

test("losing every heart loses the level", function()
  local main, hero = start_level()
  for _ = 1, hero.max_hearts do
    send(hero, "hit")
    advance(1.5)
  end
  expect(main, "lost")
end)

test("an orc flees after two hits", function()
  local _, hero = start_level()
  local orc = entities("orc")[1]
  for _ = 1, 2 do
    send(orc, "hit", hero)
    advance(0.4)
  end
  expect(orc, "fleeing")
end)

test("an orc attacks a hero who comes near", function()
  local _, hero = start_level()
  local orc = entities("orc")[1]
  hero.x, hero.y = orc.x - 24, orc.y
  advance(0.2)
  expect(orc, "winding_up")
  advance(0.5)
  assert(hero.hearts == hero.max_hearts - 1)
end)

test("a gem is taken once", function()
  local _, hero = start_level()
  local gem = entities("gem")[1]
  hero.x, hero.y = gem.x, gem.y
  advance(0.1)
  assert(world.gems == 1 and not alive(gem))
end)

test("a pause stops the clock", function()
  local main = start_level()
  local seconds = world.seconds
  tap("pause")
  advance(1)
  tap("pause")
  expect(main, "playing")
  assert(world.seconds == seconds)
end)

test("reaching the beacon wins, and keeps the best time", function()
  local main, hero = start_level()
  local beacon = entities("beacon")[1]
  hero.x, hero.y = beacon.x, beacon.y
  advance(4)
  expect(main, "won")
  assert(storage.best_seconds == world.seconds)
end)
