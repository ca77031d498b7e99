-- The harness of the specs in tests/scripts and tests/window. Run one from the project's root:
--
--   lua5.4 tests/scripts/timers_spec.lua [TEXT]    -- only the tests whose names hold TEXT
--
--   local t = require "tests.harness"
--   t.test("print goes to standard output", function()
--     local game = t.game [[ return machine "main" { enter = function() print("hi") end } ]]
--     t.expect(game:run("--frames", 1), { stdout = { "hi" } })
--   end)
--   t.finish()
--
-- Tests in a real window add tests/harness/window.lua. The player is $STANCE, else build/stance.
local system = require "tests.harness.system"
local asserts = require "tests.harness.asserts"

local t = {}

t.equal, t.near, t.truthy, t.expect = asserts.equal, asserts.near, asserts.truthy, asserts.expect
t.contains, t.lacks, t.matches = asserts.contains, asserts.lacks, asserts.matches
t.quote, t.lines, t.sleep = system.quote, system.lines, system.sleep
t.read, t.write, t.exists = system.read, system.write, system.exists

t.root = system.output("pwd")
t.player = os.getenv("STANCE") or "build/stance"
if t.player:sub(1, 1) ~= "/" then t.player = t.root .. "/" .. t.player end
-- Whether that is the player for Windows, under Wine.
t.on_windows = os.getenv("STANCE_EXE") ~= nil

---- Tests

local passed, failed, finished = 0, 0, false
local SKIPPED = {}
local cleanups, scratch, data_home = {}, nil, nil

-- Runs `fn` when the test ends, however it ends. The last one added runs first.
function t.cleanup(fn) cleanups[#cleanups + 1] = fn end

local function with_spec_lines(message)
  if message == SKIPPED then return message end
  local lines = { tostring(message) }
  for place in debug.traceback():gmatch("(%S+_spec%.lua:%d+): in [^m]") do
    lines[#lines + 1] = "at " .. place
  end
  return table.concat(lines, "\n")
end

-- Ends a test that needs `what`, which Windows lacks, if the player is the one for Windows.
function t.skip_on_windows(what)
  if not t.on_windows then return end
  SKIPPED.what = what
  error(SKIPPED)
end

function t.test(name, body)
  if arg[1] and not name:find(arg[1], 1, true) then return end
  local ok, why = xpcall(body, with_spec_lines)
  while #cleanups > 0 do
    local cleaned, fault = pcall(table.remove(cleanups))
    if not cleaned then ok, why = false, (why and ("%s\n"):format(why) or "") .. tostring(fault) end
  end
  if ok then
    passed = passed + 1
    print("ok    " .. name)
  elseif why == SKIPPED then
    print(("skip  %s (it needs %s)"):format(name, why.what))
  else
    failed = failed + 1
    print("FAIL  " .. name .. "\n      " .. why:gsub("\n", "\n      "))
  end
  io.stdout:flush()
end

-- The last line of every spec.
function t.finish()
  finished = true
  print(("%d passed, %d failed"):format(passed, failed))
  os.exit(failed == 0 and passed > 0, true)
end

setmetatable(t, {
  __gc = function()
    if finished then return end
    print("FAIL  the spec ended without calling finish()")
    os.exit(false)
  end,
})

-- Polls until `condition` returns something, and returns that. The bound only ends a lost wait.
function t.wait_until(what, condition, seconds)
  local deadline = os.time() + (seconds or 60)
  repeat
    local result = condition()
    if result then return result end
    system.sleep(0.02)
  until os.time() > deadline
  error("gave up waiting for " .. what, 0)
end

---- Folders

-- A new, empty folder, which is removed when the test ends.
function t.folder()
  if not scratch then
    scratch = { path = system.output("mktemp -d"), count = 0 }
    t.cleanup(function()
      os.execute("rm -rf " .. t.quote(scratch.path))
      scratch, data_home = nil, nil
    end)
  end
  scratch.count = scratch.count + 1
  local path = scratch.path .. "/" .. scratch.count
  assert(os.execute("mkdir " .. t.quote(path)))
  return path
end

-- The XDG_DATA_HOME of every command of this test.
function t.data_home()
  data_home = data_home or t.folder()
  return data_home
end

---- Commands

-- A shell line for `command`: a list of words, which may have `cwd` and `env` (false unsets).
-- The command gets no display or speakers unless `env` gives them.
function t.command_line(command)
  local env = {
    XDG_DATA_HOME = t.data_home(),
    SDL_AUDIODRIVER = "dummy",
    DISPLAY = false,
    WAYLAND_DISPLAY = false,
  }
  for name, value in pairs(command.env or {}) do env[name] = value end
  return system.command_line(command, env)
end

-- Runs a command, which may also have `stdin` and `seconds`, to its end.
-- Returns { command, status, stdout, stderr, lines }, where `lines` are those of stdout.
function t.execute(command)
  local files = t.folder()
  t.write(files .. "/in", command.stdin or "")
  local _, _, status = os.execute(("timeout -k 5 %d sh -c %s <%s/in >%s/out 2>%s/err"):format(
    command.seconds or 120, t.quote(t.command_line(command)),
    t.quote(files), t.quote(files), t.quote(files)))
  return system.result(command, status, files)
end

-- The command for the player with the words `first`, then either the words `...` or one command.
function t.player_command(first, ...)
  local rest = type((...)) == "table" and ... or { ... }
  local command = { t.player, table.unpack(first) }
  for key, value in pairs(rest) do
    command[type(key) == "number" and key + #first + 1 or key] = value
  end
  return command
end

-- t.stance("check", game.path), or t.stance { "--help", env = { ... }, cwd = folder }
function t.stance(...) return t.execute(t.player_command({}, ...)) end

---- Games

local Game = {}
Game.__index = Game

-- Writes a game from { ["main.lua"] = text, ... }, or from the text of main.lua alone.
-- game.path is its folder, and game.home the folder around that, in which its commands run.
function t.game(files, folder_name)
  local home = t.folder()
  local game = setmetatable({ home = home, path = home .. "/" .. (folder_name or "game") }, Game)
  assert(os.execute("mkdir -p " .. t.quote(game.path)))
  if type(files) == "string" then files = { ["main.lua"] = files } end
  for name, text in pairs(files or {}) do game:write(name, text) end
  return game
end

-- A copy of one of the project's games, such as "scripts", which the test may edit.
function t.copy_of(folder)
  local game = t.game()
  assert(os.execute(("cp -R %s/. %s"):format(t.quote(folder), t.quote(game.path))))
  return game
end

function Game:file(name) return self.path .. "/" .. name end
function Game:read(name) return t.read(self:file(name)) end
function Game:remove(name) assert(os.remove(self:file(name))) end

-- By a rename, so that a running player never sees half a file, however the test stalls.
function Game:write(name, text)
  local path = self:file(name)
  assert(os.rename(t.write((path:gsub("[^/]*$", ".writing", 1)), text), path))
  return path
end

-- Replaces the first `old`, which is plain text and must be there.
function Game:edit(name, old, new)
  local text = self:read(name)
  t.contains(text, old, name)
  local first, last = text:find(old, 1, true)
  self:write(name, text:sub(1, first - 1) .. new .. text:sub(last + 1))
end

-- stance run GAME --headless ...
function Game:run(...)
  local command = t.player_command({ "run", self.path, "--headless" }, ...)
  command.cwd = command.cwd or self.home
  return t.execute(command)
end

return t
