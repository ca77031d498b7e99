-- Run these with `stance test samples/heroine`.

local function begin()
  spawn("main")
  return world.heroine
end

test("she can jump from a duck, since the parent has the rule", function()
  local heroine = begin()
  press("duck")
  expect(heroine, "ducking")
  tap("jump")
  expect(heroine, "jumping")
end)

test("ducking in the air is a dive, which ends on the ground", function()
  local heroine = begin()
  tap("jump")
  advance(0.3)
  tap("duck")
  expect(heroine, "diving")
  advance(0.2)
  expect(heroine, "standing")
end)

test("a full charge sets off a blast", function()
  local heroine = begin()
  press("duck")
  advance(1.3)
  assert(#entities("blast") == 1 and heroine.charge == 0)
  advance(1)
  assert(#entities("blast") == 0)
end)

test("she cannot fire unarmed", function()
  local heroine = begin()
  tap("fire")
  expect(heroine, "standing")
end)

test("after firing, a jump carries on from where it was", function()
  local heroine = begin()
  tap("equip")
  tap("jump")
  advance(0.2)
  local height = heroine.height
  tap("fire")
  advance(0.25)
  expect(heroine, "jumping")
  assert(heroine.height == height and #entities("bolt") == 1)
  advance(1)
  expect(heroine, "standing")
end)
