-- `stance test` runs these, each in a fresh world.

test("the hero walks while a direction is held", function()
  spawn("main")
  local hero = entities("hero")[1]
  press("right")
  advance(0.5)
  expect(hero, "walking")
  assert(hero.x > 0)

  release("right")
  expect(hero, "standing")
end)

test("a jump comes down again", function()
  local hero = spawn("hero")
  press("jump")
  advance(0.1)
  expect(hero, "jumping")
  assert(hero.y > 0)

  advance(3)
  expect(hero, "standing")
end)
