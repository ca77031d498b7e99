#include "remote/protocol.h"

#include <math.h>

#include "utf8.h"

/* Lengths are sent in sixteenths of a unit. */
enum { SUBUNITS = 16, HEAD_SIZE = 4, LARGEST_FONT = 64 };

size_t message_begin(Buffer *out, MessageKind kind) {
    buffer_add_fixed(out, 0, HEAD_SIZE);
    size_t start = out->size;
    write_uint(out, kind);
    return start;
}

void message_end(Buffer *out, size_t start) {
    require_memory(!out->no_memory);
    size_t size = out->size - start;
    for (size_t i = 0; i < HEAD_SIZE; i++)
        out->bytes[start - HEAD_SIZE + i] = (char)(size >> 8 * i & 0xff);
}

static void write_string(Buffer *out, const char *text) {
    stance_write_text(out, text, strlen(text));
}

void message_write_text(Buffer *out, MessageKind kind, const char *text) {
    size_t start = message_begin(out, kind);
    write_string(out, text);
    message_end(out, start);
}

void message_write_hello(Buffer *out) {
    size_t start = message_begin(out, MESSAGE_HELLO);
    write_string(out, PROTOCOL_GREETING);
    write_uint(out, PROTOCOL_VERSION);
    message_end(out, start);
}

void message_write_empty(Buffer *out, MessageKind kind) {
    message_end(out, message_begin(out, kind));
}

void message_write_open(Buffer *out, TextMeasure measure) {
    enum { SIZE = 16 };
    size_t start = message_begin(out, MESSAGE_OPEN);
    for (int font = 0; font < FONT_COUNT; font++) {
        for (uint32_t code = 0; code < MEASURED_CHARACTERS; code++) {
            char text[MAX_UTF8_SIZE + 1] = {0};
            stance_utf8_encode(code, text);
            double width = measure.width(measure.context, (stance_debug_font)font, SIZE, text);
            write_uint(out, (uint64_t)fmax(0, fmin(UINT16_MAX, ceil(width / SIZE * UNITS_PER_EM))));
        }
    }
    message_end(out, start);
}

void message_write_resize(Buffer *out, int width, int height) {
    size_t start = message_begin(out, MESSAGE_RESIZE);
    write_int(out, width);
    write_int(out, height);
    message_end(out, start);
}

void message_write_mouse(Buffer *out, int x, int y, bool down) {
    size_t start = message_begin(out, MESSAGE_MOUSE);
    write_int(out, x);
    write_int(out, y);
    write_uint(out, down);
    message_end(out, start);
}

void message_write_wheel(Buffer *out, double notches) {
    size_t start = message_begin(out, MESSAGE_WHEEL);
    write_int(out, llround(notches * 100));
    message_end(out, start);
}

void message_write_key(Buffer *out, stance_debug_key key, bool shift, bool repeat) {
    size_t start = message_begin(out, MESSAGE_KEY);
    write_uint(out, key);
    write_uint(out, shift);
    write_uint(out, repeat);
    message_end(out, start);
}

void message_read_text(Reader *message, Buffer *text) {
    size_t size = 0;
    const char *bytes = stance_read_text(message, &size);
    text->size = 0;
    if (!message->fault) buffer_add(text, bytes, size);
}

/* ---- Pictures ------------------------------------------------------------------------------- */

void picture_free(Picture *picture) {
    draw_list_free(&picture->shapes);
    stance_buffer_free(&picture->error);
}

static void write_length(Buffer *out, float length) {
    write_int(out, llround(fmax(-MAX_COORDINATE, fmin(MAX_COORDINATE, length)) * SUBUNITS));
}

static float read_length(Reader *message) {
    int64_t length = read_int(message), most = (int64_t)MAX_COORDINATE * SUBUNITS;
    return reader_check(message, length >= -most && length <= most, "a length is out of range")
               ? (float)length / SUBUNITS
               : 0;
}

static void write_box(Buffer *out, stance_debug_box box) {
    write_length(out, box.x);
    write_length(out, box.y);
    write_length(out, box.width);
    write_length(out, box.height);
}

static stance_debug_box read_box(Reader *message) {
    stance_debug_box box;
    box.x = read_length(message);
    box.y = read_length(message);
    box.width = read_length(message);
    box.height = read_length(message);
    return box;
}

static bool has_points(const stance_debug_shape *shape) {
    return shape->kind == STANCE_DEBUG_TRIANGLE || shape->kind == STANCE_DEBUG_LINE;
}

static void write_shape(Buffer *out, const stance_debug_shape *shape) {
    write_uint(out, shape->kind);
    write_box(out, shape->clip);
    stance_write_bytes(out, shape->color, sizeof shape->color);
    if (has_points(shape)) {
        for (size_t i = 0; i < 6; i++) write_length(out, shape->points[i / 2][i % 2]);
        return;
    }
    write_box(out, shape->box);
    if (shape->kind == STANCE_DEBUG_TEXT) {
        write_uint(out, shape->font);
        write_uint(out, (uint64_t)shape->font_size);
        write_string(out, shape->text);
    } else {
        write_length(out, shape->radius);
    }
}

static stance_debug_shape read_shape(Reader *message, Buffer *text) {
    stance_debug_shape shape = {
        .kind = (stance_debug_shape_kind)read_up_to(message, STANCE_DEBUG_LINE, "no such shape")};
    shape.clip = read_box(message);
    for (size_t i = 0; i < sizeof shape.color; i++)
        shape.color[i] = (uint8_t)stance_read_fixed(message, 1);
    if (has_points(&shape)) {
        for (size_t i = 0; i < 6; i++) shape.points[i / 2][i % 2] = read_length(message);
        return shape;
    }
    shape.box = read_box(message);
    if (shape.kind == STANCE_DEBUG_TEXT) {
        shape.font = (stance_debug_font)read_up_to(message, FONT_COUNT - 1, "no such font");
        shape.font_size = (float)read_up_to(message, LARGEST_FONT, "a font is too large");
        message_read_text(message, text);
        shape.text = buffer_text(text);
    } else {
        shape.radius = read_length(message);
    }
    return shape;
}

void picture_write(Buffer *out, const DrawList *shapes, const char *error) {
    size_t start = message_begin(out, MESSAGE_PICTURE);
    write_string(out, error);
    for (size_t i = 0; i < shapes->commands.count; i++) {
        stance_debug_shape shape = draw_list_shape(shapes, i);
        write_shape(out, &shape);
    }
    message_end(out, start);
}

bool picture_read(Picture *picture, Reader *message) {
    Buffer text = {0};
    message_read_text(message, &picture->error);
    draw_list_begin(&picture->shapes, (Box){0});
    while (reader_left(message) && !message->fault) {
        stance_debug_shape shape = read_shape(message, &text);
        if (!message->fault) draw_list_add(&picture->shapes, shape);
    }
    stance_buffer_free(&text);
    return !message->fault;
}
