-- samples/embed and docs/embedding.md, built outside the tree against an installed copy.
local t = require "tests.harness"
local support = require "tests.package.support"

local function demo(vault, program, env)
  local command = { program, "scripts", "--demo", 600, "demo.bmp", cwd = vault.path, env = env }
  local result = t.expect(t.execute(command), { stderr = "" })
  t.equal(vault:read("demo.bmp"):sub(1, 2), "BM")
  local shots, down = t.matches(result.stdout, "enemy shots: (%d+), enemies down: (%d+)")
  return tonumber(shots), tonumber(down)
end

t.test("the sample builds with pkg-config, and its scripts decide the fight", function()
  local _, env = support.install()
  local vault = t.copy_of("samples/embed")
  support.shell("make CFLAGS='-Wall -Wextra -Wpedantic -Werror'", { cwd = vault.path, env = env })
  local shots, down = demo(vault, "./vault", env)
  t.truthy(shots > 0, "a script called the game's fire")
  t.truthy(down > 0, "hits took a script to its final state")

  vault:edit("scripts/sentry.lua", "fire()", "")
  t.equal({ demo(vault, "./vault", env) }, { 0, 0 }, "shots and losses with the guns unloaded")
end)

t.test("the sample builds with CMake", function()
  local env = support.fresh { CMAKE_PREFIX_PATH = (support.install()) }
  local vault = t.copy_of("samples/embed")
  support.shell("cmake -B out && cmake --build out", { cwd = vault.path, env = env })
  t.truthy(demo(vault, "out/vault", env) > 0, "a script called the game's fire")
end)

-- Each C block is a program, and the next text block is its output. It runs beside a folder `game`
-- that holds the Lua blocks before it.
local scripts, program, count = {}, nil, 0
local guide = t.read("docs/embedding.md")
for language, text in guide:gmatch("\n```(%a+)\n(.-\n)```") do
  if language == "lua" then
    scripts[assert(text:match("^%-%- (%S+%.lua)\n"), "a Lua block has no name")] = text
  elseif language == "c" then
    program = text
  elseif language == "text" then
    local name = assert(program:match("^/%* (%S+%.c) %*/"), "a C block has no name")
    count = count + 1
    t.test("the guide's " .. name .. " prints what the guide says", function()
      local _, env = support.install()
      local game = t.game(scripts)
      t.write(game.home .. "/" .. name, program)
      support.shell(("cc -std=c99 -Wall -Wextra -Wpedantic -Werror -pthread %s %s"):format(
        name, "$(pkg-config --cflags --libs stance)"), { cwd = game.home, env = env })
      t.expect(t.execute { "./a.out", cwd = game.home, env = env }, { stdout = text, stderr = "" })
    end)
  end
end

t.test("every program in the guide is followed by its output", function()
  t.truthy(count > 0, "any program")
  t.equal(count, select(2, guide:gsub("\n```c\n", "")))
end)

t.finish()
