-- A program built against the header of release 0.1.0 runs on today's shared library.
local t = require "tests.harness"
local support = require "tests.package.support"

local OLD_INCLUDE = t.root .. "/tests/fixtures/release_0.1.0"
local header = t.read(OLD_INCLUDE .. "/stance.h"):gsub("/%*.-%*/", "")

local function compile_and_run(source, include)
  local folder = t.folder()
  t.write(folder .. "/program.c", source)
  return support.shell('cc -I"$INCLUDE" program.c && ./a.out',
    { cwd = folder, env = { INCLUDE = include } }).lines
end

t.test("every member of its structs and enums is where it was", function()
  local lines = { "#include <stance.h>", "#include <stdio.h>", "int main(void) {" }
  local function show(expression)
    lines[#lines + 1] = ('printf("%%s %%ld\\n", "%s", (long)%s);'):format(expression, expression)
  end
  for body in header:gmatch("typedef enum [%w_]+ (%b{})") do
    for name in body:gmatch("STANCE_[%u_]+") do show(name) end
  end
  for type, body in header:gmatch("typedef struct ([%w_]+) (%b{})") do
    local members = body:sub(2, -2):gsub("%b{}", ""):gsub("%(%*([%w_]+)%)%b()", "%1")
    for name in members:gmatch("([%w_]+)[,;]") do
      show(("offsetof(%s, %s)"):format(type, name))
      show(("sizeof(((%s *)0)->%s)"):format(type, name))
    end
  end
  -- These are passed by value or in arrays, so they cannot even grow.
  for _, type in ipairs { "value", "field", "change" } do show("sizeof(stance_" .. type .. ")") end
  t.truthy(#lines > 200, "all the members")

  local source = table.concat(lines, "\n") .. "}"
  t.equal(compile_and_run(source, t.root .. "/src/include"), compile_and_run(source, OLD_INCLUDE))
end)

t.test("every function is still exported, with the same type", function()
  local prefix, env = support.install()
  local lines = { "#include <stance.h>", "#include <stance_lua.h>" }
  local names = {}
  local both = header .. t.read(OLD_INCLUDE .. "/stance_lua.h")
  for declaration in both:gmatch("\nSTANCE_API (.-;)") do
    lines[#lines + 1] = declaration
    names[#names + 1] = "(Function)" .. declaration:match("(stance_[%w_]+)%(")
  end
  t.truthy(#names > 50, "all the functions")
  t.write(prefix .. "/all.c", ("%s\ntypedef void (*Function)(void);\nFunction all[] = {%s};\n%s")
    :format(table.concat(lines, "\n"), table.concat(names, ","), "int main(void) {}"))
  support.shell("cc all.c $(pkg-config --cflags --libs stance) && ./a.out",
    { cwd = prefix, env = env })
end)

t.test("its smaller config is read no further than it goes", function()
  local prefix, env = support.install()
  local game = t.game 'return machine "main" { enter = function() print("hello") end }'
  t.write(game.home .. "/main.c", [[
#include <stance.h>
#include <stdio.h>

static void show(void *context, stance_level level, const char *text) { puts(text); }

int main(void) {
    struct { stance_config config; char after[64]; } padded = {STANCE_CONFIG_INIT};
    memset(padded.after, 0xff, sizeof padded.after);
    padded.config.log = show;
    stance_host *host = stance_create(&padded.config);
    const void *bytes;
    size_t size;
    return stance_load(host, "game") || !stance_spawn(host, "main", NULL, NULL, 0) ||
           stance_save(host, &bytes, &size) || stance_restore(host, bytes, size);
}
]])
  env.INCLUDE, env.LIB = OLD_INCLUDE, prefix .. "/lib"
  local line = 'cc -I"$INCLUDE" main.c -L"$LIB" -lstance && ./a.out'
  t.contains(support.shell(line, { cwd = game.home, env = env }).stdout, "hello\n")
end)

t.finish()
