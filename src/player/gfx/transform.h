/* Affine maps of the plane, and the camera that is one. Pure arithmetic. */
#ifndef STANCE_TRANSFORM_H
#define STANCE_TRANSFORM_H

#include "gfx/canvas.h"

#define FULL_TURN 6.283185307179586

/* Where the unit along x, the unit along y and the origin go. */
typedef struct Transform {
    Point x_axis, y_axis, origin;
} Transform;

#define TRANSFORM_IDENTITY ((Transform){{1, 0}, {0, 1}, {0, 0}})

/* Each acts on a point before all that the transform already does. */
void transform_translate(Transform *transform, double x, double y);
void transform_rotate(Transform *transform, double angle);
void transform_scale(Transform *transform, double x, double y);

/* `inner`, then `outer`. */
Transform transform_compose(const Transform *outer, const Transform *inner);

Point transform_apply(const Transform *transform, Point point);

/* Not finite if the transform flattens the plane. */
Point transform_invert(const Transform *transform, Point point);

/* The upright box around where a box goes. */
Box transform_bounds(const Transform *transform, Box box);

/* Whether boxes stay upright, though perhaps flipped. */
bool transform_is_upright(const Transform *transform);

/* How much longer the axis that grows most becomes. */
double transform_stretch(const Transform *transform);

typedef struct Camera {
    Point target;
    double zoom, rotation;
} Camera;

/* From the world to a screen of that size. */
Transform transform_of_camera(Camera camera, Point screen);

#endif
