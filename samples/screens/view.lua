-- How each screen looks. Nothing here changes the game.

local look = require "look"
local scores = require "scores"

local fill, text = look.fill, look.text

local view = {}

function view.space()
  gfx.clear(look.NIGHT)
  for i = 1, storage.hides_stars and 0 or 90 do
    local depth = 1 + i % 3
    fill(look.MIST, "circle", (i * i * 37 - now() * 9 * depth) % 960, i * 71 % 540, depth / 2)
  end
  fill(look.DUSK, "circle", 800, 560, 270)
  fill(look.faded(look.PLUM, 0.35), "circle", 830, 600, 270)
end

---@param self Screens
function view.states(self) look.states(self, 860, 16, { "menu", "options", "pause" }) end

function view.splash()
  local x, y, width, height = gfx.use_window()
  fill(look.PLUM, "rectangle", x, y, width, height)
  for ray = 1, 12 do
    local angle = ray * math.pi / 6 + elapsed() / 5
    fill(look.faded(look.PAPER, 0.07), "arc", 480, 230, width + height, angle, angle + 0.26)
  end
  local size = math.min(elapsed() * 2, 1)
  fill(look.NIGHT, "circle", 480, 230, 90 * size)
  fill(look.GOLD, "circle", 480, 230, 30 * size)
  fill(look.PAPER, "circle", 480 + 62 * math.cos(elapsed() * 4), 230 + 62 * math.sin(elapsed() * 4),
    9 * size)
  text(look.faded(look.PAPER, size), 38, "Made with Stance", 480, 344)
end

---@param title string
---@return fun()
function view.heading(title)
  return function() text(look.PAPER, 54, title, 480, 90) end
end

---@param choices Choice[]
---@param selected integer
---@return fun()
function view.menu(choices, selected)
  return function()
    for index, choice in ipairs(choices) do
      local label, y = choice.label, 150 + index * 58
      if type(label) == "function" then label = label() end
      fill(index == selected and look.GOLD or look.SLATE, "rectangle", 350, y, 260, 46, 23)
      text(index == selected and look.NIGHT or look.PAPER, 20, label, 480, y + 11)
    end
    look.keys("[↑ ↓] choose [Enter] confirm [Esc] back")
  end
end

function view.pause()
  fill(look.faded(look.NIGHT, 0.6), "rectangle", 0, 0, 960, 540)
  text(look.PAPER, 54, "Paused", 480, 90)
end

---@param self Screens
function view.score(self)
  text(look.PAPER, 28, tostring(self.score), 24, 14, "left")
  look.keys("[↑ ↓] steer [Esc] pause")
end

---@param self Screens
function view.name_entry(self)
  text(look.PAPER, 44, "A high score: " .. self.score, 480, 110)
  text(look.MIST, 18, "What is your name?", 480, 200)
  fill(look.SLATE, "rectangle", 310, 240, 340, 64, 12)
  text(look.GOLD, 32, self.name, 480, 253)
  if elapsed() % 1 < 0.6 then
    fill(look.PAPER, "rectangle", 484 + gfx.get_text_size(self.name) / 2, 254, 3, 36)
  end
  look.keys("[A … Z] type [Backspace] erase [Enter] keep it [Esc] skip")
end

function view.high_scores()
  text(look.PAPER, 54, "High scores", 480, 90)
  if #scores.list() == 0 then text(look.MIST, 20, "None yet", 480, 220) end
  for place, entry in ipairs(scores.list()) do
    local y, color = 140 + place * 52, place == 1 and look.GOLD or look.PAPER
    fill(look.SLATE, "rectangle", 290, y, 380, 44, 10)
    text(color, 20, place .. "   " .. entry.name, 308, y + 10, "left")
    text(color, 20, tostring(entry.score), 652, y + 10, "right")
  end
  look.keys("[Enter] back to the menu")
end

---@param self Ship
function view.ship(self)
  gfx.translate(self.x, self.y)
  fill(look.GOLD, "ellipse", -26, 0, 16 + 4 * math.sin(now() * 40), 5)
  fill(look.RED, "polygon", -26, -22, 6, 0, -26, 22, -16, 0)
  fill(look.PAPER, "ellipse", 4, 0, 26, 10)
  fill(look.BLUE, "ellipse", 12, -2, 8, 4)
end

---@param self Ship
function view.explosion(self)
  for spark = 1, 12 do
    local way = (90 + spark % 3 * 50) * elapsed()
    fill(spark % 2 == 0 and look.GOLD or look.RED, "circle", self.x + math.cos(spark) * way,
      self.y + math.sin(spark) * way, math.max(0, 14 - 17 * elapsed()))
  end
end

---@param self Rock
function view.rock(self)
  gfx.translate(self.x, self.y)
  gfx.rotate(self.radius + now())
  gfx.scale(self.radius / 10)
  fill(look.WOOD, "polygon", 10, 1, 7, 8, -1, 10, -8, 7, -10, -2, -5, -9, 5, -9)
  fill(look.faded(look.NIGHT, 0.25), "circle", 3, 3, 3)
  fill(look.faded(look.NIGHT, 0.25), "circle", -4, -3, 2)
end

return view
