-- Run these with `stance test samples/bazooka`.

local function opened()
  local bazooka = spawn("main")
  tap("lid")
  advance(0.8)
  return bazooka
end

local function load_and_fire()
  tap("load")
  advance(1.8)
  tap("fire")
  advance(2)
end

test("a closed box cannot be loaded from", function()
  local bazooka = spawn("main")
  tap("load")
  expect(bazooka, "closed")
end)

test("loading has three stages, and cannot be cut short", function()
  local bazooka = opened()
  tap("load")
  for _, stage in ipairs { "lifting", "aligning", "inserting" } do
    tap("fire")
    expect(bazooka, stage)
    advance(0.6)
  end
  expect(bazooka, "loaded")
end)

test("after two rounds the box is empty, and closing it fills it", function()
  local bazooka = opened()
  load_and_fire()
  expect(bazooka, "open")
  load_and_fire()
  expect(bazooka, "empty")
  tap("lid")
  advance(0.8)
  expect(bazooka, "closed")
  assert(bazooka.rounds == 2)
end)
