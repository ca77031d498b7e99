-- Ending a headless run from outside.
local t = require "tests.harness"
local Process = require "tests.harness.process"

local ENDED_BY_TERM = 128 + 15

-- The error of `herald` is the sign that the first update has begun.
local function start(rules, ...)
  local game = t.game {
    ["main.lua"] = ([[return machine "main" {
      enter = function() spawn("herald") end, %s }]]):format(rules),
    ["herald.lua"] = [[return machine "herald" { after(0.001, function() error("begun") end) }]],
  }
  local command = t.player_command({ "run", game.path, "--headless", "--save", "slot" }, ...)
  command.cwd = game.home
  local run = Process.start(command)
  run:wait_for_stderr("begun")
  return run, game.home .. "/slot"
end

local function start_endless_update() return start("every(1e-6, function() end)", "--dt", 1e6) end

t.test("a signal ends a run after its frame, with its files written", function()
  local run, slot = start("")
  run:signal("TERM")
  t.equal({ run:wait().status, t.exists(slot) }, { ENDED_BY_TERM, true })
end)

t.test("every ordinary way of being told to stop writes the save, even if sent twice", function()
  t.skip_on_windows("signals")
  for name, number in pairs { HUP = 1, INT = 2, PIPE = 13, TERM = 15 } do
    local run, slot = start("execute = function() for _ = 1, 1e6 do end end")
    os.execute(("kill -%s %d; kill -%s %d 2>/dev/null"):format(name, run.pid, name, run.pid))
    t.equal({ run:wait().status, t.exists(slot) }, { 128 + number, true }, name)
  end
end)

t.test("a signal ends a run that is stuck in one update", function()
  local run, slot = start_endless_update()
  run:signal("TERM")
  t.equal({ run:wait().status, t.exists(slot) }, { ENDED_BY_TERM, false })
end)

t.test("a second signal ends a run that waits for its output to be read", function()
  local game = t.game [[return machine "main" { execute = function()
    if now() > 0.1 then print(("x"):rep(1 << 20)) end
  end }]]
  -- One byte is read, so the player has begun a print that it can never finish.
  local run = Process.start { "sh", "-c", [[
    mkfifo pipe && exec 3<>pipe
    (head -c 1 <&3 && echo blocked) &
    exec "$0" run game --headless >pipe ]], t.player, cwd = game.home }
  run:wait_for("blocked")
  t.equal(t.wait_until("the end", function()
    run:signal("TERM")
    return run:status()
  end), ENDED_BY_TERM)
end)

t.finish()
