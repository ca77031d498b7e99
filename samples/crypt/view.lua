-- The drawing. A room and its cast are in pixels of the art, and all else in those of the screen.

local animation = require "animation"
local level = require "level"
local look = require "look"

local ZOOM, TOP = 3, 26 -- the room lies below a bar of this height
local TILES, COLUMNS = "art/tiles.png", 5
local FLOOR, TORCH, RELIC, FLAME, ICE, HEART = 0, 7, 10, 11, 12, 13
local FEET = 32 -- down from the top of a frame
local WHITE, CHILLED, HOLLOW = { 1, 1, 1 }, { 0.6, 0.85, 1 }, { 0.25, 0.3, 0.45 }

local view = {}

---@param share? number How much of its width to draw.
local function draw_tile(id, x, y, scale, share)
  local size = level.TILE
  local quad = { id % COLUMNS * size, id // COLUMNS * size, size * (share or 1), size }
  gfx.draw(TILES, quad, x, y, 0, scale)
end

local function glow(color, x, y, radius)
  gfx.set_blend_mode("add")
  for ring = 1, 4 do look.fill(look.faded(color, 0.035), "circle", x, y, radius * ring / 4) end
  gfx.set_blend_mode("alpha")
end

---Calls `draw(x, y)` on the screen, at the place of a point of the room.
local function on_screen(x, y, draw)
  x, y = gfx.transform_point(x, y)
  gfx.push("all")
  gfx.origin()
  draw(x // 1, y // 1)
  gfx.pop()
end

---- The room

local function each_tile(visit)
  local room = level.room()
  for y = room.y, room.y + room.height - 1, level.TILE do
    for x = room.x, room.x + room.width - 1, level.TILE do visit(x, y, level.tile_at(x, y)) end
  end
end

function view.room()
  gfx.clear(look.NIGHT)
  gfx.set_filter("nearest")
  gfx.translate(0, TOP)
  gfx.scale(ZOOM)
  gfx.translate(-level.room().x, -level.room().y)
  each_tile(function(x, y, id, class)
    if id >= 0 then draw_tile(class == "gate" and world.is_gate_open and FLOOR or id, x, y) end
  end)
  each_tile(function(x, y, id, class)
    if id == TORCH then glow(look.GOLD, x + 8, y + 8, 30 + 2 * math.sin(9 * now() + x)) end
    if class == "gate" and world.is_gate_open then glow(look.PAPER, x + 16, y + 8, 36) end
  end)
end

---- The cast

local function draw_bar(self, y, color, share)
  look.fill(look.NIGHT, "rectangle", self.x - 9, y - 0.5, 18, 2.5)
  look.fill(color, "rectangle", self.x - 8.5, y, 17 * math.max(0, math.min(share, 1)), 1.5)
end

local function draw_stacks(self)
  gfx.set_color(WHITE)
  for i = 1, self.stacks.burn do
    draw_tile(FLAME, self.x - 18 + 5 * i, self.y - 26 + 1.5 * math.sin(12 * now() + 2 * i))
  end
  for i = 1, self.stacks.slow do draw_tile(ICE, self.x - 18 + 5 * i, self.y - 11) end
end

---@param self Actor
function view.actor(self)
  local quad = animation.frame(self).frame
  look.fill(look.faded(look.NIGHT, 0.5), "ellipse", self.x, self.y - 1, 7, 2.5)
  if has_tag(self, "attacker") then
    gfx.set_color(has_tag(self, "armoured") and look.GOLD or look.RED)
    gfx.set_line_width(0.7)
    gfx.ellipse("line", self.x, self.y - 1, 9, 3.5)
  end
  gfx.set_color(self.stacks.slow > 0 and CHILLED or WHITE)
  gfx.draw("art/" .. self.kind .. ".png", { quad.x, quad.y, quad.w, quad.h }, self.x, self.y, 0,
    self.facing, 1, quad.w / 2, FEET)
  draw_stacks(self)
  if has_tag(self, "enemy") and self.wounds > 0 then
    draw_bar(self, self.y - 24, look.RED, 1 - self.wounds / self.health)
  end
  if world.shows_states then
    on_screen(self.x, self.y + 3, function(x, y) look.states(self, x, y) end)
  end
end

---A `draw` for a state that lasts this long.
---@type fun(seconds: number): fun(self: Actor)
function view.progress(seconds)
  return function(self) draw_bar(self, self.y - 28, look.GREEN, elapsed() / seconds) end
end

---@param self Hero
function view.invitation(self)
  on_screen(self.x + 16, self.y - 11, function(x, y)
    look.text(look.MIST, 14, ("Player %d: move to join"):format(self.player), x, y, "left")
  end)
end

---@type fun(self: Actor, radius: number)
function view.warning(self, radius)
  look.fill(look.faded(look.RED, 0.18 + 0.06 * math.sin(30 * now())), "circle", self.x, self.y,
    radius)
end

---@param t number From 0 to 1.
function view.shockwave(self, t)
  gfx.set_color(look.GOLD, 1 - t)
  gfx.set_line_width(4)
  gfx.circle("line", self.x, self.y, self.radius * (0.6 + 0.4 * t))
end

function view.arrow(self)
  local x, y, dx, dy = self.x, self.y - 7, math.cos(self.heading), math.sin(self.heading)
  look.stroke(look.PAPER, 1, x - 8 * dx, y - 8 * dy, x, y)
  look.fill(look.BLUE, "circle", x, y, 1.6)
end

function view.relic(self)
  glow(look.GOLD, self.x, self.y - 8, 26)
  gfx.set_color(WHITE)
  draw_tile(RELIC, self.x - 8, self.y - 17 + 1.5 * math.sin(3 * now()))
end

---- The screen

local function draw_hearts(hero)
  local left = hero.health - hero.wounds
  for i = 1, math.ceil(math.max(hero.health, left)) do
    local x = hero.player == 1 and 26 * i - 20 or 948 - 26 * i
    gfx.set_color(HOLLOW)
    draw_tile(HEART, x, -3, 2)
    gfx.set_color(WHITE)
    if left > i - 1 then draw_tile(HEART, x, -3, 2, math.min(0.25 + 0.75 * (left - i + 1), 1)) end
  end
end

function view.hud()
  gfx.origin()
  look.fill(look.NIGHT, "rectangle", 0, 0, 960, TOP)
  look.text(look.PAPER, 16, level.room().name, 480, 3)
  for _, hero in ipairs(entities("hero")) do draw_hearts(hero) end
  look.keys("[W A S D] Ember [F] attack [G] roll        [← ↑ ↓ →] Frost [K] attack [L] roll        "
    .. "[Tab] states [Esc] pause")
end

---@type fun(line: table, speech: Speech)
function view.speech(line, speech)
  gfx.origin()
  look.fill(look.MIST, "rectangle", 118, 328, 724, 164, 10)
  look.fill(look.NIGHT, "rectangle", 120, 330, 720, 160, 8)
  local letters = math.floor(utf8.len(line.text) * speech.shown)
  gfx.set_font("sans", 19)
  gfx.set_color(look.PAPER)
  gfx.printf(line.text:sub(1, utf8.offset(line.text, letters + 1) - 1), 144, 346, 672)
  if speech.shown < 1 then return end
  look.text(look.MIST, 13, "Attack to go on", 824, 464, "right")
  for i, choice in ipairs(line.choices or {}) do
    local color = i == speech.choice and look.GOLD or look.MIST
    if i == speech.choice then look.text(color, 17, "›", 152, 380 + 24 * i) end
    look.text(color, 17, choice.text, 168, 380 + 24 * i, "left")
  end
end

---@type fun(title: string, hint: string): fun()
function view.banner(title, hint)
  return function()
    gfx.origin()
    look.fill(look.faded(look.NIGHT, 0.75), "rectangle", 0, 0, 960, 540)
    look.text(look.GOLD, 44, title, 480, 210)
    look.text(look.PAPER, 18, hint, 480, 280)
  end
end

return view
