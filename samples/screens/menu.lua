-- A menu, as part of a chart: each choice is a state, and the active one is the one selected.

local view = require "view"

---@class Choice
---@field name string Of its state.
---@field label string|fun(): string
---@field rule stance.Rule What confirming it does.

---@param choices Choice[]
---@return stance.Items
return function(choices)
  local items = {}
  for index, choice in ipairs(choices) do
    items[index] = state(choice.name) {
      draw = view.menu(choices, index),
      on("input.up", choices[(index - 2) % #choices + 1].name),
      on("input.down", choices[index % #choices + 1].name),
      on("input.confirm", choice.rule),
    }
  end
  return items
end
