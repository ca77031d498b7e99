-- Run these with `stance test samples/boss`.

local function start_battle()
  local main = spawn("main")
  tap("confirm")
  return main
end

local function wound_boss(times)
  for _ = 1, times do send(world.boss, "hit") end
end

test("the fight waits for the cutscene", function()
  local main = spawn("main")
  advance(5.1)
  expect(world.boss, "waiting")
  advance(0.1)
  expect(main, "battle")
  expect(world.boss, "stalking")
end)

test("minions end with their phase", function()
  start_battle()
  wound_boss(4)
  advance(3)
  assert(#entities("minion") == 3)
  send(entities("minion")[1], "hit")
  wound_boss(4)
  expect(world.boss, "raging")
  assert(#entities("minion") == 0)
end)

test("a blow that lands freezes the hero for a moment", function()
  start_battle()
  world.hero.x = world.boss.x - 100
  tap("attack")
  advance(0.48)
  expect(world.hero, "recovering")
  advance(0.02)
  expect(world.hero, "ready")
end)

test("a press just before a jump ends starts the next", function()
  start_battle()
  tap("jump")
  advance(0.6)
  tap("jump")
  advance(0.3)
  expect(world.hero, "jumping")
end)

test("twelve blows win", function()
  local main = start_battle()
  wound_boss(12)
  advance(1)
  expect(main, "won")
end)

test("a hero who only stands there loses, in any phase", function()
  for _, wounds in ipairs { 0, 4, 8 } do
    local main = start_battle()
    wound_boss(wounds)
    advance(30)
    expect(main, "lost")
    despawn(main)
  end
end)
