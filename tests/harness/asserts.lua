-- Assertions. Each takes what was found first, and last an optional name for it.
local asserts = {}

local function show(value)
  if type(value) == "string" then
    if value:find("\n.") then return (("\n" .. value):gsub("\n$", ""):gsub("\n", "\n  | ")) end
    return (("%q"):format(value):gsub("\\\n", "\\n"))
  end
  if type(value) ~= "table" then return tostring(value) end
  local items, fields = {}, {}
  for i, item in ipairs(value) do items[i] = show(item) end
  for key, item in pairs(value) do
    if not items[key] then fields[#fields + 1] = tostring(key) .. " = " .. show(item) end
  end
  table.sort(fields)
  return "{ " .. table.concat(table.move(fields, 1, #fields, #items + 1, items), ", ") .. " }"
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not same(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

local function check(holds, what, wanted, found)
  if holds then return end
  error(("%sexpected %s\nfound %s"):format(what and what .. ": " or "", wanted, show(found)), 0)
end

function asserts.truthy(value, what) check(value, what, "a true value", value) end

-- Tables are compared by content.
function asserts.equal(found, wanted, what)
  if not same(found, wanted) then check(false, what, show(wanted), found) end
end

-- Numbers, or lists of them such as colours.
function asserts.near(found, wanted, tolerance, what)
  local a = type(found) == "table" and found or { found }
  local b = type(wanted) == "table" and wanted or { wanted }
  for i = 1, #b do
    local close = type(a[i]) == "number" and math.abs(a[i] - b[i]) <= tolerance
    check(close, what, ("%s, within %s"):format(show(wanted), tolerance), found)
  end
end

function asserts.contains(text, part, what)
  check(text:find(part, 1, true), what, "to find " .. show(part), text)
end

function asserts.lacks(text, part, what)
  check(not text:find(part, 1, true), what, "not to find " .. show(part), text)
end

-- Returns the captures of the Lua pattern.
function asserts.matches(text, pattern, what)
  check(text:find(pattern), what, "a match for " .. show(pattern), text)
  return text:match(pattern)
end

local function check_result(result, wanted)
  asserts.equal(result.status, wanted.status or 0, "status")
  if type(wanted.stdout) == "table" then
    for i = 1, math.max(#result.lines, #wanted.stdout) do
      asserts.equal(result.lines[i], wanted.stdout[i], "line " .. i .. " of stdout")
    end
  elseif wanted.stdout then
    asserts.equal(result.stdout, wanted.stdout, "stdout")
  end
  if wanted.stderr == "" then asserts.equal(result.stderr, "", "stderr") end
  for _, part in ipairs(type(wanted.stderr) == "table" and wanted.stderr or { wanted.stderr }) do
    asserts.contains(result.stderr, part, "stderr")
  end
end

-- Checks a command's result, and returns it. `wanted` may have:
--   status   0 unless given
--   stdout   all of it, as text or as a list of lines
--   stderr   text that it must hold, or a list of such; "" means that it must be empty
function asserts.expect(result, wanted)
  for key in pairs(wanted or {}) do
    assert(key == "status" or key == "stdout" or key == "stderr", "expect has no field " .. key)
  end
  local ok, why = pcall(check_result, result, wanted or {})
  if ok then return result end
  error(("%s\ncommand: %s\nstdout: %s\nstderr: %s"):format(
    why, result.command, show(result.stdout), show(result.stderr)), 0)
end

return asserts
