-- Keyboard layouts, in a real window. Keys are pressed by X's numbers, which name their places.
local t = require "tests.harness"
local window = require "tests.harness.window"

local W, A, S, D, Q, E, SPACE, EQUALS = 25, 38, 39, 40, 24, 26, 65, 21

local function start(layout, conf, main)
  -- The first key makes X take up its test keyboard, which would undo the layout.
  t.expect(window.execute { "xdotool", "key", "Shift_L" })
  t.expect(window.execute { "setxkbmap", layout })
  local play = window.run(t.game { ["conf.lua"] = conf, ["main.lua"] = main })
  play:wait_for("begun")
  return play
end

local function hearing(pattern, what)
  return ([[return machine "main" { enter = function() print("begun") end,
    listen(%q, function(_, press, event) print(%s) end) }]]):format(pattern, what)
end

local function heard(play, count)
  return play:wait_until(count .. " lines", function()
    local lines = t.lines(play:stdout())
    return #lines > count and { table.unpack(lines, 2) }
  end)
end

for _, layout in ipairs { "ru", "il" } do
  t.test("WASD works on the layout " .. layout, function()
    local conf = 'return { input = { up = "w", left = "a", down = "s", right = "d" } }'
    local play = start(layout, conf, hearing("input.*", "event"))
    play:key_down(W, A, S, D)
    t.equal(heard(play, 4), { "input.up", "input.left", "input.down", "input.right" })
  end)
end

t.test("on AZERTY a letter follows the layout, and a place does not", function()
  local conf = 'return { input = { by_letter = "a", by_place = "scan:a" } }'
  local play = start("fr", conf, hearing("input.*", "event"))
  play:key_down(A, Q)
  t.equal(heard(play, 2), { "input.by_place", "input.by_letter" })
end)

for _, layout in ipairs { "fr", "de", "il" } do
  t.test("every key has a name of its own on the layout " .. layout, function()
    local keys = { 49, 51, 94 }
    for _, row in ipairs { { 10, 21 }, { 24, 35 }, { 38, 48 }, { 52, 61 } } do
      for key = row[1], row[2] do keys[#keys + 1] = key end
    end
    local play = start(layout, "return {}", hearing("key.pressed", "press.key"))
    play:key(table.unpack(keys))
    local seen = {}
    for _, name in ipairs(heard(play, #keys)) do
      t.equal(seen[name], nil, name)
      seen[name] = true
    end
  end)
end

t.test("a dead key is a key like any other, and still composes where text is wanted", function()
  local play = start("de", 'return { input = { name = "space" } }', [[
    return machine "main" { enter = function() print("begun") end,
      state "playing" {
        on("key.pressed", function(_, press) print(press.key) end), on("input.name", "naming") },
      state "naming" {
        after(0.1, function() print("naming") end),
        on("key.text", function(_, text) print(text) end) } }]])
  play:key(EQUALS, E, SPACE)
  play:wait_for("naming")
  play:key(EQUALS, E)
  t.equal(heard(play, 4), { "=", "e", "naming", "é" })
end)

t.finish()
