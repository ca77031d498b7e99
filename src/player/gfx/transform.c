#include "gfx/transform.h"

#include <math.h>

void transform_rotate(Transform *transform, double angle) {
    double cosine = cos(angle), sine = sin(angle);
    Transform rotation = {{cosine, sine}, {-sine, cosine}, {0, 0}};
    *transform = transform_compose(transform, &rotation);
}

Point transform_invert(const Transform *transform, Point point) {
    Point across = transform->x_axis;
    Point down = transform->y_axis;
    double area = across.x * down.y - across.y * down.x;
    if (area == 0) return (Point){NAN, NAN};
    double x = point.x - transform->origin.x;
    double y = point.y - transform->origin.y;
    return (Point){(x * down.y - y * down.x) / area, (y * across.x - x * across.y) / area};
}

Box transform_bounds(const Transform *transform, Box box) {
    Point corner = transform_apply(transform, (Point){box.x, box.y});
    Point across = transform_vector(transform, (Point){box.width, 0});
    Point down = transform_vector(transform, (Point){0, box.height});
    return (Box){corner.x + fmin(across.x, 0) + fmin(down.x, 0),
                 corner.y + fmin(across.y, 0) + fmin(down.y, 0), fabs(across.x) + fabs(down.x),
                 fabs(across.y) + fabs(down.y)};
}

bool transform_is_upright(const Transform *transform) {
    return transform->x_axis.y == 0 && transform->y_axis.x == 0;
}

double transform_stretch(const Transform *transform) {
    return fmax(hypot(transform->x_axis.x, transform->x_axis.y),
                hypot(transform->y_axis.x, transform->y_axis.y));
}

Transform transform_of_camera(Camera camera, Point screen) {
    Transform transform = TRANSFORM_IDENTITY;
    transform_translate(&transform, screen.x / 2, screen.y / 2);
    transform_scale(&transform, camera.zoom, camera.zoom);
    transform_rotate(&transform, -camera.rotation);
    transform_translate(&transform, -camera.target.x, -camera.target.y);
    return transform;
}
