-- `stance test` makes up `body` and `land` from what main.c declares.

test("a strike in time hooks the fish, which runs off with the line", function()
  local angler = spawn("angler")
  tap("pull")
  while not is_in(angler, "bite") do advance(0.1) end
  tap("pull")
  advance(1)
  expect(angler, "reeling")
  assert(body(angler).line > 14)
end)
