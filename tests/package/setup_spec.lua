-- Which targets install packages. Each test has a PATH of its own, on which the package managers
-- and sudo only record how they were called.
local t = require "tests.harness"
local support = require "tests.package.support"

local TOOLS = "sh make cat grep sort paste sed awk find od uname env mkdir cmp getconf lua5.4"

-- A machine with `managers`, on which the user is `uid` and pkg-config knows nothing of `absent`.
local function machine(managers, uid, absent)
  local home = t.folder()
  local log = t.write(home .. "/log", "")
  local real = support.shell("command -v pkg-config").lines[1]
  local programs = {
    id = "echo " .. uid,
    cc = ('PATH=%s exec cc "$@"'):format(t.quote(os.getenv("PATH"))),
    ["pkg-config"] = ('case "$*" in *%s*) exit 1 ;; esac; exec %s "$@"'):format(absent, real),
  }
  for name in t.read("mk/packages.sh"):gmatch("\ntest +program:(%S+)") do programs[name] = "" end
  for _, name in ipairs(managers) do programs[name] = ('echo %s "$*" >>%s'):format(name, log) end
  for name, body in pairs(programs) do t.write(home .. "/bin/" .. name, "#!/bin/sh\n" .. body) end
  support.shell('chmod +x *; for tool in $TOOLS; do ln -s "$(command -v $tool)" .; done',
    { cwd = home .. "/bin", env = { TOOLS = TOOLS } })

  return function(...)
    local env = support.fresh { PATH = home .. "/bin", BUILD = home .. "/build", CC = "cc" }
    return t.execute { env = env, ... }, t.read(log)
  end, home
end

t.test("on Debian, make run and make test name what is missing and install just that", function()
  for target, case in pairs {
    run = { "SDL2_ttf", "libsdl2-ttf-dev" },
    test = { "cmocka", "libcmocka-dev" },
  } do
    local run = machine({ "apt-get" }, 0, case[1])
    local result, calls = run("make", target, "MAKE=false")
    t.contains(result.stdout, "Installing missing packages: " .. case[2] .. "\n")
    t.contains(calls, "--no-install-recommends " .. case[2] .. "\n")
  end
end)

t.test("a user who is not root installs through sudo", function()
  local run = machine({ "apt-get", "sudo" }, 1000, "cmocka")
  local result, calls = run("mk/packages.sh", "install", "test")
  t.expect(result)
  t.matches(calls, "\nsudo .*apt%-get install .* libcmocka%-dev\n$")
end)

t.test("nothing is installed when nothing is missing", function()
  local result, calls = machine({ "apt-get" }, 0, "nothing")("mk/packages.sh", "install", "player")
  t.expect(result, { stdout = "", stderr = "" })
  t.equal(calls, "")
end)

t.test("another system is told the command to run", function()
  local result, calls = machine({ "dnf" }, 0, "SDL2_mixer")("make", "run")
  t.expect(result, { status = 2, stderr = "sudo dnf install SDL2_mixer-devel\n" })
  t.equal(calls, "")
end)

t.test("a plain build says what is missing, and installs nothing", function()
  local run, home = machine({ "apt-get" }, 0, "SDL2_image")
  local result, calls = run("make", home .. "/build/stance")
  t.expect(result, { status = 2, stderr = "sudo apt-get install libsdl2-image-dev" })
  t.equal(calls, "")
end)

t.test("tests are run from a folder with a space and a quote in its path", function()
  local root = t.folder() .. "/Ada's games"
  t.write(root .. "/tests/scripts/paths_spec.lua", [[
    local build = io.popen("pwd -P"):read() .. "/build"
    assert(os.getenv("STANCE_BUILD") == build and os.getenv("STANCE") == build .. "/stance")
    print("1 passed, 0 failed")
  ]])
  t.expect(t.execute { "cp", "-R", "Makefile", "mk", "src", root })
  local run = "make --old-file=all tests/scripts/paths_spec.lua.run"
  t.contains(support.shell(run, { cwd = root, env = support.fresh {} }).stdout, "1 passed")
end)

t.test("make help lists every target that the manual does", function()
  local help = t.expect(t.execute { "make", "help" }).stdout
  local count = 0
  for target in t.read("docs/building.md"):gmatch("\n| `make ([%w-]+)`") do
    t.contains(help, "  " .. target .. " ")
    count = count + 1
  end
  t.truthy(count > 10)
end)

t.finish()
