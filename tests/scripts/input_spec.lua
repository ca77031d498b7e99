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

t.test("a release reaches a frozen entity however many keys are down", function()
  local actions, keys = {}, {}
  for key in ("abcdefghijklmnopqrstuvwxyz0123456789"):gmatch(".") do
    actions[#actions + 1] = ("hold_%s = %q"):format(key, key)
    keys[#keys + 1] = ("0 press %s\n2 release %s"):format(key, key)
  end
  local game = t.game {
    ["conf.lua"] = ("return { input = { %s } }"):format(table.concat(actions, ", ")),
    ["gun.lua"] = [[return machine "gun" {
      on("input.*", function(_, _, event) print(event:match("released") or "pressed") end) }]],
    ["main.lua"] = [[return machine "main" {
      state "play" {
        scene = true, enter = function() spawn("gun") end, after(1, { push = "paused" }) },
      state "paused" { after(3, { pop = true }) } }]],
    ["keys.txt"] = table.concat(keys, "\n"),
  }
  t.expect(game:run("--input", "game/keys.txt", "--dt", 1, "--frames", 6), {
    stdout = ("pressed\n"):rep(36) .. ("released\n"):rep(36),
  })
end)

t.test("a key can be bound by its place, which in a file is that of a US keyboard", function()
  local game = t.game {
    ["conf.lua"] = [[return { input = { up = "scan:w", extra = "scan:key100" } }]],
    ["main.lua"] = ECHO:format('"*"'),
    ["keys.txt"] = "0 press w\n0 release scan:w\n0 press scan:key100",
  }
  t.expect(game:run("--input", "game/keys.txt", "--frames", 1), { stdout = {
    "input.up", "key.pressed key=w repeated=false",
    "input.up.released", "key.released key=w repeated=false",
    "input.extra", "key.pressed key=scan:key100 repeated=false",
  } })
  game:edit("conf.lua", "scan:w", "scan:ww")
  t.expect(game:run(), { status = 1, stderr = { "conf.lua:1:", "'scan:w'?" } })
end)

---- Players

local function two_player_game()
  return t.game {
    ["conf.lua"] = [[return { input = { pause = "escape" },
      players = { { jump = { "w", "pad:a" } }, { jump = { "up", "pad:a" } } } }]],
    ["hero.lua"] = [[return machine "hero" { on("input.*", function(self, player, event)
      print(self.name, event, player, input.down("jump"))
    end) }]],
    ["main.lua"] = [[return machine "main" { enter = function()
      set_player(spawn("hero", { name = "one" }), 1)
      set_player(spawn("hero", { name = "two" }), 2)
      spawn("hero", { name = "any" })
    end }]],
  }
end

local function play_keys(game, keys, ...)
  game:write("keys.txt", keys)
  return game:run("--input", "game/keys.txt", "--dt", 1, "--frames", 3, ...)
end

t.test("a player's key, pad and label reach that player's entity and those of none", function()
  for _, name in ipairs { "up", "pad2:a", "2:jump" } do
    t.expect(play_keys(two_player_game(), "0 press " .. name), { stdout = {
      "two\tinput.jump\t2\ttrue", "any\tinput.jump\t2\ttrue",
    } })
  end
end)

t.test("a shared action reaches all, who each poll their own", function()
  t.expect(play_keys(two_player_game(), "0 press pad1:a\n1 press pause"), { stdout = {
    "one\tinput.jump\t1\ttrue", "any\tinput.jump\t1\ttrue",
    "one\tinput.pause\tnil\ttrue", "two\tinput.pause\tnil\tfalse", "any\tinput.pause\tnil\ttrue",
  } })
end)

t.test("a player's action needs its number, and one that is a player's", function()
  local game = two_player_game()
  t.expect(play_keys(game, "0 press jump"), { status = 1, stderr = { "keys.txt:1:", "'1:jump'?" } })
  t.expect(play_keys(game, "0 press 3:jump"), { status = 1, stderr = "has no player 3" })
  t.expect(play_keys(game, "0 press 2:jmup"), { status = 1, stderr = "'2:jump'?" })
end)

t.test("players go through a recording, a save and a test", function()
  local game = two_player_game()
  local keys = "0 press 1:jump\n1 press pad2:a\n2 release 1:jump"
  local played = t.expect(play_keys(game, keys, "--record", "tape", "--save", "held"))
  t.equal(#played.lines, 6)
  t.expect(t.stance("replay", game.path, game.home .. "/tape", "--headless"), {
    stdout = played.stdout,
  })
  t.expect(game:run("--load", "held", "--frames", 1), { stdout = {
    "two\tinput.jump.released\t2\tfalse", "any\tinput.jump.released\t2\tfalse",
  } })
  game:write("two_test.lua", [[test("two", function() spawn("main") press("2:jump") end)]])
  local tested = t.expect(t.stance("test", game.path)).stdout
  t.contains(tested, "two\tinput.jump\t2\ttrue")
  t.lacks(tested, "one\t")
end)

---- Settings

-- Also returns a function that plays it, with `code` as what a typed text does.
local function settings_game()
  local game = two_player_game()
  game:edit("conf.lua", "return {", 'return { identity = "set",')
  game:write("hero.lua", 'return machine "hero" {}')
  return game, function(code, keys, ...)
    game:write("main.lua", ([[return machine "main" {
      on("key.text", function() %s end),
      on("input.*", function(_, player, event) print(event, player) end) }]]):format(code))
    return play_keys(game, keys or "0 type go", ...)
  end
end

t.test("a binding that a script changes takes at once, lasts, and can be reset", function()
  local _, run = settings_game()
  local bind = 'input.bind("2:jump", { "k", "pad:b" })'
  t.expect(run(bind, "0 press up\n0 type go\n1 release up\n1 press up\n2 press k"), { stdout = {
    "input.jump\t2", "input.jump.released\t2", "input.jump\t2",
  } })
  local show = 'print(table.concat(input.keys("2:jump"), " "))'
  t.expect(run(show, "0 type go\n1 press pad2:b"), { stdout = { "k pad:b", "input.jump\t2" } })
  t.expect(run('input.bind("2:jump") ' .. show), { stdout = { "up pad:a" } })
  t.expect(run(show), { stdout = { "up pad:a" } })
end)

t.test("a recording replays with the bindings that it was played with", function()
  local game, run = settings_game()
  run('input.bind("pause", "p")')
  local keys = "0 press p\n0 release p\n1 type go\n2 press p\n2 press q"
  local played = t.expect(run('input.bind("pause", "q")', keys, "--record", "tape"))
  t.equal(played.lines, { "input.pause\tnil", "input.pause.released\tnil", "input.pause\tnil" })
  local settings = t.write(t.data_home() .. "/stance/set/settings", "keys of pause\tz\n")
  t.expect(t.stance("replay", game.path, game.home .. "/tape", "--headless"), {
    stdout = played.stdout,
  })
  t.equal(t.read(settings), "keys of pause\tz\n")
end)

t.test("a binding to what is no key, or of what is no action, is an error", function()
  local _, run = settings_game()
  t.expect(run('input.bind("pause", "esc")'), { status = 1, stderr = "'escape'?" })
  t.expect(run('input.bind("puase", "p")'), { status = 1, stderr = "'pause'?" })
  t.expect(run('input.bind("p", "q")'), { status = 1, stderr = "'p' is a key" })
  t.expect(run('input.bind("pause", { 7 })'), { status = 1, stderr = "not number" })
end)

t.test("a damaged settings file costs only the lines that are damaged", function()
  local _, run = settings_game()
  run('input.bind("pause", "p")')
  t.write(t.data_home() .. "/stance/set/settings", "\0\255junk\nkeys of pause\tnokey q\r\n\t")
  t.expect(run('print(table.unpack(input.keys("pause")))'), { stdout = { "q" } })
end)

t.test("full screen is as conf.lua says until it is chosen, and then lasts", function()
  local game, run = settings_game()
  local show = "print(game.is_fullscreen())"
  t.expect(run(show), { stdout = { "false" } })
  game:edit("conf.lua", "return {", "return { fullscreen = true,")
  t.expect(run(show .. " game.set_fullscreen(false)"), { stdout = { "true" } })
  t.expect(run(show), { stdout = { "false" } })
end)

t.finish()
