-- stance pack, with stand-ins for the players. tests/shipping plays the real ones.
local t = require "tests.harness"

local MAIN = [[return machine "main" {}]]
local WINDOWS_PROGRAM = ("\0"):rep(0x3c) .. string.pack("<I4", 0x40) .. "PE" .. ("\0"):rep(200)

local function players()
  local folder = t.folder()
  for name, bytes in pairs {
    ["linux/stance"] = "a program",
    ["windows/stance.exe"] = WINDOWS_PROGRAM,
    ["web/stance.wasm"] = "",
    ["web/stance.js"] = "",
    ["web/index.html"] = t.read("src/player/web/index.html"),
    ["web/page/page.js"] = "",
    ["web/editor/editor.js"] = "",
  } do t.write(folder .. "/" .. name, bytes) end
  for _, system in ipairs { "linux", "windows", "web" } do
    t.write(("%s/%s/fonts/Sans.ttf"):format(folder, system), "")
    t.write(("%s/%s/licenses/Lua.txt"):format(folder, system), "")
  end
  return folder
end

local function pack(game, system, ...)
  local env = { STANCE_PLAYERS = players() }
  return t.stance { cwd = game.home, env = env, "pack", game.path, "--for", system, ... }
end

local function unzip(flag, zip, ...)
  return t.expect(t.execute { env = { LC_ALL = "C.UTF-8" }, "unzip", flag, zip, ... })
end

-- The path of a pack that was written without complaint.
local function packed(game, system, ...)
  local zip = t.folder() .. "/pack.zip"
  t.expect(pack(game, system, "--out", zip, ...), { stderr = "" })
  unzip("-t", zip)
  return zip
end

local function titled(title)
  return t.game { ["main.lua"] = MAIN, ["conf.lua"] = ("return { title = %q }"):format(title) }
end

t.test("a pack holds the program, the game, the fonts and the licences", function()
  local game = titled "Bats"
  local level = ("\0\r\n\26"):rep(999)
  game:write("levels.old/1.bin", level)
  for _, name in ipairs {
    "main_test.lua", "levels.old/a_test.lua", ".git/config", ".hidden", "main.lua~", "#main.lua#",
    "main~.lua", "main.lua.bak", "art.png.ORIG", "Thumbs.db", "Bats-web.zip",
  } do game:write(name, "") end
  local zip = packed(game, "linux")
  t.equal(unzip("-Z1", zip).lines, {
    "Bats", "game_files/conf.lua", "game_files/levels.old/1.bin", "game_files/main.lua",
    "fonts/Sans.ttf", "licenses/Lua.txt",
  })
  t.equal(unzip("-p", zip, "game_files/levels.old/1.bin").stdout, level)
  t.matches(unzip("-Z", zip, "Bats").stdout, "^%-rwxr%-xr%-x")
end)

t.test("the same files give the same zip, whatever their place, order and dates", function()
  local first = t.game({ ["conf.lua"] = "return { title = 'Bats' }", ["main.lua"] = MAIN }, "here")
  local second = t.game(MAIN, "there")
  second:write("conf.lua", first:read("conf.lua"))
  t.expect(t.execute { "touch", "-t", "201001010000", second:file("main.lua") })
  for _, system in ipairs { "linux", "windows", "web" } do
    t.truthy(t.read(packed(first, system)) == t.read(packed(second, system)), system)
  end
end)

t.test("the zip is named after the game, and does not go into the next one", function()
  local game = t.game(MAIN, "bats")
  t.matches(t.expect(pack(game, "web")).stdout, "^Wrote bats%-web.zip")
  t.truthy(t.exists(game.home .. "/bats-web.zip"))
  for _ = 1, 2 do t.expect(pack(game, "linux", "--out", game:file("pack"))) end
  t.lacks(unzip("-Z1", game:file("pack")).stdout, "game_files/pack")
end)

t.test("any title makes one plain file's name", function()
  for title, name in pairs {
    ["../../up"] = "up", ["a/b\\c: $(d)?"] = "a_b_c - $(d)", ["--help"] = "help", ["..."] = "game",
    NUL = "_NUL", Fonts = "Fonts_", ["龍の道\n"] = "龍の道",
  } do
    t.equal(unzip("-Z1", packed(titled(title), "windows")).lines[1], name .. ".exe")
  end
end)

t.test("a title is text in the page", function()
  local page = unzip("-p", packed(titled [[<b>"A" & @GAME@]], "web"), "index.html").stdout
  t.contains(page, "<title>&#60;b&#62;&#34;A&#34; &#38; @GAME@</title>")
  t.lacks(page, "<b>")
end)

t.test("only a web pack with the tools has the editor", function()
  t.lacks(unzip("-Z1", packed(titled "Bats", "web")).stdout, "editor/")
  t.contains(unzip("-Z1", packed(titled "Bats", "web", "--tools")).stdout, "editor/editor.js")
end)

t.test("a game that fails its check, or cannot start, is not packed", function()
  for text, complaint in pairs {
    [ [[return machine "main" { on("go", "nowhere") }]] ] = "main.lua:1:",
    [ [[return machine "orc" {}]] ] = 'no machine named "main"',
  } do
    local game = t.game(text)
    t.expect(pack(game, "linux", "--out", "pack.zip"), { status = 1, stderr = complaint })
    t.truthy(not t.exists(game.home .. "/pack.zip"))
  end
end)

t.test("a missing player names the command that builds it", function()
  local env = { STANCE_PLAYERS = t.folder() }
  t.expect(t.stance { "pack", t.game(MAIN).path, "--for", "web", env = env },
    { status = 1, stderr = { "no player for web", "`make players`" } })
end)

t.test("the system must be given, and be one of the three", function()
  t.expect(t.stance("pack", t.game(MAIN).path), { status = 2, stderr = "--for windows" })
  t.expect(pack(t.game(MAIN), "macos"), { status = 2, stderr = "windows" })
end)

t.test("a zip that cannot be written says why", function()
  t.expect(pack(t.game(MAIN), "linux", "--out", "no/such/pack.zip"),
    { status = 1, stderr = "no/such/pack.zip: cannot write: No such file or directory" })
end)

t.test("a name that Windows cannot have stops its pack alone", function()
  t.skip_on_windows("such names")
  for _, name in ipairs { "what?.txt", "aux.txt", "Conf.lua.txt.", "MAIN.LUA/x" } do
    local game = t.game { ["main.lua"] = MAIN, [name] = "" }
    t.expect(pack(game, "windows"), { status = 1, stderr = "rename it for Windows" })
    t.expect(pack(game, "linux"))
  end
end)

t.test("a link is followed only within the game's folder", function()
  t.skip_on_windows("symbolic links")
  local game = t.game { ["main.lua"] = MAIN, ["a.txt"] = "inside" }
  t.write(game.home .. "/secret", "outside")
  for name, target in pairs { ["b.txt"] = "a.txt", ["c.txt"] = "../secret" } do
    t.expect(t.execute { "ln", "-s", target, game:file(name) })
  end
  t.expect(pack(game, "linux", "--out", "pack.zip"), { stderr = "c.txt is left out" })
  t.equal(unzip("-p", game.home .. "/pack.zip", "game_files/*.txt").stdout, "insideinside")
end)

t.finish()
