#include "ui/draw_list.h"

#include <math.h>

void draw_list_free(DrawList *list) {
    LIST_FREE(NULL, list->commands);
    LIST_FREE(NULL, list->hit_regions);
    stance_buffer_free(&list->texts);
}

void draw_list_begin(DrawList *list, Box area) {
    list->commands.count = list->hit_regions.count = list->texts.size = 0;
    list->clip = area;
}

Box draw_list_clip(DrawList *list, Box box) {
    Box outer = list->clip;
    list->clip = box_overlap(outer, box);
    return outer;
}

bool draw_list_shows(const DrawList *list, Box box) {
    Box shown = box_overlap(list->clip, box);
    return shown.width > 0 && shown.height > 0;
}

void draw_list_add(DrawList *list, stance_debug_shape shape) {
    DrawCommand command = {shape, shape.text ? pool_add(&list->texts, shape.text) : 0};
    command.shape.text = NULL;
    LIST_PUSH(list->commands, command);
}

void draw_list_append(DrawList *list, const DrawList *other) {
    for (size_t i = 0; i < other->commands.count; i++)
        draw_list_add(list, draw_list_shape(other, i));
}

stance_debug_shape draw_list_shape(const DrawList *list, size_t index) {
    const DrawCommand *command = &list->commands.items[index];
    stance_debug_shape shape = command->shape;
    if (shape.kind == STANCE_DEBUG_TEXT) shape.text = pool_text(&list->texts, command->text);
    return shape;
}

/* ---- Shapes --------------------------------------------------------------------------------- */

static stance_debug_box shape_box(Box box) {
    return (stance_debug_box){(float)box.x, (float)box.y, (float)box.width, (float)box.height};
}

static uint8_t channel_byte(float level) {
    return (uint8_t)(level * 255 + 0.5f);
}

stance_debug_shape draw_list_new_shape(const DrawList *list, stance_debug_shape_kind kind, Box box,
                                       Color color) {
    return (stance_debug_shape){.kind = kind,
                                .box = shape_box(box),
                                .clip = shape_box(list->clip),
                                .color = {channel_byte(color.r), channel_byte(color.g),
                                          channel_byte(color.b), channel_byte(color.a)}};
}

static void add_box(DrawList *list, stance_debug_shape_kind kind, Box box, double radius,
                    Color color) {
    stance_debug_shape shape = draw_list_new_shape(list, kind, box, color);
    shape.radius = (float)radius;
    if (color.a > 0) draw_list_add(list, shape);
}

void draw_list_box(DrawList *list, Box box, double radius, Color fill, Color edge) {
    if (!draw_list_shows(list, box)) return;
    add_box(list, STANCE_DEBUG_FILL, box, radius, fill);
    add_box(list, STANCE_DEBUG_OUTLINE, box, radius, edge);
}

static void add_points(DrawList *list, stance_debug_shape_kind kind, const Point *points,
                       size_t count, Color color) {
    stance_debug_shape shape = draw_list_new_shape(list, kind, (Box){0}, color);
    for (size_t i = 0; i < count; i++) {
        shape.points[i][0] = (float)points[i].x;
        shape.points[i][1] = (float)points[i].y;
    }
    draw_list_add(list, shape);
}

void draw_list_triangle(DrawList *list, Point a, Point b, Point c, Color color) {
    add_points(list, STANCE_DEBUG_TRIANGLE, (Point[]){a, b, c}, 3, color);
}

/* The head points along the unit vector `direction`. Returns the middle of its base. */
static Point add_arrowhead(DrawList *list, Point tip, Point direction, double length, Color color) {
    enum { HALF_BASE = 4 };
    Point base = {tip.x - direction.x * length, tip.y - direction.y * length};
    Point side = {-direction.y * HALF_BASE, direction.x * HALF_BASE};
    draw_list_triangle(list, tip, (Point){base.x + side.x, base.y + side.y},
                       (Point){base.x - side.x, base.y - side.y}, color);
    return base;
}

void draw_list_disclosure(DrawList *list, Box box, bool open, Color color) {
    Point direction = {!open, open};
    Point tip = {box.x + box.width / 2 + 3 * direction.x, box.y + box.height / 2 + 3 * direction.y};
    if (draw_list_shows(list, box)) add_arrowhead(list, tip, direction, 5, color);
}

void draw_list_arrow(DrawList *list, Arrow arrow, Color color) {
    Point *tip = &arrow.points[arrow.count - 1], before = tip[-1];
    double length = hypot(tip->x - before.x, tip->y - before.y);
    if (length < 1) return;
    Point direction = {(tip->x - before.x) / length, (tip->y - before.y) / length};
    *tip = add_arrowhead(list, *tip, direction, 6, color);
    for (size_t i = 0; i + 1 < arrow.count; i++)
        add_points(list, STANCE_DEBUG_LINE, &arrow.points[i], 2, color);
}

/* ---- Hit regions ---------------------------------------------------------------------------- */

bool draw_list_hit_region(DrawList *list, HitRegion hit) {
    if (!draw_list_shows(list, hit.box)) return false;
    hit.box = box_overlap(hit.box, list->clip);
    if (hit.text && !hit.size) hit.size = strlen(hit.text);
    StoredHitRegion stored = {hit, pool_add_bytes(&list->texts, hit.text, hit.size)};
    LIST_PUSH(list->hit_regions, stored);
    return box_holds(hit.box, list->pointer);
}

bool draw_list_find(const DrawList *list, Point point, int action, HitRegion *hit) {
    for (size_t i = list->hit_regions.count; i-- > 0;) {
        const StoredHitRegion *stored = &list->hit_regions.items[i];
        if (!box_holds(stored->hit.box, point) || (action && stored->hit.action != action))
            continue;
        *hit = stored->hit;
        hit->text = pool_text(&list->texts, stored->text);
        return true;
    }
    return false;
}
