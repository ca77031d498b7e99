#include "remote/viewer_session.h"

#include "utf8.h"

void viewer_session_close(ViewerSession *session) {
    if (session->is_open) debug_view_close(&session->view);
    stance_buffer_free(&session->text);
    stance_buffer_free(&session->last_picture);
}

static bool greet(ViewerSession *session, Reader *message, Buffer *out) {
    message_read_text(message, &session->text);
    uint64_t version = read_uint(message);
    if (message->fault || strcmp(buffer_text(&session->text), PROTOCOL_GREETING) != 0) return false;
    session->is_greeted = version == PROTOCOL_VERSION;
    if (!session->is_greeted)
        message_write_text(out, MESSAGE_REFUSAL,
                           "it was built with Stance " STANCE_VERSION
                           ", whose tools differ from these; attach with that version");
    return session->is_greeted;
}

static void list_entities(stance_host *host, Buffer *out) {
    EntityList all = {0};
    Buffer text = {0};
    entity_list_refresh(&all, host, "");
    for (size_t i = 0; i < all.entities.count; i++) {
        const stance_entity_info *info = stance_inspect(host, all.entities.items[i]);
        buffer_print(&text, "%s#%llu", info->machine, (unsigned long long)info->number);
        const char *states = stance_states(host, all.entities.items[i]);
        if (states && *states) buffer_print(&text, " %s", states);
        buffer_add(&text, "\n", 1);
    }
    message_write_text(out, MESSAGE_ENTITIES, buffer_text(&text));
    stance_buffer_free(&text);
    entity_list_free(&all);
}

/* Characters that were not measured are mostly symbols and ideographs, of up to an em. */
static double measure(void *context, stance_debug_font font, double size, const char *text) {
    const ViewerSession *session = context;
    double units = 0;
    while (*text) {
        uint32_t code = stance_utf8_next(&text);
        bool is_symbol = code >= 0x2000 && code < 0x2e80;
        if (font == STANCE_DEBUG_MONO && is_symbol) code = '0';
        units += code < MEASURED_CHARACTERS ? session->widths[font][code] : UNITS_PER_EM;
    }
    return units / UNITS_PER_EM * size;
}

static bool open_view(ViewerSession *session, Reader *message) {
    for (size_t font = 0; font < FONT_COUNT; font++)
        for (size_t code = 0; code < MEASURED_CHARACTERS; code++)
            session->widths[font][code] =
                (uint16_t)read_up_to(message, UINT16_MAX, "a character is too wide");
    if (message->fault || session->is_open) return false;
    session->is_open = true;
    debug_view_open(&session->view, session->debugger, (TextMeasure){measure, session});
    session->view.owns_keyboard = true;
    debug_view_show_inspector(&session->view, true);
    return true;
}

static double read_coordinate(Reader *message) {
    int64_t value = read_int(message);
    return (double)(value < -MAX_COORDINATE  ? -MAX_COORDINATE
                    : value > MAX_COORDINATE ? MAX_COORDINATE
                                             : value);
}

static Point read_point(Reader *message) {
    double x = read_coordinate(message);
    return (Point){x, read_coordinate(message)};
}

static bool read_input(ViewerSession *session, uint64_t kind, Reader *message) {
    DebugView *view = &session->view;
    if (kind == MESSAGE_RESIZE) {
        Point size = read_point(message);
        session->area = box_inset((Box){0, 0, size.x, size.y}, 0, 0);
    } else if (kind == MESSAGE_MOUSE) {
        Point at = read_point(message);
        bool down = read_bool(message);
        if (!message->fault) debug_view_mouse(view, at, at, down);
    } else if (kind == MESSAGE_WHEEL) {
        debug_view_wheel(view, read_coordinate(message) / 100);
    } else if (kind == MESSAGE_KEY) {
        uint64_t key = read_up_to(message, STANCE_DEBUG_KEY_F10, "no such key");
        bool shift = read_bool(message), repeat = read_bool(message);
        if (!message->fault) debug_view_key(view, (stance_debug_key)key, shift, repeat);
    } else if (kind == MESSAGE_TEXT) {
        message_read_text(message, &session->text);
        debug_view_text(view, buffer_text(&session->text));
    } else {
        return false;
    }
    return !message->fault;
}

bool viewer_session_read(ViewerSession *session, Reader message, Buffer *out) {
    uint64_t kind = read_uint(&message);
    if (!session->is_greeted) return kind == MESSAGE_HELLO && greet(session, &message, out);
    switch (kind) {
    case MESSAGE_PING: return true;
    case MESSAGE_LIST:
        /* Allowed only once, so that a viewer that never reads cannot make `out` grow. */
        if (session->has_listed) return false;
        list_entities(session->debugger->setup.host, out);
        return session->has_listed = true;
    case MESSAGE_OPEN: return open_view(session, &message);
    default: return session->is_open && read_input(session, kind, &message);
    }
}

void viewer_session_picture(ViewerSession *session, Buffer *out) {
    if (!session->is_open) return;
    debug_view_lay_out_all(&session->view, session->area);
    ErrorCard error;
    session->text.size = 0;
    if (debugger_error(session->debugger, &error)) error_card_copy(&error, &session->text);
    size_t start = out->size;
    picture_write(out, &session->view.cards, buffer_text(&session->text));
    if (buffer_equals(&session->last_picture, out->bytes + start, out->size - start)) {
        out->size = start;
        return;
    }
    session->last_picture.size = 0;
    buffer_add(&session->last_picture, out->bytes + start, out->size - start);
}
