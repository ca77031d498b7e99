-- Run these with `stance test samples/screens`.

local function tap_each(...)
  for _, action in ipairs { ... } do tap(action) end
end

local function at_menu()
  local main = spawn("main")
  advance(3)
  return main
end

test("the splash lasts three seconds", function()
  local main = spawn("main")
  advance(2.9)
  expect(main, "splash")
  advance(0.1)
  expect(main, "menu")
end)

test("options go back to whichever screen opened them", function()
  local main = at_menu()
  tap_each("down", "confirm", "confirm", "down", "down", "confirm")
  assert(storage.is_fast)
  expect(main, "menu")
  tap_each("up", "confirm", "back", "down", "confirm", "back")
  expect(main, "pause")
end)

test("a pause freezes the rocks, and giving up ends them", function()
  at_menu()
  tap("confirm")
  advance(1)
  tap("back")
  local rock = entities("rock")[1]
  local x = rock.x
  advance(1)
  assert(rock.x == x)
  tap_each("up", "confirm")
  assert(not alive(rock))
end)

test("a crash asks for a name, of eight letters at most", function()
  local main = at_menu()
  tap("confirm")
  advance(1)
  spawn("rock", { x = world.ship.x, y = world.ship.y }, world.ship)
  advance(1)
  tap("confirm")
  expect(main, "name_entry")
  send(main, "key.text", "Zoë the Bold")
  tap_each("backspace", "confirm")
  expect(main, "high_scores")
  assert(storage.scores[1].name == "Zoë the")
end)

test("Quit ends the game", function()
  local main = at_menu()
  tap_each("down", "down", "down", "confirm")
  assert(not alive(main))
end)
