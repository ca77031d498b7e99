#include "inspector/labels.h"

#include <stdio.h>

TextId text_begin(Buffer *texts) {
    if (texts->size == 0) text_end(texts);
    return texts->size;
}

void text_end(Buffer *texts) {
    buffer_add_fixed(texts, 0, 1);
}

TextId text_keep(Buffer *texts, const char *text) {
    TextId id = text_begin(texts);
    buffer_add(texts, text, strlen(text) + 1);
    return id;
}

static void add_with_point(Buffer *text, char *digits) {
    char *comma = strchr(digits, ',');
    if (comma) *comma = '.';
    buffer_print(text, "%s", digits);
}

void words_fixed(Buffer *text, double number, int places) {
    char written[48];
    snprintf(written, sizeof written, "%.*f", places, number);
    add_with_point(text, written);
}

void words_number(Buffer *text, double number, int digits) {
    char written[48];
    snprintf(written, sizeof written, "%.*g", digits, number);
    add_with_point(text, written);
}

const char *words_name(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : path;
}

void words_trigger(Buffer *text, const stance_rule_info *rule) {
    static const char *const triggers[] = {
        [STANCE_TRIGGER_ON] = "on",         [STANCE_TRIGGER_AFTER] = "after",
        [STANCE_TRIGGER_EVERY] = "every",   [STANCE_TRIGGER_WHEN] = "when",
        [STANCE_TRIGGER_DONE] = "done",     [STANCE_TRIGGER_LISTEN] = "listen",
        [STANCE_TRIGGER_IGNORE] = "ignore", [STANCE_TRIGGER_DEFER] = "defer",
    };
    buffer_print(text, "%s", triggers[rule->trigger]);
    for (int i = 0; i < rule->event_count && rule->trigger != STANCE_TRIGGER_DONE; i++)
        buffer_print(text, "%s %s", i ? "," : "", rule->events[i]);
    if (rule->seconds >= 0) {
        buffer_print(text, " ");
        words_number(text, rule->seconds, 4);
        buffer_print(text, " s");
    } else if (rule->trigger == STANCE_TRIGGER_AFTER || rule->trigger == STANCE_TRIGGER_EVERY) {
        buffer_print(text, " … s");
    }
}

void words_destination(Buffer *text, stance_host *host, const char *machine,
                       const stance_rule_info *rule) {
    static const char *const moves[] = {
        [STANCE_MOVE_NONE] = "",        [STANCE_MOVE_TO] = " →",
        [STANCE_MOVE_PUSH] = " → push", [STANCE_MOVE_REPLACE] = " → replace",
        [STANCE_MOVE_POP] = " → pop",
    };
    buffer_print(text, "%s", moves[rule->move]);
    for (int i = 0; i < rule->target_count; i++) {
        const stance_state_info *target = stance_state_at(host, machine, rule->targets[i]);
        if (target) buffer_print(text, "%s %s", i ? "," : "", target->name);
    }
}

bool pattern_matches(const char *pattern, const char *event) {
    size_t size = strlen(pattern);
    if (size > 0 && pattern[size - 1] == '*') return strncmp(pattern, event, size - 1) == 0;
    return strcmp(pattern, event) == 0;
}

bool is_input(const char *event) {
    return event && (pattern_matches("input.*", event) || pattern_matches("key.*", event) ||
                     pattern_matches("mouse.*", event));
}
