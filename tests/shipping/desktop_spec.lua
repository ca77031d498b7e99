-- The Linux and Windows players: packed games away from the checkout, and Windows as a workplace.
local t = require "tests.harness"
local window = require "tests.harness.window"

local BUILD = os.getenv("STANCE_BUILD") or t.root .. "/build"
local RED, GREEN = { 255, 0, 0 }, { 0, 255, 0 }

local function unzipped(zip)
  local folder = t.folder() .. "/Zoë's 游戏"
  t.expect(t.execute { env = { LC_ALL = "C.UTF-8" }, "unzip", "-q", zip, "-d", folder })
  return folder
end

-- A function that makes the command for a program of that system from its arguments.
local function program(path)
  return function(command)
    table.insert(command, 1, path)
    if path:find("%.exe$") then table.insert(command, 1, "wine") end
    return command
  end
end

-- The program of a game's pack, and the folder that it was unzipped in.
local function packed(folder, system)
  local zip = t.folder() .. "/pack.zip"
  t.expect(t.stance("pack", folder, "--for", system, "--out", zip))
  local home = unzipped(zip)
  return program(home .. "/" .. t.execute({ "unzip", "-Z1", zip }).lines[1]), home
end

local function windows_path(path) return "Z:" .. path:gsub("/", "\\") end

---- Packed games

t.test("the Linux player needs only the C library", function()
  local headers = t.expect(t.execute { "readelf", "-d", BUILD .. "/players/linux/stance" }).stdout
  t.contains(headers, "[libc.so")
  for name in headers:gmatch("NEEDED.-%[([%w-]+)") do
    t.contains(" libc libm libdl libpthread librt ld-linux-x86-64 ", " " .. name .. " ")
  end
end)

t.test("the ordinary player takes only exact maths from the system", function()
  local exact = " ceil floor fmax fmin fmod frexp ldexp llround lround modf nextafter rint lrint \z
    llrint round scalbn sqrt trunc copysign fabs nearbyint remainder ilogb logb "
  local libm = t.expect(t.execute { "sh", "-c", "nm -D $(gcc -print-file-name=libm.so.6)" }).stdout
  local imports = t.expect(t.execute { "nm", "-Du", t.player }).stdout
  t.contains(imports, " fmod@")
  for name in imports:gmatch(" U (%w+)@") do
    if libm:find(" [TWi] " .. name .. "@") then
      t.contains(exact, " " .. name:gsub("f$", "") .. " ")
    end
  end
end)

for _, folder in ipairs { "scripts", "samples/crypt" } do
  t.test(folder .. ", packed, saves the same bytes everywhere and finds its fonts", function()
    local home = t.folder()
    t.write(home .. "/keys", "0.1 press return\n0.2 release return\n0.5 press d\n1 press space\n")
    local function play(run)
      t.expect(t.execute(run {
        cwd = home, "--headless", "--seed", 1, "--frames", 300, "--input", "keys", "--save", "save",
        "--screenshot", "end.png",
      }), { stderr = "" })
      local save = t.read(home .. "/save")
      assert(os.remove(home .. "/save") and os.remove(home .. "/end.png"))
      return save
    end
    local source = t.root .. "/" .. folder
    local wanted = play(function(flags) return t.player_command({ "run", source }, flags) end)
    for _, system in ipairs { "linux", "windows" } do
      t.truthy(play((packed(folder, system))) == wanted, system)
    end
  end)
end

for _, path in ipairs { "linux/stance", "windows/stance.exe" } do
  t.test(path .. " replays the ordinary player's recording exactly, and saves alike", function()
    local stance, waves = program(BUILD .. "/players/" .. path), "tests/shipping/waves"
    t.expect(t.execute(stance { "replay", waves, BUILD .. "/cross/waves.recording", "--headless" }),
      { stdout = t.read(BUILD .. "/cross/waves.txt") })
    local save = t.folder() .. "/save"
    t.expect(t.execute(stance { "run", waves, "--headless", "--seed", 7, "--frames", 120,
      "--input", waves .. "/input.txt", "--save", save }))
    t.truthy(t.read(save) == t.read(BUILD .. "/cross/waves.save"))
  end)
end

t.test("a packed game keeps its storage when it is moved, and misses its folder aloud", function()
  local game = t.game([[return machine "main" { enter = function()
    storage.runs = (storage.runs or 0) + 1
    print(storage.runs)
  end }]], "bats")
  for count = 1, 2 do
    t.expect(t.execute(packed(game.path, "linux") { "--headless", "--frames", 1 }),
      { stdout = count .. "\n" })
  end
  local bats, home = packed(game.path, "linux")
  assert(os.rename(home .. "/game_files", home .. "/gone"))
  t.expect(t.execute(bats {}), { status = 1, stderr = "Unpack the whole zip" })
end)

t.test("an installed stance finds the players, and uninstall removes them", function()
  local prefix = t.folder()
  t.expect(t.execute { "make", "-s", "install-players", "PREFIX=" .. prefix })
  t.expect(t.execute { "install", "-D", t.player, prefix .. "/bin/stance" })
  local pack = { "bin/stance", "pack", t.root .. "/scripts", "--for", "web", cwd = prefix }
  t.expect(t.execute(pack))
  t.expect(t.execute { "make", "-s", "uninstall-players", "PREFIX=" .. prefix })
  t.expect(t.execute(pack), { status = 1, stderr = "`make players`" })
end)

---- The zip for Windows

-- Its stance.exe, and its folder.
local function workplace()
  local version = t.stance("--version").stdout:match("stance (%S+)")
  local name = ("stance-%s-windows"):format(version)
  local folder = unzipped(("%s/%s.zip"):format(BUILD, name)) .. "/" .. name
  return program(folder .. "/stance.exe"), folder
end

t.test("on Windows a game is made, checked, tested and packed as on Linux", function()
  local stance, folder = workplace()
  local game = folder .. "/龍 の 道"
  for _, command in ipairs { "new", "check", "test", "graph" } do
    t.expect(t.execute(stance { command, windows_path(game) .. "\\" }), { stderr = "" })
  end
  t.expect(t.execute(stance { "check", "samples\\crypt", cwd = folder }), { stderr = "" })
  t.truthy(t.exists(folder .. "/docs/shipping.md"))
  for _, system in ipairs { "linux", "windows", "web" } do
    t.expect(t.execute(stance {
      "pack", windows_path(game), "--for", system, "--out", "1.zip", cwd = folder,
    }))
    t.expect(t.stance { "pack", game, "--for", system, "--out", "2.zip", cwd = folder })
    t.truthy(t.read(folder .. "/1.zip") == t.read(folder .. "/2.zip"), system)
  end
end)

t.test("a C game builds against the zip's libraries, and runs", function()
  local _, folder = workplace()
  t.write(folder .. "/host.c", [[
#include <stance_debug.h>
#include <stance_lua.h>
int main(void) {
    stance_host *host = stance_create(NULL);
    stance_debug *debug = stance_debug_open(host, NULL);
    int fault = !debug || stance_load(host, "game") != STANCE_OK;
    stance_debug_close(debug);
    stance_destroy(host);
    return fault;
}]])
  t.write(folder .. "/game/a.lua", "print(math.sin(1))")
  t.expect(t.execute { cwd = folder, "cp", "lib/stance.dll", "." })
  for _, libraries in ipairs { "-lstance", "-static -lstance -llua" } do
    t.expect(t.execute { cwd = folder, "sh", "-c", "x86_64-w64-mingw32-gcc-posix host.c -o host \z
      -Iinclude -Iinclude/lua -Llib -lstance-debug " .. libraries })
    t.expect(t.execute { cwd = folder, "wine", "host.exe" })
  end
end)

---- Windows' own ways

local stance_exe = program(BUILD .. "/players/windows/stance.exe")

t.test("Windows keeps storage in %APPDATA%", function()
  local game = t.game {
    ["conf.lua"] = [[return { identity = "What? 龍" }]],
    ["main.lua"] = [[return machine "main" { enter = function() storage.seen = true end }]],
  }
  local data = t.folder()
  -- In a file, since Wine would escape the quotes of an argument.
  t.write(game.home .. "/play.bat", ('set APPDATA=%s\r\n"%%EXE%%" run game --headless --frames 1')
    :format(windows_path(data)))
  local env = { XDG_DATA_HOME = false, EXE = windows_path(BUILD .. "/players/windows/stance.exe") }
  t.expect(t.execute { cwd = game.home, env = env, "wine", "cmd", "/c", "play.bat" })
  t.truthy(t.exists(data .. "/stance/What_ 龍/storage"))
end)

t.test("a name in the wrong letter case is an error on Windows too", function()
  for _, call in ipairs {
    'require "Lib.tune"', 'read_data "lib/Level.json"', 'gfx.get_image_size "lib/dot.PNG"',
  } do
    local game = t.game {
      ["main.lua"] = ('%s return machine "main" {}'):format(call),
      ["lib/tune.lua"] = "return 1",
      ["lib/level.json"] = "1",
      ["lib/dot.png"] = t.read("docs/images/game.png"),
    }
    local here = t.expect(game:run("--frames", 1), { status = 1 })
    t.expect(t.execute(stance_exe { "run", game.path, "--headless", "--frames", 1 }),
      { status = 1, stderr = here.stderr })
  end
end)

t.test("Windows stops a runaway loop", function()
  local game = t.game [[return machine "main" { execute = function() while true do end end }]]
  t.expect(t.execute(stance_exe { "run", game.path, "--headless", "--frames", 1 }),
    { status = 1, stderr = "main.lua:1: runaway loop" })
end)

---- In a window

local SQUARE = {
  ["conf.lua"] = [[return { title = "Square", width = 600, height = 400,
    input = { go = { "g" } } }]],
  ["main.lua"] = [[return machine "main" {
  on("input.go", function() print("went") end),
  state "red" { draw = function() gfx.clear(1, 0, 0) end, on("key.released", "blue") },
  state "blue" { draw = function() gfx.clear(0, 0, 1) end },
}]],
}

-- Wine keeps to the display on which it first looked, so each of these tests starts it afresh.
local function restart_wine()
  local function stop() t.execute { "sh", "-c", "wineserver -k; wineserver -w" } end
  stop()
  window.display()
  t.cleanup(stop)
end

local function start_in_wine(command)
  -- With no graphics card, Wine's Direct3D takes seconds over a picture.
  command.env = { SDL_VIDEODRIVER = "windows", SDL_RENDER_DRIVER = "software" }
  return window.start(command)
end

t.test("on Windows edits take, and rewind, the inspector and attach work", function()
  restart_wine()
  local game = t.game(SQUARE, "龍")
  local play = start_in_wine(stance_exe { "run", windows_path(game.path) })
  play:wait_for_pixel(300, 100, RED)
  game:edit("main.lua", "1, 0, 0", "0, 1, 0")
  play:wait_for_pixel(300, 100, GREEN)
  play:key("g")
  play:wait_for_pixel(300, 100, { 0, 0, 255 })
  t.contains(t.expect(t.execute(stance_exe { "attach", "--print" })).stdout, "blue")
  play:key_down("F7")
  play:wait_for_pixel(300, 100, GREEN)
  play:key_up("F7")
  play:key("F2")
  play:wait_until("the inspector", function()
    local shot = play:screenshot()
    local colour = shot:pixel(shot.width - 5, shot.height // 2)
    return colour[2] > 0 and colour[2] < 255
  end)
end)

t.test("a packed game opens its window on Linux and on Windows", function()
  restart_wine()
  local game = t.game(SQUARE)
  for system, start in pairs { linux = window.start, windows = start_in_wine } do
    local play = start(packed(game.path, system) {})
    play:wait_for_pixel(300, 100, RED)
    play:key("F2", "g")
    play:wait_for("went")
    play:wait_for_pixel(595, 200, { 0, 0, 255 }) -- where the inspector would be
    t.equal(play:title(), "Square")
    play:stop()
  end
end)

t.finish()
