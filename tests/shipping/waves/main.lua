-- A game that goes another way as soon as one number differs in its last bit.

local unary = { "sin", "cos", "tan", "atan", "exp", "sqrt", "sinh", "cosh", "tanh" }

local function mix(self, number)
  self.sum = (self.sum * 31 + string.unpack("<i8", string.pack("<d", number))) % 1000000007
end

local function stir(self)
  for _ = 1, 20 do
    local x = math.random() * 20 + input.axis("left", "right") + 1.5
    for _, name in ipairs(unary) do
      if math[name] then mix(self, math[name](x)) end -- Lua may be built without the last three
    end
    for _, base in ipairs { 2, 10, 3 } do mix(self, math.log(x, base)) end
    for _, number in ipairs {
      math.sin(x * 1e9), math.log(x), math.asin(1 / (x + 1)), math.acos(1 / (x + 1)),
      math.atan(x, 7), x ^ 1.7, x % 0.37, tonumber(("%.14g"):format(x)),
    } do mix(self, number) end
  end
  self.height = math.sin(self.sum)
end

local function is_high(self) return self.height > 0 end
local function is_low(self) return self.height < 0 end
local function report(self) print(self.sum, ("%.17g %a"):format(self.height, self.height)) end

local function print_oddities()
  print(0 / 0 .. "", ("%5.1f %g %e"):format(-(0 / 0), 1 / 0, 1e100), 2 ^ 53, 0x1.8p-3, 1e15, -0.0)
  print(math.maxinteger, ("%q %.0f %5s"):format(0.1, 2.5, "é"), math.random(1 << 40))
end

return machine "main" {
  data = { sum = 0, height = 0 },
  enter = print_oddities,
  execute = stir,
  state "trough" { when(is_high, "crest") },
  state "crest" { enter = report, when(is_low, "trough") },
}
