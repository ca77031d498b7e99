#include <math.h>
#include <string.h>

#include "font/system_fonts.h"
#include "gfx/pen.h"

enum { GLYPH_REACH = 2 }; /* in ems, how far from its origin a glyph is taken to show */

#define ELLIPSIS "\xe2\x80\xa6"

/* ---- Fonts ---------------------------------------------------------------------------------- */

static void *decode_face(void *canvas, AssetBytes *bytes, AssetError *error) {
    (void)canvas;
    return face_open(bytes, error);
}

static void release_face(void *owner, void *face, void *successor) {
    Canvas *canvas = owner;
    if (canvas->pen.font.face == face) canvas->pen.font.face = successor;
    for (PushedPen *kept = canvas->pushed; kept < canvas->pushed + canvas->pushed_count; kept++)
        if (kept->pen.font.face == face) kept->pen.font.face = successor;
    atlas_clear(&canvas->atlas, &canvas->device);
    face_close(face);
}

static bool face_in_use(void *owner, const void *face) {
    const Canvas *canvas = owner;
    for (size_t i = 0; i < canvas->pushed_count; i++)
        if (canvas->pushed[i].pen.font.face == face) return true;
    return canvas->pen.font.face == face;
}

Face *canvas_load_face(Canvas *canvas, const char *path) {
    static const AssetKind kind = {"font", decode_face, release_face, face_in_use};
    return assets_get(canvas->assets, &kind, canvas, path, &canvas->error);
}

Face *canvas_face_of(Canvas *canvas, Font font) {
    if (font.face) return font.face;
    Face **face = &canvas->system_faces[font.typeface];
    if (!*face) *face = system_font_open(font.typeface, &canvas->error);
    return *face;
}

bool canvas_set_font(Canvas *canvas, Typeface typeface, double size) {
    canvas->pen.font = (Font){.typeface = typeface, .size = size};
    return canvas_face_of(canvas, canvas->pen.font) != NULL;
}

/* ---- Drawing -------------------------------------------------------------------------------- */

typedef struct GlyphPainter {
    Canvas *canvas;
    Paint paint;
    Transform to_pixels; /* from ems */
    GlyphKey key;
    double reach; /* in pixels */
    bool aligned; /* a glyph's texels can fall exactly on pixels */
} GlyphPainter;

static GlyphPainter painter_for(Canvas *canvas, Face *face, const Transform *placement) {
    Transform of_pen = canvas_to_pixels(canvas);
    GlyphPainter painter = {.canvas = canvas,
                            .paint = canvas_paint(canvas),
                            .to_pixels = transform_compose(&of_pen, placement)};
    transform_scale(&painter.to_pixels, canvas->pen.font.size, canvas->pen.font.size);
    double wanted = transform_stretch(&painter.to_pixels);
    double size = atlas_size(wanted);
    painter.paint.texture = &canvas->atlas.texture;
    painter.key = (GlyphKey){.face = face, .size = size};
    painter.reach = wanted * GLYPH_REACH;
    painter.aligned = transform_is_upright(&painter.to_pixels) &&
                      fabs(painter.to_pixels.x_axis.x - size) <= 0.5 &&
                      fabs(painter.to_pixels.y_axis.y - size) <= 0.5;
    return painter;
}

static bool is_in_reach(const GlyphPainter *painter, Point origin) {
    SDL_Rect clip = painter->paint.clip;
    return origin.x + painter->reach > clip.x && origin.x - painter->reach < clip.x + clip.w &&
           origin.y + painter->reach > clip.y && origin.y - painter->reach < clip.y + clip.h;
}

static void draw_glyph(GlyphPainter *painter, Uint32 codepoint, Point at) {
    RenderDevice *device = &painter->canvas->device;
    Transform to_pixels = painter->to_pixels;
    transform_translate(&to_pixels, at.x, at.y);
    if (!is_in_reach(painter, to_pixels.origin) || device->fill_budget <= 0) return;

    painter->key.codepoint = codepoint;
    if (painter->aligned) {
        int phases = atlas_phases(painter->key.size);
        double x = round(to_pixels.origin.x * phases) / phases;
        painter->key.phase = (int)((x - floor(x)) * phases);
        to_pixels = (Transform){{1, 0}, {0, 1}, {floor(x), round(to_pixels.origin.y)}};
    } else {
        transform_scale(&to_pixels, 1 / painter->key.size, 1 / painter->key.size);
    }
    const Glyph *glyph = atlas_glyph(&painter->canvas->atlas, device, painter->key);
    SDL_Rect cell = glyph->cell;
    if (SDL_RectEmpty(&cell)) return;
    transform_translate(&to_pixels, glyph->offset.x, glyph->offset.y);
    transform_scale(&to_pixels, cell.w, cell.h);
    device_sprite(device, &painter->paint, &(Box){cell.x, cell.y, cell.w, cell.h}, &to_pixels);
}

static double indent_for(Align align, double room) {
    if (align == ALIGN_LEFT) return 0;
    return align == ALIGN_CENTER ? room / 2 : room;
}

void canvas_draw_text(Canvas *canvas, Span text, double width, Align align,
                      const Transform *placement) {
    Font font = canvas->pen.font;
    Face *face = canvas->in_frame && font.size > 0 ? canvas_face_of(canvas, font) : NULL;
    if (!face) return;
    GlyphPainter painter = painter_for(canvas, face, placement);
    LineWalk lines = {.face = face, .rest = text, .limit = width / font.size};
    double baseline = face_ascent(face);
    while (layout_next_line(&lines)) {
        double indent = indent_for(align, lines.limit - lines.width);
        GlyphWalk glyphs = {.face = face, .rest = lines.line};
        while (layout_next_glyph(&glyphs))
            if (glyphs.codepoint != ' ')
                draw_glyph(&painter, glyphs.codepoint, (Point){indent + glyphs.left, baseline});
        baseline += face_line_height(face);
    }
}

Point canvas_measure_text(Canvas *canvas, Font font, Span text, double width) {
    Face *face = font.size > 0 ? canvas_face_of(canvas, font) : NULL;
    if (!face) return (Point){0, 0};
    TextSize size = layout_size(face, text, width / font.size);
    return (Point){size.width * font.size, size.height * font.size};
}

/* ---- For overlays --------------------------------------------------------------------------- */

static Span span_of(const char *text) {
    return (Span){text, text + strlen(text)};
}

static Point print_span(Canvas *canvas, Span text, Point at, double width, Align align) {
    Transform placement = {{1, 0}, {0, 1}, at};
    canvas_draw_text(canvas, text, width, align, &placement);
    return canvas_measure_text(canvas, canvas->pen.font, text, width);
}

double canvas_print(Canvas *canvas, const char *text, Point at) {
    return print_span(canvas, span_of(text), at, INFINITY, ALIGN_LEFT).x;
}

double canvas_print_wrapped(Canvas *canvas, const char *text, Point at, double width, Align align) {
    return print_span(canvas, span_of(text), at, width, align).y;
}

double canvas_print_fitted(Canvas *canvas, const char *text, Point at, double width) {
    Font font = canvas->pen.font;
    Face *face = canvas_face_of(canvas, font);
    if (!face) return 0;
    double room = width - canvas_text_width(canvas, ELLIPSIS);
    GlyphWalk glyphs = {.face = face, .rest = {text, text + strcspn(text, "\n")}};
    Span kept = {text, text};
    while (layout_next_glyph(&glyphs) && glyphs.right * font.size <= width)
        if (glyphs.right * font.size <= room) kept.end = glyphs.rest.start;

    if (!*glyphs.rest.start && glyphs.right * font.size <= width)
        return canvas_print(canvas, text, at);
    if (room < 0) return 0;
    double used = print_span(canvas, kept, at, INFINITY, ALIGN_LEFT).x;
    return used + canvas_print(canvas, ELLIPSIS, (Point){at.x + used, at.y});
}

double canvas_text_width(Canvas *canvas, const char *text) {
    return canvas_measure_text(canvas, canvas->pen.font, span_of(text), INFINITY).x;
}

double canvas_wrapped_height(Canvas *canvas, const char *text, double width) {
    return canvas_measure_text(canvas, canvas->pen.font, span_of(text), width).y;
}

double canvas_line_height(Canvas *canvas) {
    return canvas_wrapped_height(canvas, "", INFINITY);
}
