-- --trace.
local t = require "tests.harness"

local GAME = [[
return machine "main" {
  state "a" { enter = function() raise("knock") end, after(0.25, "b") },
  state "b" { enter = function() raise("open") end, on("open", { push = "c" }) },
  state "c" { after(1, { pop = true }) },
}]]
local NO_CHANGE = '"exits":[],"suspends":[],"entries":[],"resumes":[]}'

local function trace_of(game, ...)
  t.expect(game:run("--trace", "trace", ...), { stderr = "" })
  return t.lines(t.read(game.home .. "/trace"))
end

t.test("a step is a line, at its own moment within the frame", function()
  local function line(time, rest)
    return '{"time":' .. time .. ',"entity":1,"machine":"main",' .. rest
  end
  t.equal(trace_of(t.game(GAME), "--frames", 1, "--dt", 2), {
    line(0, '"cause":"spawn","outcome":"taken",'
      .. '"exits":[],"suspends":[],"entries":["a"],"resumes":[]}'),
    line(0, '"cause":"event","event":"knock","outcome":"no_rule",' .. NO_CHANGE),
    line("0.25", '"cause":"timer","outcome":"taken","rule":"main.lua:2",'
      .. '"exits":["a"],"suspends":[],"entries":["b"],"resumes":[]}'),
    line("0.25", '"cause":"event","event":"open","outcome":"taken","rule":"main.lua:3",'
      .. '"exits":[],"suspends":["b"],"entries":["c"],"resumes":[]}'),
    line("1.25", '"cause":"timer","outcome":"taken","rule":"main.lua:4",'
      .. '"exits":["c"],"suspends":[],"entries":[],"resumes":["b"]}'),
  })
end)

t.test("any name is valid JSON", function()
  local game = t.game [[return machine "main" { state "a\"\\\n\1é世😀\u{2028}\255\xed\xa0" {} }]]
  t.contains(trace_of(game, "--frames", 0)[1], [=[["a\"\\\u000a\u0001é世😀\u2028���"]]=])
end)

t.test("a replay has the trace of the run that was recorded", function()
  local game = t.game(GAME)
  local lines = trace_of(game, "--frames", 90, "--record", "tape")
  local replay = { "replay", game.path, "tape", "--headless", "--trace", "again", cwd = game.home }
  t.expect(t.stance(replay), { stderr = "" })
  t.equal(t.lines(t.read(game.home .. "/again")), lines)
end)

t.test("a step that picks has the weight of each candidate", function()
  local game = t.game [[return machine "main" { state "roll" { pick = "best",
    state "a" { weight = 2.5 }, state "b" { weight = false }, state "c" { weight = math.huge } } }]]
  t.contains(t.expect(game:run("--frames", 0, "--trace", "/dev/stdout")).stdout,
    ',"weights":{"roll.a":2.5,"roll.b":0,"roll.c":1e+308}}')
end)

t.test("it can share the standard output with print", function()
  local game = t.game [[return machine "main" { every(1, function() print("tick") end) }]]
  local result = t.expect(game:run("--frames", 2000, "--dt", 1, "--trace", "/dev/stdout"))
  t.equal(#result.lines, 4001)
  for _, line in ipairs(result.lines) do t.truthy(line == "tick" or line:find("^%b{}$"), line) end
end)

t.test("a trace that cannot be written is a fault, told once", function()
  local game = t.game [[return machine "main" { every(1, function() end) }]]
  t.expect(game:run("--frames", 1, "--trace", "no/trace"), { status = 1, stderr = "no/trace" })
  for _, frames in ipairs { 1, 5000 } do
    local result = game:run("--frames", frames, "--dt", 1, "--trace", "/dev/full")
    t.expect(result, { status = 1, stderr = "/dev/full: cannot write the trace" })
    t.equal(#t.lines(result.stderr), 1)
  end
end)

t.test("it is not written over a file that the run reads", function()
  local game = t.game(GAME)
  t.expect(game:run("--frames", 1, "--save", "save"))
  t.expect(game:run("--load", "save", "--trace", "./save"), { status = 1, stderr = "reads that" })
  t.expect(game:run("--frames", 1, "--load", "save"))
end)

t.finish()
