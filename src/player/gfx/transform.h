/* 2D affine transforms, including the camera's. Pure arithmetic. */
#ifndef STANCE_TRANSFORM_H
#define STANCE_TRANSFORM_H

#include <limits.h>
#include <math.h>

#include "gfx/canvas.h"

#define FULL_TURN 6.283185307179586

/* The transformed x and y unit vectors, and the transformed origin. */
typedef struct Transform {
    Point x_axis, y_axis, origin;
} Transform;

#define TRANSFORM_IDENTITY ((Transform){{1, 0}, {0, 1}, {0, 0}})

/* The functions that every sprite needs are inline. */

/* Ignores the translation. */
static inline Point transform_vector(const Transform *transform, Point vector) {
    return (Point){transform->x_axis.x * vector.x + transform->y_axis.x * vector.y,
                   transform->x_axis.y * vector.x + transform->y_axis.y * vector.y};
}

static inline Point transform_apply(const Transform *transform, Point point) {
    Point moved = transform_vector(transform, point);
    return (Point){moved.x + transform->origin.x, moved.y + transform->origin.y};
}

/* `inner`, then `outer`. */
static inline Transform transform_compose(const Transform *outer, const Transform *inner) {
    return (Transform){transform_vector(outer, inner->x_axis),
                       transform_vector(outer, inner->y_axis),
                       transform_apply(outer, inner->origin)};
}

/* These three are applied to a point before the existing transform. */
static inline void transform_translate(Transform *transform, double x, double y) {
    transform->origin = transform_apply(transform, (Point){x, y});
}

static inline void transform_scale(Transform *transform, double x, double y) {
    transform->x_axis = (Point){transform->x_axis.x * x, transform->x_axis.y * x};
    transform->y_axis = (Point){transform->y_axis.x * y, transform->y_axis.y * y};
}

void transform_rotate(Transform *transform, double angle);

/* Turns by `angle`, and then puts the origin `at`. It has a float's precision, as the graphics card
 * does, which is much quicker; so it is not for a transform that scripts can read. */
static inline Transform transform_roughly_turned(double angle, Point at) {
    double turns = angle / FULL_TURN;
    float rest =
        (float)(fabs(turns) < INT_MAX ? angle - (int)turns * FULL_TURN : fmod(angle, FULL_TURN));
    double cosine = cosf(rest), sine = sinf(rest);
    return (Transform){{cosine, sine}, {-sine, cosine}, at};
}

/* The result is not finite if the transform is singular. */
Point transform_invert(const Transform *transform, Point point);

/* The axis-aligned bounds of the transformed box. */
Box transform_bounds(const Transform *transform, Box box);

/* Whether boxes stay upright, though perhaps flipped. */
bool transform_is_upright(const Transform *transform);

/* The larger of the two axes' scale factors. */
double transform_stretch(const Transform *transform);

typedef struct Camera {
    Point target;
    double zoom, rotation;
} Camera;

/* From the world to a screen of that size. */
Transform transform_of_camera(Camera camera, Point screen);

#endif
