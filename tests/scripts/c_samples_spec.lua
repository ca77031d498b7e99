-- The samples that are C games, without a display.
local t = require "tests.harness"
local Process = require "tests.harness.process"

local BUILD = os.getenv("STANCE_BUILD") or t.root .. "/build"
local DEFINITIONS = ".stance/definitions/c_game.lua"

t.test("the vault's scripts decide the fight", function()
  local scripts = t.copy_of("samples/embed/scripts")
  local function demo()
    local command = { BUILD .. "/vault", scripts.path, "--demo", 600 }
    return t.expect(t.execute(command), { stderr = "" }).stdout
  end
  t.matches(demo(), "enemy shots: [1-9]%d*, enemies down: [1-9]")
  scripts:edit("sentry.lua", "  fire()\n", "")
  t.contains(demo(), "enemy shots: 0, enemies down: 0")
end)

for _, sample in ipairs {
  { "samples/embed/scripts", "vault", "--demo", 1 },
  { "samples/fishing", "fishing" },
} do
  local folder, program = table.unpack(sample)
  t.test(folder .. " has the definitions that its game writes, and passes its tests", function()
    local scripts = t.copy_of(folder)
    scripts:remove(DEFINITIONS)
    local command = { BUILD .. "/" .. program, scripts.path, table.unpack(sample, 3) }
    command.env = { XDG_RUNTIME_DIR = t.folder() }
    t.expect(t.execute(command))
    t.equal(scripts:read(DEFINITIONS), t.read(folder .. "/" .. DEFINITIONS))
    t.matches(t.expect(t.stance("test", folder)).stdout, "[1-9]%d* passed, 0 failed")
  end)
end

t.test("the terminal game can be attached to, reloads, and lands a fish", function()
  local scripts, sockets = t.copy_of("samples/fishing"), t.folder()
  local keys, env = scripts.home .. "/keys", { XDG_RUNTIME_DIR = sockets }
  t.expect(t.execute { "sh", "-ec", 'chmod 700 "$0"; mkfifo "$1"', sockets, keys })
  local game = Process.start {
    "sh", "-c", 'exec "$0" "$1" <>"$2"', BUILD .. "/fishing", scripts.path, keys, env = env,
  }
  game:wait_for("Enter casts")
  t.expect(t.stance { "attach", "--print", env = env }, { stdout = { "angler#1 ready" } })

  scripts:edit("angler.lua", "1 + 3 * math.random()", "0.05")
  game:wait_for("reloaded angler.lua")
  scripts:edit("angler.lua", "after(0.8,", "after(60,")
  game:wait_for("reloaded angler.lua", 2)
  t.write(keys, "\n")
  game:wait_for("A bite!")
  t.write(keys, ("\n"):rep(7))
  game:wait_for("A fish of")
  t.write(keys, "q")
  local grams = t.matches(t.expect(game:wait()).stdout, "A fish of (%d+) g")
  t.contains(game:stdout(), ("You go home with %s g"):format(grams))
end)

t.test("the vault's glue is as long as its README says", function()
  local function count(command)
    return #t.execute({ "sh", "-c", command, cwd = "samples/embed" }).lines
  end
  local readme = t.read("samples/embed/README.md")
  local total = count(t.matches(readme, "```sh\n(grep %. brains%.c.-)```"))
  local first, second = t.matches(readme, "| (%d+) |\n| Saves and rewind.-| (%d+) |")
  t.equal(total, tonumber(first) + tonumber(second))
end)

t.finish()
