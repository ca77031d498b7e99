-- A conversation from data/dialogue.json. Push it with a line's name as the payload. A line has
-- `text`, then a `next` line or `choices` or neither, and may name an `event` to raise.

local lines = read_data("data/dialogue.json")
local view = require "view"

local LETTERS_A_SECOND = 50

---@class Speech
---@field name string The line's.
---@field shown number How much of its text is typed, from 0 to 1.
---@field choice integer

local function line_of(self) return lines[self.speech.name] or { text = "" } end
local function choices_of(self) return line_of(self).choices or {} end
local function typing_time(self) return #line_of(self).text / LETTERS_A_SECOND end
local function type_out(self, t) self.speech.shown = t end
local function show_all(self) self.speech.shown = 1 end
local function draw(self) view.speech(line_of(self), self.speech) end

local function begin(self, name)
  assert(lines[name], ("data/dialogue.json has no line '%s'"):format(name))
  self.speech = { name = name, shown = 0, choice = 1 }
  if lines[name].event then raise(lines[name].event) end
  audio.play("sounds/select.wav")
end

local function next_name(self)
  return (choices_of(self)[self.speech.choice] or line_of(self)).next
end

local function go_on(self) begin(self, next_name(self)) end

local function move_choice(step)
  return function(self)
    self.speech.choice = (self.speech.choice + step - 1) % math.max(#choices_of(self), 1) + 1
  end
end

return state "talking" {
  overlay = true,
  enter = begin,
  draw = draw,

  state "typing" {
    sequence { during(typing_time, type_out) },
    exit = show_all,
    done("answering"),
    on("input.attack", "answering"),
  },
  state "answering" {
    on("input.up", move_choice(-1)),
    on("input.down", move_choice(1)),
    on("input.attack", { guard = next_name, action = go_on, to = "typing" }),
    on("input.attack", { pop = true }),
  },
}
