-- Reads the manual's pages, and turns their examples into games. docs/architecture.md says how an
-- example is written.
local t = require "tests.harness"
local system = require "tests.harness.system"

local manual = {}

-- The id that a link gives a heading.
local function anchor_of(heading)
  return (heading:lower():gsub("%]%(.-%)", ""):gsub("[^%w%s_-]", ""):gsub("%s", "-"))
end

local function read_prose(page, line)
  local heading = line:match("^#+ (.+)")
  if heading then
    page.section = heading
    page.anchors[anchor_of(heading)] = true
  end
  page.keys = line:match("^<!%-%- keys: (.-) %-%->$") or line == "" and page.keys or nil
  page.prose[#page.prose + 1] = line
end

-- A page has `path`, `text`, `prose` (all but the blocks), `anchors` and `blocks`. A block has
-- `language`, `text`, `place`, `section`, `keys` and, if it is a file of a game, `file`.
function manual.page(path)
  local page = { path = path, text = t.read(path), prose = {}, anchors = {}, blocks = {} }
  local block, indent
  for number, line in ipairs(t.lines(page.text)) do
    if block and line:find("^%s*```$") then
      block.file = block.language == "lua" and block.text:match("^%-%- (%S+%.lua)\n") or nil
      page.blocks[#page.blocks + 1], block, page.keys = block, nil, nil
    elseif block then
      block.text = block.text .. line:sub(#indent + 1) .. "\n"
    elseif line:find("^%s*```") then
      block = { text = "", place = path .. ":" .. number, section = page.section, keys = page.keys }
      indent, block.language = line:match("^(%s*)```(%S*)")
    else
      read_prose(page, line)
    end
  end
  assert(not block, path .. " ends inside a block")
  page.prose = table.concat(page.prose, "\n")
  return page
end

function manual.pages()
  local pages = {}
  for i, path in ipairs(t.lines(system.output("ls README.md docs/*.md"))) do
    pages[i] = manual.page(path)
  end
  return pages
end

-- The files of the page's game as it stands at `block`: of each name the latest so far, else the
-- first to come.
function manual.files_at(page, block)
  local files, is_past = {}, false
  for _, other in ipairs(page.blocks) do
    if other.file and not (is_past and files[other.file]) then files[other.file] = other.text end
    is_past = is_past or other == block
  end
  return files
end

-- The game as it stands at the end of the section with that heading.
function manual.game_of(path, section)
  local page, last = manual.page(path), nil
  for _, block in ipairs(page.blocks) do
    if block.section == section then last = block end
  end
  return t.game(manual.files_at(page, assert(last, path .. " has no example under " .. section)))
end

-- Plays and then draws. In `keys`, "1 jump, 2 +duck, 3 -duck" taps, holds and lets go at those
-- seconds.
function manual.play(game, keys, seconds)
  local lines = {}
  for time, sign, name in (keys or ""):gmatch("([%d.]+) ([+-]?)([^,]+)") do
    if sign ~= "-" then lines[#lines + 1] = ("%s press %s\n"):format(time, name) end
    if sign ~= "+" then lines[#lines + 1] = ("%s release %s\n"):format(time, name) end
  end
  return game:run("--input", t.write(game.home .. "/keys", table.concat(lines)),
    "--frames", math.floor((seconds or 10) * 60 + 0.5), "--screenshot", "last.png")
end

return manual
