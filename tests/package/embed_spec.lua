-- The C samples and the programs of the manual, built outside the tree as a user would.
local t = require "tests.harness"
local manual = require "tests.harness.manual"
local support = require "tests.package.support"

local function assert_plays(vault, program, env)
  local command = { program, "scripts", "--demo", 600, "demo.bmp", cwd = vault.path, env = env }
  t.matches(t.expect(t.execute(command), { stderr = "" }).stdout, "enemy shots: [1-9]")
  t.equal(vault:read("demo.bmp"):sub(1, 2), "BM")
end

t.test("the vault builds with pkg-config", function()
  local _, env = support.install()
  local vault = t.copy_of("samples/embed")
  support.shell("make CFLAGS='-Wall -Wpedantic -Werror'", { cwd = vault.path, env = env })
  assert_plays(vault, "./vault", env)
end)

t.test("the vault builds with CMake, on the shared library and on the static one", function()
  local env = support.fresh { CMAKE_PREFIX_PATH = (support.install()) }
  local vault = t.copy_of("samples/embed")
  local build = "cmake -B out && cmake --build out && readelf -d out/vault"
  t.contains(support.shell(build, { cwd = vault.path, env = env }).stdout, "libstance.so")
  assert_plays(vault, "out/vault", env)

  vault:edit("CMakeLists.txt", "stance::debug stance::stance", "stance::static_debug")
  t.lacks(support.shell(build, { cwd = vault.path, env = env }).stdout, "libstance.so")
  assert_plays(vault, "out/vault", env)
end)

t.test("the terminal game builds with add_subdirectory, and needs neither SDL nor Lua", function()
  local out, scripts = t.folder(), t.copy_of("samples/fishing")
  local build = 'cmake -S samples/fishing -B "$OUT" && cmake --build "$OUT" -j2'
  support.shell(build, { env = support.fresh { OUT = out, CFLAGS = "-Wall -Wextra -Werror" } })
  local needed = support.shell("readelf -d " .. t.quote(out .. "/fishing")).stdout
  t.lacks(needed, "SDL")
  t.lacks(needed, "liblua")
  local play = { out .. "/fishing", scripts.path, stdin = "\n\n", env = { XDG_RUNTIME_DIR = out } }
  t.contains(t.expect(t.execute(play)).stdout, "Too soon.")
end)

-- A C block that starts with a file's name is a program, and the next text block is its output. It
-- runs beside a folder `game` that holds the page's Lua blocks.
for _, path in ipairs { "docs/embedding.md", "docs/integration.md" } do
  local page = manual.page(path)
  for i, block in ipairs(page.blocks) do
    local name = block.language == "c" and block.text:match("^/%* (%S+%.c) %*/")
    if name then
      t.test(("%s: %s prints what the page says"):format(block.place, name), function()
        local _, env = support.install()
        local game, output = t.game(manual.files_at(page, block)), page.blocks[i + 1]
        t.equal(output.language, "text", "the block after it")
        t.write(game.home .. "/" .. name, block.text)
        support.shell(("cc -std=c99 -Wall -Wextra -Wpedantic -Werror -pthread %s %s"):format(
          name, "$(pkg-config --cflags --libs stance)"), { cwd = game.home, env = env })
        local result = t.execute { "./a.out", cwd = game.home, env = env }
        t.expect(result, { stdout = output.text, stderr = "" })
      end)
    end
  end
end

t.finish()
