-- From keys to actions and events, played from input files.
local t = require "tests.harness"

local CONF = [[return { input = {
  jump = { "space", "w", "pad:a" }, confirm = { "space" }, second = { "pad2:a" },
  left = { "a", "pad:leftx-" }, right = { "d" }, fire = { "mouse:left" },
} }]]

local ECHO = [[
local function echo(_, payload, event)
  local words = { event }
  if type(payload) == "table" then
    for key, value in pairs(payload) do words[#words + 1] = key .. "=" .. tostring(value) end
  else
    words[2] = payload
  end
  print(table.concat(words, " "))
end
return machine "main" { listen(%s, echo) }]]

local function play(script, keys, frames, ...)
  local game = t.game { ["conf.lua"] = CONF, ["main.lua"] = script, ["keys.txt"] = keys }
  return game:run("--input", "game/keys.txt", "--dt", 1, "--frames", frames or 1, ...), game
end

local function events(pattern, keys) return t.expect((play(ECHO:format(pattern), keys))).lines end

t.test("a press sends its actions in order of name, then its raw event", function()
  t.equal(events('"*"', "0 press space\n0 release space"), {
    "input.confirm", "input.jump", "key.pressed key=space repeated=false",
    "input.confirm.released", "input.jump.released", "key.released key=space repeated=false",
  })
end)

t.test("an action is down while any of its keys is", function()
  local keys = "0 press w\n0 press pad:a\n0 release w\n0 press d\n0 release pad:a\n0 release w"
  t.equal(events('"input.*"', keys), { "input.jump", "input.right", "input.jump.released" })
end)

t.test("a repeat is no press of an action", function()
  t.equal(events('"*"', "0 press w\n0 press w"), {
    "input.jump", "key.pressed key=w repeated=false", "key.pressed key=w repeated=true",
  })
end)

t.test("an action pressed by name sends no raw event, and only a change sends any", function()
  local keys = "0 press jump\n0 press jump\n0 release jump\n0 release jump"
  t.equal(events('"*"', keys), { "input.jump", "input.jump.released" })
end)

t.test("pad: is any pad, and pad2: the second alone", function()
  t.equal(events('"*"', "0 press pad:a"), {
    "input.jump", "key.pressed key=pad:a pad=1 repeated=false",
  })
  t.equal(events('"*"', "0 press pad2:a"), {
    "input.jump", "input.second", "key.pressed key=pad:a pad=2 repeated=false",
  })
end)

t.test("the mouse clicks where it was moved to, and text arrives as a string", function()
  local keys = "0 move 12 34.5\n0 press mouse:left\n0 press mouse:right\n0 type Zoë 世界"
  t.equal(events('"*"', keys), {
    "input.fire", "mouse.pressed button=1 x=12.0 y=34.5", "mouse.pressed button=2 x=12.0 y=34.5",
    "key.text Zoë 世界",
  })
end)

t.test("a line is delivered at the first frame that starts at or after its time", function()
  local script = [[return machine "main" {
    on("key.text", function(_, text) print(text, now()) end) }]]
  local result = play(script, "1.001 type late\n1 type exact\n9 type never", 3)
  t.expect(result, { stdout = { "exact\t1.0", "late\t2.0" } })
end)

t.test("polling takes an action, else a key", function()
  local script = [[return machine "main" { execute = function()
    print(input.down("left"), input.down("d"), input.axis("left", "right"), input.mouse())
  end }]]
  t.expect(play(script, "1 press pad:leftx-\n2 press d\n2 move 5 6", 3), { stdout = {
    "false\tfalse\t0.0\t0.0\t0.0", "true\tfalse\t-1.0\t0.0\t0.0", "true\ttrue\t0.0\t5.0\t6.0",
  } })
end)

t.test("polling a misspelt action is an error with the nearest spelling", function()
  local script = [[return machine "main" { execute = function() input.down("jupm") end }]]
  t.expect(play(script, ""), { status = 1, stderr = { "main.lua:1: input.down", "'jump'?" } })
end)

t.test("a binding to no key is refused at load", function()
  local game = t.game { ["conf.lua"] = [[return { input = { go = { "enter" } } }]] }
  t.expect(game:run(), { status = 1, stderr = { "conf.lua:1:", "'return'" } })
end)

t.test("one key can both open and close a menu", function()
  local script = [[return machine "main" {
    state "play" { enter = function() print("play") end, on("input.confirm", "menu") },
    state "menu" { enter = function() print("menu") end,
      on({ "input.jump", "key.pressed" }, "play") },
  }]]
  local result = play(script, "0 press space\n0 release space\n1 press space", 2)
  t.expect(result, { stdout = { "play", "menu", "play" } })
end)

t.test("a key that was down in a save is released when that is loaded", function()
  local _, game = play(ECHO:format('"*"'), "0 press d", 1, "--save", "held")
  local lines = t.expect(game:run("--load", "held", "--frames", 1)).lines
  table.sort(lines)
  t.equal(lines, { "input.right.released", "key.released key=d repeated=false" })
end)

t.finish()
