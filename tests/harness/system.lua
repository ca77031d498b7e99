-- Files and the shell, for the harness.
local system = {}

function system.quote(word) return "'" .. tostring(word):gsub("'", [['\'']]) .. "'" end

function system.sleep(seconds) os.execute("sleep " .. seconds) end

-- What a shell line prints, without the last newline.
function system.output(line)
  local pipe <close> = assert(io.popen(line))
  return (pipe:read("a"):gsub("\n$", ""))
end

function system.exists(path)
  local file <close> = io.open(path)
  return file ~= nil
end

function system.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

-- Makes the folders on the way, and returns `path`.
function system.write(path, text)
  local folder = path:match("^(.+)/")
  if folder and not system.exists(folder) then os.execute("mkdir -p " .. system.quote(folder)) end
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
  return path
end

function system.lines(text)
  local lines = {}
  if text ~= "" and text:sub(-1) ~= "\n" then text = text .. "\n" end
  for line in text:gmatch("(.-)\n") do lines[#lines + 1] = line end
  return lines
end

-- The command replaces the shell that runs this line, and so keeps its process id.
function system.command_line(command, env)
  local parts = { command.cwd and "cd " .. system.quote(command.cwd) or nil }
  for name, value in pairs(env) do
    parts[#parts + 1] = value and ("export %s=%s"):format(name, system.quote(value))
      or "unset " .. name
  end
  local words = {}
  for i, word in ipairs(command) do words[i] = system.quote(word) end
  parts[#parts + 1] = "exec " .. table.concat(words, " ")
  return table.concat(parts, " && ")
end

-- The result of a command that wrote `out` and `err` in the folder `files`. A sanitizer's report
-- fails the test, whatever the test expects.
function system.result(command, status, files)
  local stdout, stderr = system.read(files .. "/out"), system.read(files .. "/err")
  if stderr:find("SUMMARY: %a+Sanitizer") or stderr:find("%.[ch]:%d+:%d+: runtime error") then
    error(table.concat(command, " ") .. "\n" .. stderr, 0)
  end
  return {
    command = table.concat(command, " "),
    status = status,
    stdout = stdout,
    stderr = stderr,
    lines = system.lines(stdout),
  }
end

return system
