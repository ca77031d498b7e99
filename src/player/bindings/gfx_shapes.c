/* The part of `gfx` that draws shapes. */
#include "bindings/media_calls.h"
#include "bindings_support.h"
#include "gfx/pen.h"

enum { FEW_POINTS = 64 };

static DrawMode check_mode(lua_State *lua) {
    static const char *const modes[] = {"fill", "line", NULL};
    return (DrawMode)call_choice(lua, 1, "mode", modes, -1);
}

static int rectangle(lua_State *lua) {
    DrawMode mode = check_mode(lua);
    Box box = call_box(lua, 2);
    double rx = call_optional(lua, 6, "rx", 0);
    canvas_rounded_rectangle(call_canvas(lua), mode, box,
                             (Point){rx, call_optional(lua, 7, "ry", rx)});
    return 0;
}

static int circle(lua_State *lua) {
    DrawMode mode = check_mode(lua);
    Point center = call_point(lua, 2);
    canvas_circle(call_canvas(lua), mode, center, call_number(lua, 4, "radius"));
    return 0;
}

static int ellipse(lua_State *lua) {
    DrawMode mode = check_mode(lua);
    Point center = call_point(lua, 2);
    double rx = call_number(lua, 4, "rx");
    canvas_ellipse(call_canvas(lua), mode, center, (Point){rx, call_number(lua, 5, "ry")});
    return 0;
}

static int arc(lua_State *lua) {
    static const char *const kinds[] = {"pie", "open", "closed", NULL};
    DrawMode mode = check_mode(lua);
    bool has_kind = lua_type(lua, 2) == LUA_TSTRING;
    ArcKind kind = has_kind ? (ArcKind)call_choice(lua, 2, "kind", kinds, -1) : ARC_PIE;
    int first = has_kind ? 3 : 2;
    Arc shape = {.center = call_point(lua, first)};
    shape.radii.x = shape.radii.y = call_number(lua, first + 2, "radius");
    shape.from = call_number(lua, first + 3, "from");
    shape.to = call_number(lua, first + 4, "to");
    canvas_arc(call_canvas(lua), mode, kind, shape);
    return 0;
}

/* ---- Lists of points ------------------------------------------------------------------------ */

typedef struct Points {
    Point *items;
    size_t count;
    Point few[FEW_POINTS]; /* avoids a Lua allocation in the common case */
} Points;

/* The coordinates are the arguments from `first` on, or a list there. */
static double check_coordinate(lua_State *lua, int first, int number) {
    bool listed = lua_istable(lua, first);
    if (listed) lua_rawgeti(lua, first, number);
    int index = listed ? lua_gettop(lua) : first + number - 1;
    if (lua_type(lua, index) != LUA_TNUMBER)
        call_refuse(lua, index, lua_pushfstring(lua, "coordinate %d", number), "a number");
    double coordinate = lua_tonumber(lua, index);
    if (listed) lua_pop(lua, 1);
    return coordinate;
}

static void check_points(lua_State *lua, int first, int fewest, Points *points) {
    if (lua_istable(lua, first)) stance_bindings_unwrap(lua, first);
    lua_Integer given =
        lua_istable(lua, first) ? (lua_Integer)lua_rawlen(lua, first) : lua_gettop(lua) - first + 1;
    if (given % 2 != 0 || given / 2 < fewest || given / 2 > MAX_POINTS)
        call_fail(lua, "wants an x and a y for each of %d to %d points, not %I value%s", fewest,
                  MAX_POINTS, given, given == 1 ? "" : "s");
    points->count = (size_t)given / 2;
    points->items = points->count <= FEW_POINTS
                        ? points->few
                        : lua_newuserdatauv(lua, points->count * sizeof(Point), 0);
    for (int i = 0; i < (int)points->count; i++) {
        points->items[i].x = check_coordinate(lua, first, 2 * i + 1);
        points->items[i].y = check_coordinate(lua, first, 2 * i + 2);
    }
}

static int polygon(lua_State *lua) {
    DrawMode mode = check_mode(lua);
    Points corners;
    check_points(lua, 2, 3, &corners);
    canvas_polygon(call_canvas(lua), mode, corners.items, corners.count);
    return 0;
}

static int line(lua_State *lua) {
    Points stops;
    check_points(lua, 1, 2, &stops);
    canvas_line(call_canvas(lua), stops.items, stops.count);
    return 0;
}

static int points(lua_State *lua) {
    Points dots;
    check_points(lua, 1, 0, &dots);
    for (size_t i = 0; i < dots.count; i++) canvas_point(call_canvas(lua), dots.items[i]);
    return 0;
}

const MediaFunction gfx_shape_functions[] = {
    {"rectangle", rectangle, ALLOWED_TO_PAINT}, {"circle", circle, ALLOWED_TO_PAINT},
    {"ellipse", ellipse, ALLOWED_TO_PAINT},     {"arc", arc, ALLOWED_TO_PAINT},
    {"polygon", polygon, ALLOWED_TO_PAINT},     {"line", line, ALLOWED_TO_PAINT},
    {"points", points, ALLOWED_TO_PAINT},       {0},
};
