---@meta

---Drawing, in the game's logical space: `conf.lua`'s `width` by `height`, from the top left, at any
---window size. Call these in `draw` and `draw_after`; those marked "anywhere" work in any callback.
---Colours run from 0 to 1, and angles are radians, clockwise.
---
---Each frame starts black, with a white pen. What an entity sets (colour, font, transform) holds
---for the rest of its drawing and for all that its scenes own, and is then undone.
gfx = {}

---@alias gfx.Mode "fill"|"line"
---@alias gfx.Align "left"|"center"|"right"
---@alias gfx.Color number[] `{ r, g, b }` or `{ r, g, b, a }`, each from 0 to 1

---A part of an image, in its pixels: `{ x, y, width, height }`, as a list or by those names.
---@alias gfx.Quad number[]|{ x: number, y: number, width: number, height: number }

---A plain table, so it can live in `self` or `world`.
---@class gfx.Camera
---@field x number the point of the world that is at the centre of the screen
---@field y number
---@field zoom? number 2 shows things twice as large (default 1)
---@field rotation? number (default 0)

---Paints everything, within the scissor if there is one. The default is black.
---@param r? number
---@param g? number
---@param b? number
---@param a? number
---@overload fun(color: gfx.Color)
function gfx.clear(r, g, b, a) end

---Sets the colour of shapes and text, and the tint of images.
---@param r number
---@param g number
---@param b number
---@param a? number opacity (default 1)
---@overload fun(color: gfx.Color, a?: number)
function gfx.set_color(r, g, b, a) end

---@return number r, number g, number b, number a
function gfx.get_color() end

---Sets the width of lines and outlines (at first 1).
---@param width number
function gfx.set_line_width(width) end

---@return number width
function gfx.get_line_width() end

---Sets the size of `gfx.points` (at first 1).
---@param size number
function gfx.set_point_size(size) end

---Sets how what is drawn mixes with what is there.
---@param mode
---| "alpha" # covers it, by its opacity (the default)
---| "add" # brightens it, for light and fire
---| "multiply" # darkens it, for shadow
function gfx.set_blend_mode(mode) end

---Sets how images are scaled.
---@param filter
---| "linear" # smoothly (the default)
---| "nearest" # in sharp blocks, for pixel art
function gfx.set_filter(filter) end

---Draws only within this part of the screen, whatever the transform. With no arguments, lifts that.
---@param x number
---@param y number
---@param width number
---@param height number
---@overload fun()
function gfx.set_scissor(x, y, width, height) end

---Lets drawing reach the bars around the logical space, and returns the whole window as a rectangle
---of the screen, so `gfx.rectangle("fill", gfx.use_window())` covers it at any aspect ratio.
---@return number x, number y, number width, number height
function gfx.use_window() end

---@param mode gfx.Mode
---@param x number
---@param y number
---@param width number
---@param height number
---@param rx? number rounds the corners
---@param ry? number (default `rx`)
function gfx.rectangle(mode, x, y, width, height, rx, ry) end

---@param mode gfx.Mode
---@param x number its centre
---@param y number
---@param radius number
function gfx.circle(mode, x, y, radius) end

---@param mode gfx.Mode
---@param x number its centre
---@param y number
---@param rx number
---@param ry number
function gfx.ellipse(mode, x, y, rx, ry) end

---A slice of a circle. The angle 0 points right. An "open" arc is the curve alone, and a "closed"
---one joins its ends.
---@param mode gfx.Mode
---@param x number its centre
---@param y number
---@param radius number
---@param from number
---@param to number
---@overload fun(mode: gfx.Mode, kind: "pie"|"open"|"closed", x: number, y: number, radius: number, from: number, to: number)
function gfx.arc(mode, x, y, radius, from, to) end

---A shape with three corners or more. It may be concave.
---@param mode gfx.Mode
---@param ... number x1, y1, x2, y2, x3, y3, ...
---@overload fun(mode: gfx.Mode, points: number[])
function gfx.polygon(mode, ...) end

---A line through two points or more.
---@param ... number x1, y1, x2, y2, ...
---@overload fun(points: number[])
function gfx.line(...) end

---Small squares.
---@param ... number x1, y1, ...
---@overload fun(points: number[])
function gfx.points(...) end

---Sets the size of text (at first 16), and its font: a file in the game's folder, or "sans" (the
---default), "bold" or "mono".
---@param font "sans"|"bold"|"mono"|string
---@param size number
---@overload fun(size: number)
function gfx.set_font(font, size) end

---Writes text with its top left corner at `x`, `y`. "\n" starts a new line.
---@param text string|number
---@param x? number
---@param y? number
---@param r? number rotation
---@param sx? number scale
---@param sy? number (default `sx`)
---@param ox? number the point of the text that lies at `x`, `y`
---@param oy? number
function gfx.print(text, x, y, r, sx, sy, ox, oy) end

---Writes text wrapped and aligned in a column that starts at `x`.
---@param text string|number
---@param x number
---@param y number
---@param width number
---@param align? gfx.Align (default "left")
---@param r? number rotation
---@param sx? number scale
---@param sy? number (default `sx`)
---@param ox? number the point of the column that lies at `x`, `y`
---@param oy? number
function gfx.printf(text, x, y, width, align, r, sx, sy, ox, oy) end

---The size of text, wrapped at `width` if given. Anywhere: it measures with the current font in
---`draw`, and elsewhere with the default one, unless `font` and `size` say otherwise.
---@param text string|number
---@param width? number
---@param font? "sans"|"bold"|"mono"|string
---@param size? number
---@return number width, number height
function gfx.get_text_size(text, width, font, size) end

---Draws an image, named by its path in the game's folder, or with a quad a part of it.
---@param path string such as "art/hero.png"
---@param x? number
---@param y? number
---@param r? number rotation
---@param sx? number scale; -1 flips it
---@param sy? number (default `sx`)
---@param ox? number the point of the image that lies at `x`, `y`, and that it turns around
---@param oy? number
---@overload fun(path: string, quad: gfx.Quad, x?: number, y?: number, r?: number, sx?: number, sy?: number, ox?: number, oy?: number)
function gfx.draw(path, x, y, r, sx, sy, ox, oy) end

---An image's size in pixels. Anywhere.
---@param path string
---@return integer width, integer height
function gfx.get_image_size(path) end

---Keeps the transform until `gfx.pop`; with "all", also the colour, font, scissor and the rest.
---@param what? "transform"|"all"
function gfx.push(what) end

---Brings back what the last `gfx.push` kept.
function gfx.pop() end

---Resets the transform, to draw on the screen again.
function gfx.origin() end

---@param x number
---@param y number
function gfx.translate(x, y) end

---@param angle number
function gfx.rotate(angle) end

---@param sx number
---@param sy? number (default `sx`)
function gfx.scale(sx, sy) end

---Where on the screen the current transform puts a point.
---@param x number
---@param y number
---@return number x, number y
function gfx.transform_point(x, y) end

---The point that the current transform puts at this place on the screen.
---@param x number
---@param y number
---@return number x, number y
function gfx.inverse_transform_point(x, y) end

---Draws what follows as a camera sees it. Use it in a scene's `draw`, and `gfx.origin` in its
---`draw_after` for the interface.
---@param camera gfx.Camera
function gfx.use_camera(camera) end

---The point of the world that a camera shows at this place on the screen. Anywhere.
---@param camera gfx.Camera
---@param x number
---@param y number
---@return number x, number y
function gfx.screen_to_world(camera, x, y) end

---Where on the screen a camera shows this point of the world. Anywhere.
---@param camera gfx.Camera
---@param x number
---@param y number
---@return number x, number y
function gfx.world_to_screen(camera, x, y) end

---The width of the logical space, whatever the window's. Anywhere.
---@return integer
function gfx.get_width() end

---The height of the logical space, whatever the window's. Anywhere.
---@return integer
function gfx.get_height() end

---The size of the logical space, whatever the window's. Anywhere.
---@return integer width, integer height
function gfx.get_dimensions() end
