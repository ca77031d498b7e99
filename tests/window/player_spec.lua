-- The player in a real window: keys, edits, errors.
local t = require "tests.harness"
local window = require "tests.harness.window"

local RED, GREEN = { 255, 0, 0 }, { 0, 255, 0 }
local CONF = [[return {
  title = "Before", identity = "windowed", width = 400, height = 300,
  input = { jump = { "space" } },
}]]
local MAIN = [[
local function jump(self)
  self.jumps = self.jumps + 1
  print("jump " .. self.jumps)
end
local function echo(_, payload, event)
  print(event, payload.key or payload.button, payload.repeated or payload.x, payload.y)
end
return machine "main" {
  data = { jumps = 0 },
  draw = function() gfx.clear(1, 0, 0) end,
  on("input.jump", jump),
  on("input.jump.released", function() print("landed") end),
  on({ "key.pressed", "mouse.pressed" }, echo),
  on("key.text", function(_, text) print("typed " .. text) end),
  on("window.closing", function() print("closing") game.save("last") end),
  state "idle" { enter = function() print("entered") end },
}]]

local function new_game(conf) return t.game { ["conf.lua"] = conf or CONF, ["main.lua"] = MAIN } end

local function start(game, ...)
  local play = window.run(game, ...)
  play:wait_for_pixel(2, 298, RED)
  return play
end

local function wait_for_overlay(play, x, y)
  play:wait_until("an overlay", function() return play:pixel(x, y)[1] < 200 end)
end

t.test("a key press arrives once, and its repeats are no presses", function()
  local play = start(new_game())
  play:key_down("space")
  play:wait_for("key.pressed\tspace\ttrue", 2)
  play:key_up("space")
  play:wait_for("landed")
  play:key("space", "space")
  play:wait_for("landed", 3)
  t.contains(play:stdout(), "jump 3")
  t.lacks(play:stdout(), "jump 4")
  play:type("Q")
  play:wait_for("typed Q")
end)

t.test("losing the focus releases all keys", function()
  local game = new_game()
  local play = start(game)
  play:key_down("space")
  play:wait_for("jump 1")
  window.run(game)
  play:wait_for("landed")
  play:key_up("space")
end)

t.test("the mouse is in the game's units at any window size", function()
  local play = start(new_game())
  play:resize(1000, 600)
  play:wait_until("the new size", function() return play:screenshot().width == 1000 end)
  play:wait_for_pixel(890, 590, RED)
  play:click(300, 100, 3)
  play:wait_for("mouse.pressed\t2\t100.0\t50.0")
end)

t.test("an edit takes, with the game where it was, and F5 enters its states again", function()
  local game = new_game()
  local play = start(game)
  play:key("space")
  play:wait_for("jump 1")
  game:edit("main.lua", "clear(1, 0, 0)", "clear(0, 1, 0)")
  play:wait_for_pixel(2, 2, GREEN)
  play:wait_for_stderr("reloaded main.lua")
  play:key("space", "F5")
  play:wait_for("jump 2")
  play:wait_for("entered", 2)
  t.lacks(play:stdout(), "f5")
end)

t.test("an edit of conf.lua changes the title, the size and the keys, and none sticks", function()
  local game = new_game()
  local play = start(game)
  t.equal(play:title(), "Before")
  play:key_down("space")
  play:wait_for("jump 1")
  game:write("conf.lua", (CONF:gsub("Before", "After"):gsub("400", "500"):gsub("space", "j")))
  play:wait_for("landed")
  play:key_up("space")
  play:wait_until("the new conf", function()
    return play:title() == "After" and play:screenshot().width == 500
  end)
  play:key("j")
  play:wait_for("jump 2")
end)

t.test("a broken edit shows its error while the old code plays on", function()
  local game = new_game()
  local play = start(game)
  game:edit("main.lua", "data =", "data = =")
  wait_for_overlay(play, 200, 20)
  play:key("space")
  play:wait_for("jump 1")
  game:write("main.lua", MAIN)
  play:wait_for_pixel(200, 20, RED)
  t.expect(play:stop(), { stderr = "main.lua:9:" })
end)

t.test("a broken edit takes away the notice of the reload before it", function()
  local game = new_game()
  local play = start(game)
  local edited
  play:wait_until("a notice", function() -- which fades, so one is brought on every second
    if edited ~= os.time() then game:edit("main.lua", "return", " return") end
    edited = os.time()
    return play:pixel(40, 237)[1] < 200
  end)
  t.equal(play:pixel(40, 275), RED, "the bottom of the game stays in sight")
  game:edit("main.lua", "data =", "data = =")
  wait_for_overlay(play, 200, 20)
  t.equal(play:pixel(40, 237), RED)
end)

t.test("a decimal comma in the user's locale changes no number", function()
  local locales = t.folder()
  t.expect(t.execute { "localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales .. "/de_DE" })
  local env = { LOCPATH = locales, LC_ALL = "de_DE" }
  t.expect(t.execute { "locale", "decimal_point", env = env }, { stdout = { "," } })
  local game = t.game [[return machine "main" { on("key.pressed", function()
    print(now(), tonumber("1.5"), ("%.1f"):format(2.5))
    game.quit()
  end) }]]
  game:write("keys.txt", "0.12 press a")
  local plain = t.expect(game:run("--dt", 0.05, "--input", "game/keys.txt")).stdout
  t.contains(plain, "0.15\t1.5\t2.5\n")
  local flags = { "--dt", 0.05, "--input", "game/keys.txt", env = env, cwd = game.home }
  t.expect(game:run(flags), { stdout = plain })
  env.DISPLAY = window.display()
  t.expect(t.execute(t.player_command({ "run", game.path }, flags)), { stdout = plain })
end)

t.test("a signal ends a window that is stuck in one update", function()
  local game = t.game [[return machine "main" {
    every(1e-6, function() end), enter = function() spawn("herald") end }]]
  game:write("herald.lua", 'return machine "herald" { after(1e-6, function() error("begun") end) }')
  local play = window.run(game, "--dt", 1e6)
  play:wait_for_stderr("begun")
  t.equal(play:stop().status, 128 + 15)
end)

t.test("an error pauses, is copied and recorded, and its fix carries on", function()
  local game = new_game()
  game:edit("main.lua", '"jump " .. self.jumps', '"jump " .. self.jumsp')
  local play = start(game)
  play:key("space")
  wait_for_overlay(play, 2, 2)
  play:key("space", "ctrl+c")
  play:wait_for_stderr("copied")
  local copied = window.execute({ "xclip", "-o", "-selection", "clipboard" }).stdout
  t.contains(copied, "main.lua:3:")
  t.contains(copied, "self.jumsp)")

  local tape = t.matches(play:stderr(), "led here is in ([^\n]+)")
  local replayed = t.stance("replay", game.path, tape, "--headless")
  t.lacks(t.expect(replayed, { status = 1, stderr = "main.lua:3:" }).stderr, "differs")

  game:write("main.lua", MAIN)
  play:wait_for_pixel(2, 2, RED)
  play:key("space")
  play:wait_for("jump 2")
  t.lacks(t.expect(play:stop()).stdout, "jump 3")
end)

t.test("saving the picture that was missing carries on", function()
  local game = new_game()
  t.expect(game:run("--frames", 0, "--screenshot", "red.png"))
  game:edit("main.lua", "gfx.clear(1, 0, 0)", 'gfx.draw("red.png", 0, 0)')
  local play = window.run(game)
  play:wait_for_stderr("red.png")
  game:write("red.png", t.read(game.home .. "/red.png"))
  play:wait_for_pixel(2, 2, RED)
end)

t.test("a game that is broken at start, or has no main, starts when fixed", function()
  local game = new_game()
  game:write("main.lua", "return machine")
  game:write("other.lua", "oops(")
  local play = window.run(game)
  play:wait_for_stderr("other.lua:1:")
  game:remove("main.lua")
  game:remove("other.lua")
  play:wait_for_stderr("no machine named 'main'")
  game:write("main.lua", MAIN)
  play:wait_for("entered")
  play:wait_for_pixel(2, 2, RED)
  t.equal(play:title(), "Before")
end)

t.test("closing on an error that was never fixed exits 1", function()
  local play = window.run(t.game("oops("))
  t.expect(play:stop(), { status = 1, stderr = "main.lua:1:" })
end)

t.test("closing the window lets the game save first", function()
  local result = t.expect(start(new_game()):stop())
  t.contains(result.stdout, "closing")
  t.truthy(t.exists(t.data_home() .. "/stance/windowed/saves/last.save"))
end)

t.test("F1 shows help, unless conf.lua turns the tools and the watching off", function()
  local play = start(new_game())
  play:key("F1")
  wait_for_overlay(play, 2, 2)
  play:stop()

  local game = new_game((CONF:gsub("title", "tools = false, watch = false, title")))
  play = start(game)
  game:edit("main.lua", "clear(1, 0, 0)", "clear(0, 1, 0)")
  t.sleep(0.5)
  play:key("F1")
  play:wait_for("key.pressed\tf1")
  t.equal(play:pixel(2, 2), RED)
end)

t.test("Escape closes the help, and only then is the game's", function()
  local play = start(new_game())
  play:key("F1")
  wait_for_overlay(play, 2, 2)
  play:key("Escape")
  play:wait_for_pixel(2, 2, RED)
  play:key("Escape")
  play:key("a")
  play:wait_for("key.pressed\ta")
  t.equal(select(2, play:stop().stdout:gsub("key.pressed\tescape", "")), 1)
end)

t.test("a reload starts the recording afresh, and it replays in a window and without", function()
  local game = new_game()
  local play = start(game, "--record", "tape")
  play:key("space")
  play:wait_for("landed")
  game:edit("main.lua", '"jump "', '"hop "')
  play:wait_for_stderr("reloaded")
  play:key("space")
  play:wait_for("landed", 2)
  local after_the_edit = t.expect(play:stop()).stdout:match("hop 2.*")
  local tape = game.home .. "/tape"
  t.expect(t.stance("replay", game.path, tape, "--headless"), { stdout = after_the_edit })
  t.expect(t.stance { "replay", game.path, tape, env = { DISPLAY = window.display() } }, {
    stdout = after_the_edit,
  })
end)

t.test("storage is on disk soon after it changes, so a kill loses nothing", function()
  local game = new_game()
  game:edit("main.lua", 'print("entered")', 'print(storage.seen) storage.seen = "before"')
  local play = start(game)
  local path = t.data_home() .. "/stance/windowed/storage"
  play:wait_until("the file", function() return t.exists(path) end)
  play:signal("KILL")
  t.expect(game:run("--frames", 0), { stdout = { "before" } })
end)

t.test("the window has the icon of conf.lua, and one that is missing is named", function()
  local game = new_game((CONF:gsub("title", 'icon = "icon.png", title')))
  local play = start(game)
  play:wait_for_stderr("cannot load the icon 'icon.png'")
  play:stop()
  t.expect(t.execute {
    "convert", "-size", "2x2", "xc:#00ff0080", "png32:" .. game:file("icon.png"),
  })
  local icon = window.execute {
    "xprop", "-id", start(game):id(), "-notype", "-f", "_NET_WM_ICON", "32x", "_NET_WM_ICON",
  }
  t.contains(icon.stdout, "0x2, 0x2, 0x8000ff00")
end)

t.test("F5 says when it has entered nothing", function()
  local play = start(new_game())
  play:key("F5")
  play:wait_for_stderr("nothing to enter afresh")
  t.lacks(play:stop().stderr, "entered")
end)

t.finish()
