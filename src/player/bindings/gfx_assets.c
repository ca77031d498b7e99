/* The part of `gfx` that needs files: text and images. */
#include <math.h>
#include <string.h>

#include "bindings/media_calls.h"
#include "gfx/pen.h"

enum { LONGEST_TEXT = 1000000 }; /* in bytes; laying it out cannot be interrupted */

static int fail_with_canvas(lua_State *lua) {
    return call_fail(lua, "%s", canvas_error(call_canvas(lua)));
}

/* Builds a transform with its origin `at`, from the arguments r, sx, sy, ox and oy at `first`. */
static ALWAYS_INLINE Transform check_placement(lua_State *lua, Point at, int first) {
    Transform placement = {{1, 0}, {0, 1}, at};
    if (direct_gettop(lua) < first) return placement;
    double angle = call_optional(lua, first, "r", 0);
    double sx = call_optional(lua, first + 1, "sx", 1);
    double sy = call_optional(lua, first + 2, "sy", sx);
    double ox = call_optional(lua, first + 3, "ox", 0);
    double oy = call_optional(lua, first + 4, "oy", 0);
    if (angle != 0) placement = transform_roughly_turned(angle, at);
    transform_scale(&placement, sx, sy);
    transform_translate(&placement, -ox, -oy);
    return placement;
}

static ALWAYS_INLINE Point check_place(lua_State *lua, int first) {
    double x = call_optional(lua, first, "x", 0);
    return (Point){x, call_optional(lua, first + 1, "y", 0)};
}

/* ---- Text ----------------------------------------------------------------------------------- */

static void check_face(lua_State *lua, int index, Font *font) {
    static const char *const typefaces[TYPEFACE_COUNT] = {"sans", "bold", "mono"};
    if (lua_type(lua, index) != LUA_TSTRING)
        call_refuse(lua, index, "font", "'sans', 'bold', 'mono' or the name of a file");
    const char *name = call_path(lua, index);
    for (int i = 0; i < TYPEFACE_COUNT; i++)
        if (strcmp(name, typefaces[i]) == 0) {
            font->face = NULL;
            font->typeface = (Typeface)i;
            return;
        }
    font->face = canvas_load_face(call_canvas(lua), name);
    if (!font->face) fail_with_canvas(lua);
}

static double check_size(lua_State *lua, int index) {
    double size = call_number(lua, index, "size");
    if (size < 0 || !isfinite(size)) call_refuse(lua, index, "size", "a finite number, 0 or more");
    return size;
}

static void require_font(lua_State *lua, Font font) {
    if (!canvas_face_of(call_canvas(lua), font)) fail_with_canvas(lua);
}

static Span check_text(lua_State *lua) {
    if (!lua_isstring(lua, 1)) call_refuse(lua, 1, "text", "a string or a number");
    size_t length = 0;
    const char *text = lua_tolstring(lua, 1, &length);
    if (length > LONGEST_TEXT) call_fail(lua, "text must be at most %d bytes long", LONGEST_TEXT);
    return (Span){text, text + length};
}

static int set_font(lua_State *lua) {
    Font font = call_canvas(lua)->pen.font;
    bool size_alone = lua_type(lua, 1) == LUA_TNUMBER && lua_gettop(lua) == 1;
    if (!size_alone) check_face(lua, 1, &font);
    font.size = check_size(lua, size_alone ? 1 : 2);
    call_canvas(lua)->pen.font = font;
    return 0;
}

static int print(lua_State *lua) {
    Span text = check_text(lua);
    Transform placement = check_placement(lua, check_place(lua, 2), 4);
    require_font(lua, call_canvas(lua)->pen.font);
    canvas_draw_text(call_canvas(lua), text, INFINITY, ALIGN_LEFT, &placement);
    return 0;
}

static int print_wrapped(lua_State *lua) {
    static const char *const alignments[] = {"left", "center", "right", NULL};
    Span text = check_text(lua);
    Point at = call_point(lua, 2);
    double width = call_number(lua, 4, "width");
    Align align = (Align)call_choice(lua, 5, "align", alignments, ALIGN_LEFT);
    Transform placement = check_placement(lua, at, 6);
    require_font(lua, call_canvas(lua)->pen.font);
    canvas_draw_text(call_canvas(lua), text, width, align, &placement);
    return 0;
}

static int get_text_size(lua_State *lua) {
    Span text = check_text(lua);
    double width = call_optional(lua, 2, "width", INFINITY);
    Font font = call_is_drawing(lua) ? call_canvas(lua)->pen.font : DEFAULT_FONT;
    if (!lua_isnoneornil(lua, 3)) check_face(lua, 3, &font);
    if (!lua_isnoneornil(lua, 4)) font.size = check_size(lua, 4);
    require_font(lua, font);
    Point size = canvas_measure_text(call_canvas(lua), font, text, width);
    lua_pushnumber(lua, size.x);
    lua_pushnumber(lua, size.y);
    return 2;
}

/* ---- Images --------------------------------------------------------------------------------- */

static ALWAYS_INLINE Image *check_image(lua_State *lua, Canvas *canvas) {
    size_t length = 0;
    const char *path = direct_string(lua, 1, &length);
    Image *image = path ? assets_get_recent(canvas->assets, &image_asset_kind, path, length) : NULL;
    if (image) return image;
    image = canvas_load_image(canvas, call_path(lua, 1));
    if (!image) fail_with_canvas(lua);
    return image;
}

static Box check_quad(lua_State *lua, int index) {
    static const char *const fields[] = {"x", "y", "width", "height"};
    static const char *const names[] = {"the quad's x", "the quad's y", "the quad's width",
                                        "the quad's height"};
    double parts[4];
    for (int i = direct_list_numbers(lua, index, parts, 4); i < 4; i++) {
        int type = lua_geti(lua, index, i + 1);
        if (type == LUA_TNIL) type = lua_getfield(lua, index, fields[i]);
        if (type != LUA_TNUMBER) call_refuse(lua, -1, names[i], "a number");
        parts[i] = lua_tonumber(lua, -1);
    }
    return (Box){parts[0], parts[1], parts[2], parts[3]};
}

static int draw(lua_State *lua) {
    int second = direct_type(lua, 2);
    bool has_quad = second == LUA_TTABLE;
    int first = has_quad ? 3 : 2;
    /* A nil here is more likely an out-of-range frame than a request to draw the whole sheet at x =
     * 0. */
    if (second == LUA_TNIL && !lua_isnoneornil(lua, 3))
        call_refuse(lua, 2, "what follows the path", "a quad or x");
    Transform placement = check_placement(lua, check_place(lua, first), first + 2);
    /* Read the quad before loading the image, since the quad's metamethods might evict the
     * image. */
    Box part = has_quad ? check_quad(lua, 2) : (Box){0};
    Canvas *canvas = call_canvas(lua);
    canvas_draw_image(canvas, check_image(lua, canvas), has_quad ? &part : NULL, &placement);
    return 0;
}

static int get_image_size(lua_State *lua) {
    const SDL_Surface *pixels = check_image(lua, call_canvas(lua))->texture.pixels;
    lua_pushinteger(lua, pixels->w);
    lua_pushinteger(lua, pixels->h);
    return 2;
}

const MediaFunction gfx_asset_functions[] = {
    {"set_font", set_font, ALLOWED_IN_DRAW},
    {"print", print, ALLOWED_TO_PAINT},
    {"printf", print_wrapped, ALLOWED_TO_PAINT},
    {"get_text_size", get_text_size, ALLOWED_ANYWHERE},
    {"draw", draw, ALLOWED_TO_PAINT},
    {"get_image_size", get_image_size, ALLOWED_ANYWHERE},
    {0},
};
