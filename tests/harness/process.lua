-- A program in the background.
local t = require "tests.harness"
local system = require "tests.harness.system"

local Process = {}
Process.__index = Process

-- Starts a command, as for t.execute. It is stopped when the test ends.
function Process.start(command)
  local files = t.folder()
  for _, name in ipairs { "out", "err", "status" } do t.write(files .. "/" .. name, "") end
  local line = ("echo $$ && exec >%s/out 2>%s/err </dev/null && %s"):format(
    t.quote(files), t.quote(files), t.command_line(command))
  -- The bound ends it even if the spec is killed.
  local pipe = assert(io.popen(("timeout -k 5 300 sh -c %s; echo $? >%s/status"):format(
    t.quote(line), t.quote(files))))
  local process = { command = command, files = files, pipe = pipe, pid = pipe:read("n") }
  t.cleanup(function() process:finish() end)
  return setmetatable(process, Process)
end

function Process:stdout() return t.read(self.files .. "/out") end
function Process:stderr() return t.read(self.files .. "/err") end

-- The exit status, or nil while it runs.
function Process:status() return tonumber(t.read(self.files .. "/status")) end

local function send(process, name)
  if not process:status() then os.execute(("kill -%s %d 2>/dev/null"):format(name, process.pid)) end
end

function Process:signal(name)
  t.skip_on_windows("signals")
  send(self, name)
end

-- Waits for it to end by itself, and returns a result as t.execute does.
function Process:wait()
  local status = t.wait_until(self.command[1] .. " to end", function() return self:status() end)
  return system.result(self.command, status, self.files)
end

-- Asks it to end, and returns the result. One that will not end is killed, and fails the test.
function Process:stop()
  t.skip_on_windows("signals") -- under Wine one ends the player at once
  return self:finish()
end

function Process:finish()
  send(self, "TERM")
  send(self, "CONT")
  local ended, result = pcall(self.wait, self)
  send(self, "KILL")
  if io.type(self.pipe) == "file" then self.pipe:close() end
  return ended and result or error(result, 0)
end

-- As t.wait_until, but gives up if the program ends, and then shows what it printed.
function Process:wait_until(what, condition)
  local ok, result = pcall(t.wait_until, what, function()
    local status = self:status()
    return condition() or (status and error(("ended with %d before %s"):format(status, what), 0))
  end)
  if ok then return result end
  error(("%s\nstdout:\n%s\nstderr:\n%s"):format(result, self:stdout(), self:stderr()), 0)
end

local function wait_for_text(process, read, text, times)
  process:wait_until(("%q"):format(text), function()
    return select(2, read(process):gsub(text:gsub("%p", "%%%0"), "")) >= (times or 1)
  end)
end

-- Waits until standard output, or standard error, has held the plain `text` so many times.
function Process:wait_for(text, times) wait_for_text(self, self.stdout, text, times) end
function Process:wait_for_stderr(text, times) wait_for_text(self, self.stderr, text, times) end

return Process
