-- The game's letters. Each is seven pixels tall, with two more rows for tails.

local Canvas = require "canvas"

local glyphs = { [" "] = Canvas.new(2, 0) }

local function letters(names, art)
  local pictures = { Canvas.parse(art) }
  assert(#pictures == utf8.len(names), "one picture for each of " .. names)
  for index, code in ipairs { utf8.codepoint(names, 1, -1) } do
    glyphs[utf8.char(code)] = pictures[index]
  end
end

letters("ABCDEFGHIJKLM", [[
  .www. wwww. .www. wwww. wwwww wwwww .www. w...w www ...w w...w w... w...w
  w...w w...w w...w w...w w.... w.... w...w w...w .w. ...w w..w. w... ww.ww
  w...w w...w w.... w...w w.... w.... w.... w...w .w. ...w w.w.. w... w.w.w
  wwwww wwww. w.... w...w wwww. wwww. w.www wwwww .w. ...w ww... w... w.w.w
  w...w w...w w.... w...w w.... w.... w...w w...w .w. ...w w.w.. w... w...w
  w...w w...w w...w w...w w.... w.... w...w w...w .w. w..w w..w. w... w...w
  w...w wwww. .www. wwww. wwwww w.... .www. w...w www .ww. w...w wwww w...w
]])

letters("NOPQRSTUVWXYZ", [[
  w...w .www. wwww. .www. wwww. .wwww wwwww w...w w...w w...w w...w w...w wwwww
  ww..w w...w w...w w...w w...w w.... ..w.. w...w w...w w...w w...w w...w ....w
  w.w.w w...w w...w w...w w...w w.... ..w.. w...w w...w w...w .w.w. .w.w. ...w.
  w..ww w...w wwww. w...w wwww. .www. ..w.. w...w w...w w.w.w ..w.. ..w.. ..w..
  w...w w...w w.... w.w.w w...w ....w ..w.. w...w .w.w. w.w.w .w.w. ..w.. .w...
  w...w w...w w.... w..w. w...w ....w ..w.. w...w .w.w. ww.ww w...w ..w.. w....
  w...w .www. w.... .ww.w w...w wwww. ..w.. .www. ..w.. w...w w...w ..w.. wwwww
]])

letters("abcdefghijklm", [[
  .... w... .... ...w .... ..ww .... w... w ..w w... w. .....
  .... w... .... ...w .... .w.. .... w... . ... w... w. .....
  .ww. www. .www .www .ww. wwww .www www. w ..w w..w w. wwww.
  ...w w..w w... w..w w..w .w.. w..w w..w w ..w w.w. w. w.w.w
  .www w..w w... w..w wwww .w.. w..w w..w w ..w ww.. w. w.w.w
  w..w w..w w... w..w w... .w.. w..w w..w w ..w w.w. w. w.w.w
  .www www. .www .www .www .w.. .www w..w w ..w w..w .w w.w.w
  .... .... .... .... .... .... ...w .... . ..w .... .. .....
  .... .... .... .... .... .... .ww. .... . ww. .... .. .....
]])

letters("nopqrstuvwxyz", [[
  .... .... .... .... .... .... .w. .... ..... ..... ..... .... ....
  .... .... .... .... .... .... .w. .... ..... ..... ..... .... ....
  www. .ww. www. .www w.ww .www www w..w w...w w...w w...w w..w wwww
  w..w w..w w..w w..w ww.. w... .w. w..w w...w w...w .w.w. w..w ...w
  w..w w..w w..w w..w w... .ww. .w. w..w .w.w. w.w.w ..w.. w..w .ww.
  w..w w..w w..w w..w w... ...w .w. w..w .w.w. w.w.w .w.w. w..w w...
  w..w .ww. www. .www w... www. ..w .www ..w.. .w.w. w...w .www wwww
  .... .... w... ...w .... .... ... .... ..... ..... ..... ...w ....
  .... .... w... ...w .... .... ... .... ..... ..... ..... .ww. ....
]])

letters("0123456789←→↑↓", [[
  .ww. ..w. .ww. www. w..w wwww .ww. wwww .ww. .ww. ....... ....... ..w.. ..w..
  w..w .ww. w..w ...w w..w w... w... ...w w..w w..w ..w.... ....w.. .www. ..w..
  w..w ..w. ...w ...w w..w www. w... ...w w..w w..w .ww.... ....ww. wwwww ..w..
  w..w ..w. ..w. .ww. wwww ...w www. ..w. .ww. .www wwwwwww wwwwwww ..w.. ..w..
  w..w ..w. .w.. ...w ...w ...w w..w ..w. w..w ...w .ww.... ....ww. ..w.. wwwww
  w..w ..w. w... ...w ...w ...w w..w .w.. w..w ...w ..w.... ....w.. ..w.. .www.
  .ww. .www wwww www. ...w www. .ww. .w.. .ww. .ww. ....... ....... ..w.. ..w..
]])

letters([=[.,:;!?'"()[]{}/\|-_`]=], [[
  . .. . .. w .ww. w w.w .w w. ww ww ..w w.. ..w w.. w ... .... w.
  . .. . .. w w..w w w.w w. .w w. .w .w. .w. ..w w.. w ... .... .w
  . .. w .w w ...w . ... w. .w w. .w .w. .w. .w. .w. w ... .... ..
  . .. . .. w ..w. . ... w. .w w. .w w.. ..w .w. .w. w www .... ..
  . .. . .. w .w.. . ... w. .w w. .w .w. .w. .w. .w. w ... .... ..
  . .. . .. . .... . ... w. .w w. .w .w. .w. w.. ..w w ... .... ..
  w .w w .w w .w.. . ... .w w. ww ww ..w w.. w.. ..w w ... .... ..
  . w. . w. . .... . ... .. .. .. .. ... ... ... ... . ... wwww ..
]])

letters("+=<>*#%&@$^~", [[
  ..... .... ... ... ..... ..... ww..w .ww.. .www. ..w.. .w. .....
  ..w.. .... ..w w.. w.w.w .w.w. ww..w w..w. w...w .wwww w.w .....
  ..w.. wwww .w. .w. .www. wwwww ...w. w.w.. w.www w.w.. ... .w...
  wwwww .... w.. ..w wwwww .w.w. ..w.. .w... w.w.w .www. ... w.w.w
  ..w.. wwww .w. .w. .www. wwwww .w... w.w.w w.ww. ..w.w ... ...w.
  ..w.. .... ..w w.. w.w.w .w.w. w..ww w..w. w.... wwww. ... .....
  ..... .... ... ... ..... ..... w..ww .ww.w .wwww ..w.. ... .....
]])

return glyphs
