-- Every colour of the game, by the letter that stands for it in the pixel art. A dot is clear.
-- A capital is the shade of its small letter.

return {
  k = 0x1d162b, -- ink
  w = 0xfff6e5, -- white
  s = 0xffd1a8, S = 0xdf9877, -- skin
  l = 0xfff0a0, -- light
  y = 0xffc94d, Y = 0xd98c32, -- gold
  o = 0xff8a3c, -- flame
  r = 0xf04a4f, R = 0xa82a4c, -- red
  b = 0x4f9be8, B = 0x3560b5, -- blue
  c = 0x9df5ec, C = 0x3fc5d0, -- crystal
  n = 0xa5683f, N = 0x6b3f35, -- wood and leather
  m = 0xc9d2e3, M = 0x8a8fb0, -- metal
  t = 0x6b6588, T = 0x474063, -- stone
  f = 0xb4d95a, -- sunlit green
  g = 0x74b548, G = 0x44803f, -- green
  e = 0x2f6650, E = 0x224a48, -- deep leaves
  u = 0x7a4e48, -- pebbles
  d = 0x57363f, D = 0x3f2838, -- earth
}
