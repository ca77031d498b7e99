-- Heroine: the three ways to keep a chart small. It teaches that
--   * a parent ("on_ground") holds the rules that its children share;
--   * a region ("equipment") runs beside another, so there is no "jumping_with_a_gun";
--   * a pushed state ("firing") pops back to whatever she was doing, exactly where it was;
--   * a state can own a number: the charge builds only while she ducks.
-- Her chart is in heroine.lua.

local view = require "view"

local function begin() world.heroine = spawn("heroine") end

return machine "main" {
  state "meadow" { scene = true, enter = begin, draw = view.meadow, draw_after = view.chart },
}
