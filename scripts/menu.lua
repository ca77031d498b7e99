-- A menu is a piece of chart that any state can hold: one child state for each choice.

local screens = require "view.screens"

---A label, then the fields of the rule that choosing it follows.
---@class Choice
---@field [1] string
---@field guard? fun(): boolean While this is false, the choice is greyed out.
---@field action? fun()
---@field to? string
---@field pop? boolean

local function click() audio.play("sounds/select.wav") end

---@param choices Choice[]
---@return table states
return function(choices)
  local list = { listen({ "input.up", "input.down", "input.confirm" }, click) }
  for index, choice in ipairs(choices) do
    local above, below = choices[index - 1] or choices[#choices], choices[index + 1] or choices[1]
    list[#list + 1] = state(choice[1]) {
      draw = function(self) screens.menu(self, choices, choice) end,
      on("input.up", above[1]),
      on("input.down", below[1]),
      on("input.confirm", {
        guard = choice.guard, action = choice.action, to = choice.to, pop = choice.pop,
      }),
    }
  end
  return list
end
