-- Plays in a real window. Each test gets an X server of its own, and all that it started is stopped
-- when it ends.
--
--   local window = require "tests.harness.window"
--   local play = window.run(game)
--   play:key("space")
--   play:wait_for("jumped")
--   play:wait_for_pixel(10, 10, { 255, 0, 0 })
local t = require "tests.harness"
local system = require "tests.harness.system"

local window = {}

---- A program in the background

local Process = {}
Process.__index = Process

local function start_process(command)
  local files = t.folder()
  for _, name in ipairs { "out", "err", "status" } do t.write(files .. "/" .. name, "") end
  local line = ("echo $$ && exec >%s/out 2>%s/err </dev/null && %s"):format(
    t.quote(files), t.quote(files), t.command_line(command))
  -- The bound ends it even if the spec is killed.
  local pipe = assert(io.popen(("timeout -k 5 300 sh -c %s; echo $? >%s/status"):format(
    t.quote(line), t.quote(files))))
  local process = { command = command, files = files, pipe = pipe, pid = pipe:read("n") }
  t.cleanup(function() process:stop() end)
  return setmetatable(process, Process)
end

function Process:stdout() return t.read(self.files .. "/out") end
function Process:stderr() return t.read(self.files .. "/err") end

-- The exit status, or nil while it runs.
function Process:status() return tonumber(t.read(self.files .. "/status")) end

function Process:signal(name)
  if not self:status() then os.execute(("kill -%s %d 2>/dev/null"):format(name, self.pid)) end
end

-- Waits for it to end by itself, and returns a result as t.execute does.
function Process:wait()
  local status = t.wait_until(self.command[1] .. " to end", function() return self:status() end)
  return system.result(self.command, status, self.files)
end

-- Asks it to end, and returns the result. One that will not end is killed, and fails the test.
function Process:stop()
  self:signal("TERM")
  self:signal("CONT")
  local ended, result = pcall(self.wait, self)
  self:signal("KILL")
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

---- The display

local display

-- The name of this test's display, such as ":1".
function window.display()
  if not display then
    local server = start_process {
      "Xvfb", "-displayfd", 1, "-screen", 0, "1920x1200x24", "-nolisten", "tcp", "-noreset",
    }
    t.cleanup(function() display = nil end)
    display = ":" .. server:wait_until("a display", function()
      return server:stdout():match("^(%d+)\n")
    end)
  end
  return display
end

-- Runs a command, such as { "xclip", "-o" }, on that display.
function window.execute(command)
  command.env = { DISPLAY = window.display() }
  return t.execute(command)
end

---- Screenshots

local Screenshot = {}
Screenshot.__index = Screenshot

local function decode_xwd(bytes)
  local function field(index) return (string.unpack(">I4", bytes, 1 + 4 * index)) end
  return setmetatable({
    bytes = bytes,
    width = field(4),
    height = field(5),
    format = (field(7) == 0 and "<I" or ">I") .. field(11) // 8,
    pixel_size = field(11) // 8,
    row_size = field(12),
    start = 1 + field(0) + 12 * field(19),
  }, Screenshot)
end

-- { red, green, blue }, each 0 to 255, counting pixels from 0, 0 at the window's top left.
function Screenshot:pixel(x, y)
  assert(x >= 0 and x < self.width and y >= 0 and y < self.height, "the pixel is off the window")
  local offset = self.start + y * self.row_size + x * self.pixel_size
  local value = string.unpack(self.format, self.bytes, offset)
  return { value >> 16 & 255, value >> 8 & 255, value & 255 }
end

-- For looking at by eye; needs ImageMagick.
function Screenshot:save(png)
  t.expect(t.execute { "convert", "xwd:-", png, stdin = self.bytes })
end

---- A program with a window

local Play = setmetatable({}, Process)
Play.__index = Play

-- Starts any command on the display, and waits until its window has the keyboard.
function window.start(command)
  command.env = command.env or {}
  command.env.DISPLAY, command.env.SDL_VIDEODRIVER = window.display(), "x11"
  local play = setmetatable(start_process(command), Play)
  play:focus()
  return play
end

-- stance run GAME ...
function window.run(game, ...)
  local command = t.player_command({ "run", game.path }, ...)
  command.cwd = command.cwd or game.home
  return window.start(command)
end

-- The window's id. SDL may replace a window as it starts, so this asks each time.
function Play:id()
  return self:wait_until("a window", function()
    return window.execute({ "xdotool", "search", "--onlyvisible", "--pid", self.pid }).lines[1]
  end)
end

function Play:focus()
  self:wait_until("the focus", function()
    return window.execute({ "xdotool", "windowfocus", self:id() }).status == 0
  end)
end

-- Returns what xdotool printed.
function Play.xdotool(_, ...) return t.expect(window.execute { "xdotool", ... }).stdout end

-- Keys have X's names: "a", "space", "Left", "Escape", "F5", "ctrl+c".
function Play:key(...) self:xdotool("key", ...) end
function Play:key_down(...) self:xdotool("keydown", ...) end
function Play:key_up(...) self:xdotool("keyup", ...) end
function Play:type(text) self:xdotool("type", text) end
function Play:move_mouse(x, y) self:xdotool("mousemove", "--window", self:id(), x, y) end
function Play:resize(width, height) self:xdotool("windowsize", self:id(), width, height) end
function Play:title() return (self:xdotool("getwindowname", self:id()):gsub("\n$", "")) end

function Play:click(x, y, button)
  self:move_mouse(x, y)
  self:xdotool("click", button or 1)
end

-- Has `width`, `height`, `pixel` and `save`.
function Play:screenshot()
  return decode_xwd(self:wait_until("a screenshot", function()
    local result = window.execute { "xwd", "-silent", "-nobdrs", "-id", self:id() }
    return result.status == 0 and result.stdout
  end))
end

function Play:pixel(x, y) return self:screenshot():pixel(x, y) end

function Play:wait_for_pixel(x, y, colour, tolerance)
  local function check() t.near(self:pixel(x, y), colour, tolerance or 2, "the pixel") end
  local seen = pcall(self.wait_until, self, "a colour", function() return pcall(check) end)
  if not seen then check() end
end

return window
