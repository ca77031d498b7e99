/* Layout by cutting strips off a box. */
#ifndef STANCE_BOXES_H
#define STANCE_BOXES_H

#include <stdbool.h>

#include "geometry.h"

/* Each cuts a strip off `box`, and returns it. */
Box cut_top(Box *box, double height);
Box cut_bottom(Box *box, double height);
Box cut_left(Box *box, double width);
Box cut_right(Box *box, double width);

Box box_inset(Box box, double x, double y);
Box box_overlap(Box a, Box b);
bool box_holds(Box box, Point point);

#endif
