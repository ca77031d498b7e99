#include "ui/boxes.h"

#include <math.h>

Box cut_top(Box *box, double height) {
    Box strip = {box->x, box->y, box->width, fmin(height, box->height)};
    box->y += strip.height;
    box->height -= strip.height;
    return strip;
}

Box cut_bottom(Box *box, double height) {
    height = fmin(height, box->height);
    box->height -= height;
    return (Box){box->x, box->y + box->height, box->width, height};
}

Box cut_left(Box *box, double width) {
    Box strip = {box->x, box->y, fmin(width, box->width), box->height};
    box->x += strip.width;
    box->width -= strip.width;
    return strip;
}

Box cut_right(Box *box, double width) {
    width = fmin(width, box->width);
    box->width -= width;
    return (Box){box->x + box->width, box->y, width, box->height};
}

Box box_inset(Box box, double x, double y) {
    return (Box){box.x + x, box.y + y, fmax(0, box.width - 2 * x), fmax(0, box.height - 2 * y)};
}

bool box_holds(Box box, Point point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

Box box_overlap(Box a, Box b) {
    double x = fmax(a.x, b.x), y = fmax(a.y, b.y);
    return (Box){x, y, fmax(0, fmin(a.x + a.width, b.x + b.width) - x),
                 fmax(0, fmin(a.y + a.height, b.y + b.height) - y)};
}
