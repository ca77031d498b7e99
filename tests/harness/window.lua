-- Plays in a real window. Each test gets an X server of its own, and all that it started is stopped
-- when it ends.
--
--   local window = require "tests.harness.window"
--   local play = window.run(game)
--   play:key("space")
--   play:wait_for("jumped")
--   play:wait_for_pixel(10, 10, { 255, 0, 0 })
local t = require "tests.harness"
local Process = require "tests.harness.process"

local window = {}

---- The display

local display

-- The name of this test's display, such as ":1".
function window.display()
  if not display then
    local server = Process.start {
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
  command.env.DISPLAY = window.display()
  command.env.SDL_VIDEODRIVER = command.env.SDL_VIDEODRIVER or "x11"
  local play = setmetatable(Process.start(command), Play)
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
