#include "shown_text.h"

#include "inspector/labels.h"

const DrawCommand *shown_text_find(const DrawList *list, const char *text) {
    for (size_t i = list->commands.count; i-- > 0;) {
        const char *shown = draw_list_shape(list, i).text;
        if (shown && pattern_matches(text, shown)) return &list->commands.items[i];
    }
    return NULL;
}

Point shown_text_place(const DrawList *list, const char *text) {
    shown_text_check(list, text, true, __FILE__, __LINE__);
    stance_debug_box box = shown_text_find(list, text)->shape.box;
    return (Point){box.x + 2, box.y + box.height / 2};
}

void shown_text_check(const DrawList *list, const char *text, bool is_wanted, const char *file,
                      int line) {
    if ((shown_text_find(list, text) != NULL) == is_wanted) return;
    print_error("\"%s\" is %samong:", text, is_wanted ? "not " : "");
    for (size_t i = 0; i < list->commands.count; i++)
        if (draw_list_shape(list, i).text) print_error(" \"%s\"", draw_list_shape(list, i).text);
    print_error("\n");
    _fail(file, line);
}
