#include "input/settings.h"

/* Offsets in the text. A line with no tab has an empty name, and so is never found. */
typedef struct SettingLine {
    size_t start, name_end, value_end, next;
} SettingLine;

static bool next_line(const Buffer *settings, SettingLine *line) {
    size_t start = line->next, end = start;
    if (start >= settings->size) return false;
    while (end < settings->size && settings->bytes[end] != '\n') end++;
    const char *tab = memchr(settings->bytes + start, '\t', end - start);
    *line = (SettingLine){start, tab ? (size_t)(tab - settings->bytes) : start, end,
                          end + (end < settings->size)};
    if (tab && settings->bytes[end - 1] == '\r') line->value_end--;
    return true;
}

static bool find_line(const Buffer *settings, const char *name, SettingLine *line) {
    size_t size = strlen(name);
    for (*line = (SettingLine){0}; size && next_line(settings, line);)
        if (line->name_end - line->start == size &&
            memcmp(settings->bytes + line->start, name, size) == 0)
            return true;
    return false;
}

bool settings_get(const Buffer *settings, const char *name, Buffer *value) {
    SettingLine line;
    value->size = 0;
    if (!find_line(settings, name, &line)) return false;
    buffer_add(value, settings->bytes + line.name_end + 1, line.value_end - line.name_end - 1);
    return true;
}

void settings_set(Buffer *settings, const char *name, const char *value) {
    for (SettingLine line; find_line(settings, name, &line);) {
        memmove(settings->bytes + line.start, settings->bytes + line.next,
                settings->size - line.next);
        settings->size -= line.next - line.start;
    }
    if (!value) return;
    bool is_open = settings->size && settings->bytes[settings->size - 1] != '\n';
    buffer_print(settings, "%s%s\t%s\n", is_open ? "\n" : "", name, value);
}

static void merge_names_of(const Buffer *source, Buffer *target, const Buffer *before,
                           const Buffer *after) {
    Buffer name = {0}, was = {0}, is = {0};
    for (SettingLine line = {0}; next_line(source, &line); name.size = 0) {
        buffer_add(&name, source->bytes + line.start, line.name_end - line.start);
        bool had = settings_get(before, buffer_text(&name), &was);
        bool has = settings_get(after, buffer_text(&name), &is);
        if (had != has || !buffer_equals(&was, is.bytes, is.size))
            settings_set(target, buffer_text(&name), has ? buffer_text(&is) : NULL);
    }
    stance_buffer_free(&name);
    stance_buffer_free(&was);
    stance_buffer_free(&is);
}

void settings_merge(Buffer *target, const Buffer *before, const Buffer *after) {
    merge_names_of(before, target, before, after);
    merge_names_of(after, target, before, after);
}
