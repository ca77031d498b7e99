-- Fighter: two players at one keyboard. Its chart, in fighter.lua, teaches that
--   * movement and action are two regions, so a jump-attack needs no state of its own;
--   * a state with no rules ("shifting") takes no input, and another region can ask about it;
--   * a timing window is a short state: only an attack's last 0.1 s chains or cancels;
--   * keys pressed in one frame all count, and two together make a special move;
--   * data (weapons.lua) varies an attack, and each entity has its own timers.
-- One machine serves both players: `set_player` decides whose keys each fighter gets.

local view = require "view"

---@class Bout
---@field red Fighter
---@field blue Fighter

---@param self Bout
local function line_up(self)
  self.red = spawn("fighter", { side = "red", x = 380, facing = 1, weapon = "sword" })
  self.blue = spawn("fighter", { side = "blue", x = 580, facing = -1, weapon = "spear" })
  self.red.rival, self.blue.rival = self.blue, self.red
  set_player(self.red, 1)
  set_player(self.blue, 2)
end

return machine "main" {
  state "bout" {
    scene = true,
    enter = line_up,
    draw = view.arena,
    draw_after = view.scores,
    on("beaten", "bout"),
  },
}
