-- Follows docs/tutorial.md in a real window. The edits are read from the page's own sentences.
local t = require "tests.harness"
local manual = require "tests.harness.manual"
local window = require "tests.harness.window"

local page = manual.page("docs/tutorial.md")

local function literal(text) return (text:gsub("%p", "%%%0")) end

local function edit_line(game, file, line, change)
  local pattern = "^(.*\n)( *" .. literal(line) .. "\n)(.*)$"
  local before, found, after = t.matches(game:read(file), pattern)
  game:write(file, before .. change(found) .. after)
end

local function follow(game, file, words, next_block)
  local old, new = words:match("^change `(.-)` to `(.-)`")
  if old then return game:edit(file, old, new) end
  local how, line = t.matches(words, "^(%a+) the line `(.-)`")
  edit_line(game, file, line, function(found)
    if how == "delete" then return "" end
    return how == "under" and found .. next_block() or next_block() .. found
  end)
end

-- Returns a function that makes the page's next so many edits, and one that tells if any is left.
local function editor(game)
  local prose, block = page.prose:gsub("%s+", " "), 0
  local edits = {}
  for file, from in prose:gmatch("[Ii]n `([%w_]+%.lua)`, ()") do
    edits[#edits + 1] = { file = file, words = prose:sub(from) }
  end
  local function next_block()
    repeat block = block + 1 until page.blocks[block].language == "lua"
    return page.blocks[block].text
  end
  return function(count)
    for _ = 1, count do
      local edit = table.remove(edits, 1)
      follow(game, edit.file, edit.words, next_block)
    end
  end, function() return #edits end
end

local function shown_under(heading)
  for _, block in ipairs(page.blocks) do
    if block.section == heading and block.language == "text" then return block.text end
  end
end

-- Prints each state that the hero is found in, after the one before.
local SPY = [[return machine "main" {
  execute = function(self)
    local now_in = states(entities("hero")[1])[1]
    if self.was_in and self.was_in ~= now_in then print(self.was_in .. " > " .. now_in) end
    self.was_in = now_in
  end,]]

t.test("the tutorial works from stance new to the last live edit", function()
  local game = t.game()
  t.expect(t.stance("new", game.path))
  game:edit("main.lua", 'return machine "main" {', SPY)
  local edit, edits_left = editor(game)
  local play = window.run(game)

  -- The player is stopped meanwhile, so that it takes the edits of one save together.
  local function save(count, report)
    local seen = #play:stderr()
    play:signal("STOP")
    edit(count)
    play:signal("CONT")
    play:wait_until(report, function() return play:stderr():find(report, seen + 1, true) end)
  end

  local function does(changes, action, ...)
    local seen = #play:stdout()
    action(...)
    play:wait_until(changes, function() return play:stdout():find(changes, seen + 1, true) end)
  end

  does("jumping > standing", play.key, play, "space")
  save(1, "reloaded")
  save(4, "reloaded")
  does("standing > dashing\ndashing > standing", play.key, play, "x")

  save(1, shown_under "4. Make a mistake")
  does("dashing > standing", play.key, play, "x")
  edit(1)
  does("jumping > standing", play.key, play, "space", "x")

  save(3, "reloaded")
  does("dashing > jumping\njumping > standing", play.key, play, "space", "x")

  edit(1)
  t.contains(t.expect(t.stance("test", game.path)).stdout, shown_under "6. Test it")

  save(1, "reloaded")
  does("> dashing", play.key, play, "space", "x")
  does("dashing > jumping\njumping > standing", save, 1, "reloaded")

  t.equal(edits_left(), 0, "edits that the test did not make")
  t.expect(t.stance("check", game.path), { stderr = "" })
end)

t.finish()
