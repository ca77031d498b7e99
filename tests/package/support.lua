-- What the packaging specs share: make, an installed copy, and a reader of symbols.
local t = require "tests.harness"

local support = {}

support.build = os.getenv("STANCE_BUILD") or t.root .. "/build"
support.version = t.read("src/include/stance.h"):match('#define STANCE_VERSION "(.-)"')

-- Runs a shell line that must succeed. `options` may have `cwd` and `env`.
function support.shell(line, options)
  local cwd, env = options and options.cwd, options and options.env
  return t.expect(t.execute { "sh", "-ec", line, cwd = cwd, env = env, seconds = 500 })
end

-- Runs the project's make, with the settings of the make that runs the tests.
function support.make(...) return t.expect(t.execute { "make", "-s", seconds = 500, ... }) end

-- An environment in which make has heard none of those settings.
function support.fresh(env)
  for name in ("MAKEFLAGS MFLAGS MAKELEVEL BUILD SANITIZE WERROR"):gmatch("%S+") do
    env[name] = env[name] or false
  end
  return env
end

-- Installs to a new prefix. Returns that, and an environment in which programs find it.
function support.install()
  local prefix = t.folder() .. "/prefix"
  support.make("install", "PREFIX=" .. prefix)
  return prefix, support.fresh {
    PKG_CONFIG_PATH = prefix .. "/lib/pkgconfig",
    LD_LIBRARY_PATH = prefix .. "/lib",
  }
end

function support.files_under(folder)
  return support.shell("find . ! -type d | cut -c 3- | LC_ALL=C sort", { cwd = folder }).lines
end

-- A list of { object, name }, from nm with these flags.
function support.symbols(flags, file)
  local symbols = {}
  for _, line in ipairs(support.shell(("nm -A -P %s %s"):format(flags, t.quote(file))).lines) do
    local place, name = line:match("^(.*): ([^ @]+)")
    symbols[#symbols + 1] = { object = place:match("%[(.*)%]$") or place, name = name }
  end
  t.truthy(#symbols > 0, "any symbol in " .. file)
  return symbols
end

return support
