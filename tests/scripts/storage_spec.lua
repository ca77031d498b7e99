-- What a game keeps on disk: `storage`, slots, --save and --load.
local t = require "tests.harness"
local Process = require "tests.harness.process"

local IDENTITY = [[return { identity = "kept" }]]
local COUNTER = [[return machine "main" { enter = function()
  storage.runs = (storage.runs or 0) + 1
  print(storage.runs)
end }]]

local function game_of(script) return t.game { ["conf.lua"] = IDENTITY, ["main.lua"] = script } end
local function data(name) return t.data_home() .. "/stance/kept/" .. name end
local function files_in(folder) return t.execute({ "find", folder, "-type", "f" }).lines end

-- Each typed text is an order, such as "save one".
local function slot_game()
  local game = game_of [[
    local verbs = { save = game.save, load = game.load }
    function verbs.set(value) world.value, storage.value = value, value end
    function verbs.show(slot) print(world.value, storage.value, game.has_save(slot)) end
    return machine "main" { on("key.text", function(_, text)
      local verb, word = text:match("(%a+) (.*)")
      verbs[verb](word)
    end) }]]
  return game, function(...)
    local lines = {}
    for frame, text in ipairs { ... } do lines[frame] = ("%d type %s"):format(frame - 1, text) end
    game:write("keys.txt", table.concat(lines, "\n"))
    return game:run("--input", "game/keys.txt", "--dt", 1, "--frames", #lines)
  end
end

-- As on a full disk, no file can grow past a few kilobytes.
local function run_short_of_room(game, flags)
  local line = 'ulimit -f 8; exec "$0" run "$1" --headless --frames 1 ' .. flags
  return t.execute { "sh", "-c", line, t.player, game.path, cwd = game.home }
end

t.test("storage lasts from run to run, under the game's identity", function()
  t.expect(game_of(COUNTER):run("--frames", 0), { stdout = { "1" }, stderr = "" })
  t.expect(game_of(COUNTER):run("--frames", 1), { stdout = { "2" } })
  t.equal(files_in(t.data_home()), { data("storage") })
end)

t.test("a version 1 storage file still opens whole", function()
  t.write(data("storage"), t.read("tests/fixtures/storage_v1/storage"))
  t.expect(t.copy_of("tests/fixtures/storage_v1/game"):run("--frames", 1), {
    stdout = "Zoë\t1200\nAl\t35\n7\ttrue\nmuted\tfalse\nscale\t2.0\nvolume\t0.25\ntrue\n",
    stderr = "",
  })
end)

t.test("a version 2 storage file still opens whole", function()
  t.write(data("storage"), t.read("tests/fixtures/storage_v2/storage"))
  t.expect(t.copy_of("tests/fixtures/storage_v2/game"):run("--frames", 1),
    { stdout = { "4\tsword\tnil\tnil\tmap" }, stderr = "" })
end)

t.test("with no identity, each folder has a storage of its own", function()
  local one, other = t.game(COUNTER), t.game(COUNTER)
  one:run("--frames", 1)
  t.expect(other:run("--frames", 1), { stdout = { "1" } })
  local from_inside = t.stance { "run", ".", "--headless", "--frames", 1, cwd = one.path }
  t.expect(from_inside, { stdout = { "2" } })
end)

t.test("a game that stores nothing leaves no file", function()
  t.expect(game_of([[return machine "main" {}]]):run("--frames", 60))
  t.equal(t.execute({ "ls", "-A", t.data_home() }).stdout, "")
end)

t.test("a corrupt, empty or newer storage file is never written over", function()
  local game = game_of(COUNTER)
  game:run("--frames", 1)
  local good = t.read(data("storage"))
  for _, bad in ipairs { good:sub(1, -2), "", "notes", good:sub(1, 8) .. "\9" .. good:sub(10) } do
    t.write(data("storage"), bad)
    t.expect(game:run("--frames", 1), { status = 1, stdout = { "1" }, stderr = data("storage") })
    t.equal(t.read(data("storage")), bad)
  end
end)

t.test("what storage cannot hold is named, and the earlier values stay", function()
  game_of(COUNTER):run("--frames", 1)
  local game = game_of [[return machine "main" { enter = function() storage.a = { print } end }]]
  local result = t.expect(game:run("--frames", 120), { status = 1, stderr = "storage.a[1]" })
  t.equal(#t.lines(result.stderr), 1)
  t.expect(game_of(COUNTER):run("--frames", 1), { stdout = { "2" } })
end)

t.test("storage is refused while a file loads, and a draw's change is undone", function()
  t.expect(game_of("print(storage.a)"):run(), { status = 1, stderr = "main.lua:1: `storage`" })
  local game = game_of [[return machine "main" { draw = function() storage.runs = 50 end }]]
  t.expect(game:run("--frames", 1, "--screenshot", "a.png"), { stderr = "a draw changed" })
  t.expect(game_of(COUNTER):run("--frames", 1), { stdout = { "1" } })
end)

t.test("a draw that keeps changing a larger storage is caught too", function()
  local game = game_of [[return machine "main" {
    enter = function() for i = 1, 2000 do storage["key" .. i] = i end end,
    draw = function() if now() > 0.1 then storage.drawn = now() end end }]]
  local run = Process.start { t.player, "run", game.path, env = { SDL_VIDEODRIVER = "dummy" } }
  run:wait_for_stderr("a draw changed `storage`")
end)

t.test("a write that runs out of room leaves the earlier file whole, and no other", function()
  t.skip_on_windows("ulimit")
  local game = game_of(COUNTER)
  game:run("--frames", 1, "--save", "slot")
  local save, stored = t.read(game.home .. "/slot"), t.read(data("storage"))
  game:write("main.lua", [[return machine "main" { enter = function()
    world.big = ("x"):rep(100000)
    storage.big = world.big
  end }]])
  t.expect(run_short_of_room(game, "--save slot"), {
    status = 1, stderr = { "slot: cannot save", "storage: cannot write" },
  })
  t.equal({ t.read(game.home .. "/slot"), t.read(data("storage")) }, { save, stored })
  t.equal(#files_in(game.home) + #files_in(t.data_home()), 4)
end)

t.test("a slot brings back the game but not storage, in this run or a later one", function()
  local _, play = slot_game()
  t.expect(play("show été", "set 1", "save été", "set 2", "load été", "show été"), {
    stdout = { "nil\tnil\tfalse", "1\t2\ttrue" }, stderr = "",
  })
  t.expect(play("show été", "load été", "show other"), {
    stdout = { "nil\t2\ttrue", "1\t2\tfalse" },
  })
end)

t.test("an empty or damaged slot leaves the game running, with a message", function()
  local _, play = slot_game()
  t.expect(play("set 1", "load one", "save one", "show one"), {
    stdout = { "1\t1\ttrue" }, stderr = "nothing is saved in the slot 'one'",
  })
  t.write(data("saves/one.save"), t.read(data("saves/one.save")):sub(1, -9))
  t.expect(play("set 2", "load one", "show one"), {
    status = 1, stdout = { "2\t2\ttrue" }, stderr = { "one.save: cannot load", "truncated" },
  })
end)

t.test("a slot's name cannot leave the save folder", function()
  local _, play = slot_game()
  for _, name in ipairs { "../out", "/out", "..", "a\\b", ("x"):rep(65) } do
    t.expect(play("save " .. name), { status = 1, stderr = "cannot name a slot" })
  end
  t.equal(files_in(t.data_home()), {})
end)

t.test("saving and quitting are refused in a guard", function()
  local game = game_of [[return machine "main" {
    state "a" { when(function() game.save(1) end, "b") }, state "b" {} }]]
  t.expect(game:run("--frames", 1), { status = 1, stderr = "game.save: not allowed in a guard" })
end)

t.test("a save that does not load ends the run, and --save is then not written", function()
  local game = game_of(COUNTER)
  t.write(game.home .. "/slot", "precious")
  local result = game:run("--load", "slot", "--save", "slot")
  t.expect(result, { status = 1, stdout = "", stderr = "slot" })
  t.equal(t.read(game.home .. "/slot"), "precious")
end)

-- Runs `between` after a run has read `storage`, and before that run does `change` and ends.
local function overlap(change, between)
  local game = game_of(([[return machine "main" { enter = function() print("begun") end,
    on("window.closing", function() %s end) }]]):format(change))
  local run = Process.start { t.player, "run", game.path, env = { SDL_VIDEODRIVER = "dummy" } }
  run:wait_for("begun")
  between()
  t.expect(run:stop())
end

local function run_code(code)
  local game = game_of(('return machine "main" { enter = function() %s end }'):format(code))
  return t.expect(game:run("--frames", 0)).stdout
end

t.test("two runs at once each keep what they changed in storage", function()
  run_code("storage.gone, storage.both, storage.levels = 1, 1, { a = 1, b = 1 }")
  overlap("storage.volume, storage.both, storage.levels.a = 5, 'late', 2", function()
    run_code("storage.best, storage.both, storage.levels.b, storage.gone = 9, 'early', 3, nil")
  end)
  local show = "local s = storage print(s.volume, s.best, s.both, s.levels.a, s.levels.b, s.gone)"
  t.equal(run_code(show), "5\t9\tlate\t2\t3\tnil\n")
end)

t.test("a run that changes nothing in storage writes nothing over another's", function()
  run_code("storage.best = 1")
  overlap("storage.best = storage.best", function() run_code("storage.best = 2") end)
  t.equal(run_code("print(storage.best)"), "2\n")
end)

t.test("the drafts of runs that have ended are removed, and a running one's is not", function()
  t.skip_on_windows("flock")
  local game = game_of [[return machine "main" { enter = function() game.save("one") end }]]
  game:run("--frames", 1)
  local ended = t.execute({ "sh", "-c", "echo $$" }).lines[1]
  local stale = {}
  for _, folder in ipairs { data(""), data("saves/"), game.home .. "/" } do
    stale[#stale + 1] = t.write(("%s.stance-%s.part"):format(folder, ended), "half")
  end
  local writer = Process.start {
    "sh", "-c", 'exec 3>".stance-$$.part" && flock 3 && echo locked && exec sleep 60',
    cwd = data(""),
  }
  writer:wait_for("locked")
  t.expect(game:run("--frames", 1, "--save", "slot"))
  for _, path in ipairs(stale) do t.equal(t.exists(path), false, path) end
  t.truthy(t.exists(data((".stance-%d.part"):format(writer.pid))))
end)

t.test("a load does not hide an error of the same frame", function()
  local game = game_of [[return machine "main" { enter = function() game.save("one") end,
    after(0.1, function() game.load("one") error("boom") end) }]]
  t.expect(game:run("--frames", 10), { status = 1, stderr = "main.lua:2: boom" })
  local run = Process.start { t.player, "run", game.path, env = { SDL_VIDEODRIVER = "dummy" } }
  run:wait_for_stderr("led here")
  t.expect(run:stop(), { status = 1 })
  game:write("load_test.lua", 'test("loads", function() spawn("main") advance(1) end)')
  t.expect(t.stance("test", game.path), { status = 1, stderr = "main.lua:2: boom" })
end)

t.finish()
