-- The command line, and when a headless run ends.
local t = require "tests.harness"

local CLOCK = [[return machine "main" { execute = function() print(now()) end }]]

t.test("help and the version go to standard output", function()
  t.contains(t.expect(t.stance("--help"), { stderr = "" }).stdout, "stance replay DIR FILE")
  t.contains(t.expect(t.stance("run", "--help")).stdout, "--screenshot FILE.png")
  t.matches(t.expect(t.stance("--version")).stdout, "^stance %d+%.%d+%.%d+\n$")
end)

t.test("wrong usage exits 2 and names the cause", function()
  local game = t.game(CLOCK)
  for _, case in ipairs {
    { {}, "Usage" },
    { { "rnu", game.path }, "did you mean 'run'?" },
    { { "run" }, "folder is missing" },
    { { "replay", game.path }, "FILE is missing" },
    { { "run", game.path, "extra" }, "'extra'" },
    { { "run", game.path, "--frame", 1 }, "did you mean '--frames'?" },
    { { "run", game.path, "--frames" }, "--frames wants a whole number" },
    { { "run", game.path, "--frames", -1 }, "not '-1'" },
    { { "run", game.path, "--seed", "99999999999999999999" }, "64 bits" },
    { { "run", game.path, "--dt", "1/0" }, "--dt wants seconds" },
    { { "run", game.path, "--dt", "1e-20" }, "--dt wants seconds" },
    { { "run", game.path, "--save", "--headless" }, "--save wants the name of a file" },
    { { "run", game.path, "--headless=yes" }, "takes no value" },
    { { "replay", game.path, "tape", "--seed", 1 }, "no flag '--seed'" },
  } do
    t.expect(t.stance(case[1]), { status = 2, stdout = "", stderr = case[2] })
  end
end)

t.test("a missing folder, input file or main exits 1 and is named", function()
  t.expect(t.stance("run", "nowhere", "--headless"), { status = 1, stderr = "nowhere" })
  t.expect(t.stance("run", "nowhere"), { status = 1, stderr = "nowhere" })
  t.expect(t.game(CLOCK):run("--input", "no.txt"), { status = 1, stdout = "", stderr = "no.txt" })
  local game = t.game { ["orc.lua"] = [[return machine "orc" {}]] }
  t.expect(game:run(), { status = 1, stderr = { "no machine named 'main'", "'orc'" } })
end)

t.test("with no display the message points to --headless", function()
  local result = t.stance { "run", t.game(CLOCK).path, env = { SDL_VIDEODRIVER = false } }
  t.expect(result, { status = 1, stdout = "", stderr = "--headless" })
end)

t.test("--dt is a decimal or a fraction, and a value may follow an equals sign", function()
  local game = t.game(CLOCK)
  t.expect(game:run("--frames", 2, "--dt", "0.25"), { stdout = { "0.25", "0.5" }, stderr = "" })
  t.expect(game:run("--frames=2", "--dt=1/4"), { stdout = { "0.25", "0.5" } })
  t.equal(game:run("--frames", 60).lines[60], "1.0")
end)

t.test("headless, the seed is 0 unless given", function()
  local game = t.game [[return machine "main" {
    enter = function() print(math.random(1 << 40)) end }]]
  local plain = t.expect(game:run("--frames", 0)).stdout
  t.equal(game:run("--frames", 0, "--seed", 0).stdout, plain)
  t.truthy(game:run("--frames", 0, "--seed", 1).stdout ~= plain)
end)

t.test("a run ends when no entity is left", function()
  local game = t.game [[return machine "main" {
    state "a" { after(2, "b") }, state "b" { final = true, enter = function() print(now()) end } }]]
  t.expect(game:run(), { stdout = { "2.0" } })
end)

t.test("game.quit ends the run when the frame ends", function()
  local game = t.game [[return machine "main" {
    after(1.5, function() game.quit() end), execute = function() print(now()) end }]]
  t.expect(game:run("--dt", 1), { stdout = { "1.0", "1.5", "2.0" } })
end)

t.test("a run with no set end stops once errors hold every entity", function()
  local game = t.game [[return machine "main" { after(1, function() error("boom") end) }]]
  t.expect(game:run(), { status = 1, stderr = "main.lua:1: boom" })
end)

t.test("headless, draw runs only for a screenshot", function()
  local game = t.game [[return machine "main" { draw = function() print("drawn at", now()) end }]]
  t.expect(game:run("--frames", 2, "--dt", 1), { stdout = "" })
  local result = game:run("--frames", 2, "--dt", 1, "--screenshot", "a.png")
  t.expect(result, { stdout = { "drawn at\t2.0" } })
  t.equal(t.read(game.home .. "/a.png"):sub(2, 4), "PNG")
  t.expect(game:run("--frames", 1, "--screenshot", "no/a.png"), { status = 1, stderr = "no/a.png" })
end)

t.test("the watchdog stops a runaway loop, in a callback and at load", function()
  local game = t.game [[return machine "main" { enter = function() while true do end end }]]
  t.expect(game:run("--frames", 1), { status = 1, stderr = "main.lua:1:" })
  t.expect(t.game("\nwhile true do end"):run(), { status = 1, stderr = "main.lua:2:" })
end)

t.test("output that cannot be written is a fault", function()
  local line = '"$0" run "$1" --headless --frames 1 >&-'
  local result = t.execute { "sh", "-c", line, t.player, t.game(CLOCK).path }
  t.expect(result, { status = 1, stderr = "standard output" })
end)

t.test("a folder in place of a command is pointed to run", function()
  t.expect(t.stance(t.folder()), { status = 2, stderr = "write 'run' before its folder" })
end)

t.finish()
