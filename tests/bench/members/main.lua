-- Each event reads or writes the game's struct so many times.
-- luacheck: globals body, read globals get_x set_x
return machine "main" {
  on("read a member", function(_, times)
    for _ = 1, times do local _ = body.x end
  end),
  on("call a getter", function(_, times)
    for _ = 1, times do local _ = get_x() end
  end),
  on("write a member", function(_, times)
    for i = 1, times do body.x = i end
  end),
  on("call a setter", function(_, times)
    for i = 1, times do set_x(i) end
  end),
}
