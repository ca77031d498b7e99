#include "diagnostics/problems.h"

#include <string.h>

#include "diagnostics/locate.h"
#include "heapsort.h"

enum { MAX_KEPT = 200 }; /* of errors, and of warnings */

static void keep(Problems *problems, Place place, bool is_warning, const char *text) {
    size_t alike = 0;
    problems->errors += !is_warning;
    for (size_t i = 0; i < problems->found.count; i++) {
        if (strcmp(problems->found.items[i].text, text) == 0) return;
        alike += problems->found.items[i].is_warning == is_warning;
    }
    if (alike == MAX_KEPT) {
        problems->errors_left_out |= !is_warning;
        problems->warnings_left_out |= is_warning;
        return;
    }
    Memory *memory = problems->core->memory;
    size_t size = strlen(text) + 1;
    char *copy = LIST_RESERVE(memory, problems->found, problems->found.count + 1)
                     ? stance_memory_new(memory, size, 1)
                     : NULL;
    if (!copy) {
        problems->no_memory = true;
        return;
    }
    memcpy(copy, text, size);
    problems->found.items[problems->found.count++] =
        (Problem){place, core_text(problems->core, place.file), copy, is_warning};
}

PRINTF_LIKE(4, 0)
static void add(Problems *problems, Place place, bool is_warning, const char *format,
                va_list arguments) {
    char buffer[2 * MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    if (place.file) {
        if (place.line == 0) place.line = 1;
        stance_text_add(&text, "%s:%u: ", core_text(problems->core, place.file),
                        (unsigned)place.line);
    }
    stance_text_add_list(&text, format, arguments);
    keep(problems, place, is_warning, buffer);
}

void stance_problems_add(Problems *problems, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(problems, place, false, format, arguments);
    va_end(arguments);
}

void stance_problems_warn(Problems *problems, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(problems, place, true, format, arguments);
    va_end(arguments);
}

void stance_problems_add_fault(Problems *problems, const Fault *fault) {
    keep(problems, fault->place, false, fault->text);
    problems->no_memory |= fault->no_memory;
}

Place stance_problems_field(const Problems *problems, Place place, const char *name) {
    const char *path = core_text(problems->core, place.file);
    place.line =
        stance_locate_field(stance_sources_find(problems->sources, path), place.line, name);
    return place;
}

static bool precedes(const void *context, const void *left, const void *right) {
    (void)context;
    const Problem *a = left;
    const Problem *b = right;
    if (a->place.file != b->place.file) return strcmp(a->path, b->path) < 0;
    if (a->place.line != b->place.line) return a->place.line < b->place.line;
    return strcmp(a->text, b->text) < 0;
}

void stance_problems_sort(Problems *problems) {
    stance_heapsort(problems->found.items, problems->found.count, sizeof(Problem), precedes, NULL);
}

void stance_problems_free(Problems *problems) {
    Memory *memory = problems->core->memory;
    for (size_t i = 0; i < problems->found.count; i++) {
        char *text = problems->found.items[i].text;
        stance_memory_free(memory, text, strlen(text) + 1, 1);
    }
    LIST_FREE(memory, problems->found);
}
