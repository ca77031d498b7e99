/* The part of `gfx` that sets how things are drawn, and where. */
#include "bindings/media_calls.h"
#include "game_conf.h"
#include "gfx/pen.h"
#include "stance_lua.h"

static Pen *pen_of(lua_State *lua) {
    return &call_canvas(lua)->pen;
}

static int push_point(lua_State *lua, Point point) {
    lua_pushnumber(lua, point.x);
    lua_pushnumber(lua, point.y);
    return 2;
}

/* ---- Colour --------------------------------------------------------------------------------- */

static float to_part(double number) {
    return (float)clamp_unit(number);
}

static ALWAYS_INLINE Color check_color(lua_State *lua) {
    enum { PARTS = 4, ALPHA = 3 };
    int first = 1;
    int type = direct_type(lua, 1);
    if (type == LUA_TTABLE) {
        lua_settop(lua, 2);
        first = 3;
        for (int i = 1; i <= PARTS; i++) lua_geti(lua, 1, i);
        if (!lua_isnil(lua, 2)) lua_copy(lua, 2, first + ALPHA);
    } else if (type != LUA_TNUMBER) {
        call_refuse(lua, 1, "the colour", "three numbers from 0 to 1, or a list of them");
    }
    Color color;
    color.r = to_part(call_number(lua, first, "red"));
    color.g = to_part(call_number(lua, first + 1, "green"));
    color.b = to_part(call_number(lua, first + 2, "blue"));
    color.a = to_part(call_optional(lua, first + ALPHA, "alpha", 1));
    return color;
}

static int clear(lua_State *lua) {
    canvas_clear(call_canvas(lua), lua_gettop(lua) ? check_color(lua) : (Color){0, 0, 0, 1});
    return 0;
}

static int set_color(lua_State *lua) {
    Color color = check_color(lua);
    pen_of(lua)->color = color;
    return 0;
}

static int get_color(lua_State *lua) {
    Color color = pen_of(lua)->color;
    push_point(lua, (Point){color.r, color.g});
    push_point(lua, (Point){color.b, color.a});
    return 4;
}

/* ---- Other settings ------------------------------------------------------------------------- */

static int set_line_width(lua_State *lua) {
    canvas_set_line_width(call_canvas(lua), call_number(lua, 1, "width"));
    return 0;
}

static int get_line_width(lua_State *lua) {
    lua_pushnumber(lua, pen_of(lua)->line_width);
    return 1;
}

static int set_point_size(lua_State *lua) {
    pen_of(lua)->point_size = call_number(lua, 1, "size");
    return 0;
}

static int set_blend_mode(lua_State *lua) {
    static const char *const modes[] = {"alpha", "add", "multiply", NULL};
    pen_of(lua)->blend = (Blend)call_choice(lua, 1, "mode", modes, -1);
    return 0;
}

static int set_filter(lua_State *lua) {
    static const char *const filters[] = {"linear", "nearest", NULL};
    pen_of(lua)->filter = (Filter)call_choice(lua, 1, "filter", filters, -1);
    return 0;
}

static int set_scissor(lua_State *lua) {
    bool lifting = lua_gettop(lua) == 0;
    Box box = lifting ? (Box){0} : call_box(lua, 1);
    if (box.width < 0 || box.height < 0) box = (Box){0};
    canvas_set_scissor(call_canvas(lua), lifting ? NULL : &box);
    return 0;
}

/* ---- The screen ----------------------------------------------------------------------------- */

static const stance_conf *conf_of(lua_State *lua) {
    return stance_host_conf(stance_lua_host(lua));
}

static Point screen_size(lua_State *lua) {
    return (Point){conf_of(lua)->width, conf_of(lua)->height};
}

static int get_width(lua_State *lua) {
    lua_pushinteger(lua, conf_of(lua)->width);
    return 1;
}

static int get_height(lua_State *lua) {
    lua_pushinteger(lua, conf_of(lua)->height);
    return 1;
}

static int get_dimensions(lua_State *lua) {
    get_width(lua);
    get_height(lua);
    return 2;
}

static int use_window(lua_State *lua) {
    Box window = canvas_use_window(call_canvas(lua), screen_size(lua));
    push_point(lua, (Point){window.x, window.y});
    push_point(lua, (Point){window.width, window.height});
    return 4;
}

/* ---- The transform -------------------------------------------------------------------------- */

static int push(lua_State *lua) {
    static const char *const choices[] = {"transform", "all", NULL};
    PushKind kind = (PushKind)call_choice(lua, 1, "what to keep", choices, PUSH_TRANSFORM);
    if (canvas_push_as(call_canvas(lua), kind)) return 0;
    return call_fail(lua, "too many pushes; is a gfx.pop missing?");
}

static int pop(lua_State *lua) {
    if (canvas_pop(call_canvas(lua))) return 0;
    return call_fail(lua, "this entity has no gfx.push to undo");
}

static int origin(lua_State *lua) {
    pen_of(lua)->transform = TRANSFORM_IDENTITY;
    return 0;
}

static int translate(lua_State *lua) {
    Point by = call_point(lua, 1);
    canvas_translate(call_canvas(lua), by.x, by.y);
    return 0;
}

static int rotate(lua_State *lua) {
    canvas_rotate(call_canvas(lua), call_number(lua, 1, "angle"));
    return 0;
}

static int scale(lua_State *lua) {
    double x = call_number(lua, 1, "sx");
    canvas_scale(call_canvas(lua), x, call_optional(lua, 2, "sy", x));
    return 0;
}

static int transform_point(lua_State *lua) {
    return push_point(lua, transform_apply(&pen_of(lua)->transform, call_point(lua, 1)));
}

static int inverse_transform_point(lua_State *lua) {
    return push_point(lua, transform_invert(&pen_of(lua)->transform, call_point(lua, 1)));
}

/* ---- Cameras -------------------------------------------------------------------------------- */

static Transform check_camera(lua_State *lua) {
    if (!lua_istable(lua, 1)) call_refuse(lua, 1, "camera", "a table such as { x = 0, y = 0 }");
    Camera camera;
    camera.target.x = call_field(lua, 1, "x", NULL);
    camera.target.y = call_field(lua, 1, "y", NULL);
    camera.zoom = call_field(lua, 1, "zoom", &(double){1});
    camera.rotation = call_field(lua, 1, "rotation", &(double){0});
    return transform_of_camera(camera, screen_size(lua));
}

static int use_camera(lua_State *lua) {
    Transform camera = check_camera(lua);
    pen_of(lua)->transform = transform_compose(&pen_of(lua)->transform, &camera);
    return 0;
}

static int screen_to_world(lua_State *lua) {
    Transform camera = check_camera(lua);
    return push_point(lua, transform_invert(&camera, call_point(lua, 2)));
}

static int world_to_screen(lua_State *lua) {
    Transform camera = check_camera(lua);
    return push_point(lua, transform_apply(&camera, call_point(lua, 2)));
}

const MediaFunction gfx_pen_functions[] = {
    {"clear", clear, ALLOWED_TO_PAINT},
    {"set_color", set_color, ALLOWED_IN_DRAW},
    {"get_color", get_color, ALLOWED_IN_DRAW},
    {"set_line_width", set_line_width, ALLOWED_IN_DRAW},
    {"get_line_width", get_line_width, ALLOWED_IN_DRAW},
    {"set_point_size", set_point_size, ALLOWED_IN_DRAW},
    {"set_blend_mode", set_blend_mode, ALLOWED_IN_DRAW},
    {"set_filter", set_filter, ALLOWED_IN_DRAW},
    {"set_scissor", set_scissor, ALLOWED_IN_DRAW},
    {"get_width", get_width, ALLOWED_ANYWHERE},
    {"get_height", get_height, ALLOWED_ANYWHERE},
    {"get_dimensions", get_dimensions, ALLOWED_ANYWHERE},
    {"use_window", use_window, ALLOWED_IN_DRAW},
    {"push", push, ALLOWED_IN_DRAW},
    {"pop", pop, ALLOWED_IN_DRAW},
    {"origin", origin, ALLOWED_IN_DRAW},
    {"translate", translate, ALLOWED_IN_DRAW},
    {"rotate", rotate, ALLOWED_IN_DRAW},
    {"scale", scale, ALLOWED_IN_DRAW},
    {"transform_point", transform_point, ALLOWED_IN_DRAW},
    {"inverse_transform_point", inverse_transform_point, ALLOWED_IN_DRAW},
    {"use_camera", use_camera, ALLOWED_IN_DRAW},
    {"screen_to_world", screen_to_world, ALLOWED_ANYWHERE},
    {"world_to_screen", world_to_screen, ALLOWED_ANYWHERE},
    {0},
};
