/* The plain values that drawing is described in. */
#ifndef STANCE_GEOMETRY_H
#define STANCE_GEOMETRY_H

typedef struct Color {
    float r, g, b, a; /* 0 to 1 */
} Color;

typedef struct Point {
    double x, y;
} Point;

typedef struct Box {
    double x, y, width, height;
} Box;

#endif
