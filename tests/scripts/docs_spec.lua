-- The manual is true: its examples run and print what it shows, it leaves no word out, and its
-- links lead somewhere. recipes_spec.lua and order_spec.lua check what two of its pages claim.
local t = require "tests.harness"
local manual = require "tests.harness.manual"
local system = require "tests.harness.system"

local pages = manual.pages()

---- Examples

-- These call a C game, and tests/package/embed_spec.lua plays them in it.
local NEEDS_C = { ["docs/embedding.md"] = true }

-- The pictures and sounds that an example names are taken from the game in scripts/.
local ASSETS = { png = "scripts/art/hero.png", wav = "scripts/sounds/jump.wav" }

local function game_at(page, block, main)
  local files = manual.files_at(page, block)
  files["main.lua"] = main or files["main.lua"] or 'return machine "main" {}'
  local game = t.game(files)
  for path, kind in block.text:gmatch('"([%w_/]+%.(%a+))"') do
    if ASSETS[kind] then game:write(path, t.read(ASSETS[kind])) end
  end
  return game
end

local function check_file(page, block)
  if block.file:find("_test%.lua$") then
    return t.expect(t.stance("test", game_at(page, block).path))
  end
  local machine, main = block.text:match('\nreturn machine "(.-)"'), nil
  if machine and machine ~= "main" and not NEEDS_C[page.path] then
    main = ('return machine "main" { enter = function() spawn(%q) end }'):format(machine)
  end
  t.expect(manual.play(game_at(page, block, main)), { stderr = "" })
end

for _, page in ipairs(pages) do
  for _, block in ipairs(page.blocks) do
    if block.file then
      t.test(("%s: %s loads and plays"):format(block.place, block.file), function()
        check_file(page, block)
      end)
    elseif block.language == "lua" then
      t.test(block.place .. ": the example compiles", function()
        local is_part_of_a_list = load("return {" .. block.text .. "}")
        if not is_part_of_a_list then assert(load(block.text, "=the example")) end
      end)
    elseif block.language == "output" then
      t.test(block.place .. ": the example prints what the page shows", function()
        local game = t.game(manual.files_at(page, block))
        t.expect(manual.play(game, block.keys), { stdout = t.lines(block.text), stderr = "" })
      end)
    end
  end
end

t.test("the README's orc carries on with its attack after a stun", function()
  local game = manual.game_of("README.md", "Stance")
  game:write("main.lua", [[
    return machine "main" {
      enter = function(self)
        world.hero = self
        local orc = spawn("orc")
        send(orc, "seen")
        send(orc, "stun", nil, 0.4)
      end,
      on("hit", function() print(now()) end),
    }
  ]])
  t.expect(manual.play(game), { stdout = { "0.3", "1.5", "1.7" } })
end)

t.test("pairs goes in the order that the page on determinism shows", function()
  local game = manual.game_of("docs/determinism.md", "`pairs` and `next` have a fixed order")
  local shown = t.matches(game:read("main.lua"), "print%(key%) %-%- ([^\n]+)")
  t.equal(table.concat(t.expect(manual.play(game)).lines, ", "), shown)
end)

---- Words

-- Where the words of each file of definitions are explained, if not in the reference.
local PAGE_OF = {
  audio = "docs/audio.md", conf = "docs/games.md", gfx = "docs/drawing.md",
  game = "docs/saves.md and docs/player.md", input = "docs/input.md", tests = "docs/testing.md",
}

local function words_of(definitions, with_fields)
  local text, words = t.read(definitions), {}
  for name in text:gmatch("\nfunction ([%w_.]+)") do words[#words + 1] = name end
  for name in text:gmatch("\n([%w_]+) = ") do words[#words + 1] = name end
  if with_fields then
    for name in text:gmatch("\n%-%-%-@field ([%w_]+)") do words[#words + 1] = name end
  end
  t.truthy(#words > 0, "any word in " .. definitions)
  return words
end

-- The words that none of the pieces of `code` holds.
local function missing(words, code)
  local absent = {}
  for _, word in ipairs(words) do
    if not code:find("%f[%w_]" .. word:gsub("%.", "%%.") .. "%f[^%w_]") then
      absent[#absent + 1] = word
    end
  end
  return absent
end

local function code_in(text)
  local spans = {}
  for span in text:gmatch("`(.-)`") do spans[#spans + 1] = span end
  return table.concat(spans, "\n")
end

for _, path in ipairs(t.lines(system.output("ls lua_bindings/definitions/*.lua"))) do
  local home = PAGE_OF[path:match("([%w_]+)%.lua$")] or "docs/reference.md"
  t.test(("%s has every word of %s"):format(home, path), function()
    local prose = home:gsub("%S+%.md", function(page) return manual.page(page).prose end)
    t.equal(missing(words_of(path, true), code_in(prose)), {})
  end)
end

t.test("the cheat sheet has every global of charts and callbacks", function()
  local sheet = manual.page("docs/cheat-sheet.md")
  local code = code_in(sheet.prose) .. "\n" .. sheet.blocks[1].text
  t.equal(missing(words_of("lua_bindings/definitions/charts.lua"), code), {})
  t.equal(missing(words_of("lua_bindings/definitions/verbs.lua"), code), {})
end)

---- Links

local function leads_somewhere(page, link)
  local file, anchor = link:match("^([^#]*)#?(.*)$")
  local path = file == "" and page.path or page.path:gsub("[^/]*$", "") .. file
  return t.exists(path) and (anchor == "" or manual.page(path).anchors[anchor])
end

t.test("every link and picture leads to a file, and to a heading if it names one", function()
  local broken, count = {}, 0
  for _, page in ipairs(pages) do
    for link in page.prose:gsub("`.-`", ""):gmatch("%]%((.-)%)") do
      count = count + 1
      if not link:find("^%a+://") and not leads_somewhere(page, link) then
        broken[#broken + 1] = page.path .. ": " .. link
      end
    end
  end
  t.truthy(count > 0, "any link")
  t.equal(broken, {})
end)

t.test("the README lists every page", function()
  local readme = t.read("README.md")
  for _, page in ipairs(pages) do
    if page.path ~= "README.md" then t.contains(readme, "](" .. page.path .. ") |", "the table") end
  end
end)

t.finish()
