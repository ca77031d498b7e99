#include "inspector/labels.h"

#include <stdio.h>

enum { LONGEST_STRING = 200, SHOWN_DIGITS = 6, EXACT_DIGITS = 14, SHOWN_FIELDS = 6 };

static void add_with_point(Buffer *text, char *digits) {
    char *comma = strchr(digits, ',');
    if (comma) *comma = '.';
    buffer_print(text, "%s", digits);
}

void label_fixed(Buffer *text, double number, int places) {
    char written[48];
    snprintf(written, sizeof written, "%.*f", places, number);
    add_with_point(text, written);
}

void label_number(Buffer *text, double number, int digits) {
    char written[48];
    snprintf(written, sizeof written, "%.*g", digits, number);
    add_with_point(text, written);
}

void label_value(Buffer *text, stance_host *host, const stance_value *value) {
    const stance_entity_info *info;
    switch (value->type) {
    case STANCE_NIL: buffer_print(text, "nil"); break;
    case STANCE_BOOLEAN: buffer_print(text, value->as.boolean ? "true" : "false"); break;
    case STANCE_INTEGER: buffer_print(text, "%lld", (long long)value->as.integer); break;
    case STANCE_NUMBER: label_number(text, value->as.number, SHOWN_DIGITS); break;
    case STANCE_STRING:
        buffer_print(text, "\"%.*s\"", LONGEST_STRING, value->as.string.text);
        break;
    case STANCE_TABLE: buffer_print(text, "{…}"); break;
    case STANCE_ENTITY:
        info = value->as.entity ? stance_inspect(host, value->as.entity) : NULL;
        if (info) buffer_print(text, "%s#%llu", info->machine, (unsigned long long)info->number);
        if (!info) buffer_print(text, "an ended entity");
        break;
    default: buffer_print(text, "a function");
    }
}

void label_exact_value(Buffer *text, stance_host *host, const stance_value *value) {
    if (value->type == STANCE_NUMBER) {
        label_number(text, value->as.number, EXACT_DIGITS);
    } else {
        label_value(text, host, value);
    }
}

typedef struct PayloadLabel {
    Buffer *text;
    stance_host *host;
    int count;
} PayloadLabel;

static bool add_payload_field(void *context, const stance_value *key, const stance_value *value) {
    PayloadLabel *label = context;
    if (label->count++) buffer_add(label->text, ", ", 2);
    if (label->count > SHOWN_FIELDS) {
        buffer_print(label->text, "…");
        return false;
    }
    if (key->type == STANCE_STRING)
        buffer_print(label->text, "%.*s = ", LONGEST_STRING, key->as.string.text);
    label_value(label->text, label->host, value);
    return true;
}

void label_payload(Buffer *text, stance_host *host, const stance_value *payload) {
    PayloadLabel label = {text, host, 0};
    if (payload->type != STANCE_TABLE) {
        label_value(text, host, payload);
    } else if (stance_table_each(host, payload->as.table, add_payload_field, &label) == STANCE_OK &&
               label.count == 0) {
        buffer_print(text, "{}");
    }
}

const char *label_last_name(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : path;
}

void label_trigger(Buffer *text, const stance_rule_info *rule, const char *function) {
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
        label_number(text, rule->seconds, 4);
        buffer_print(text, " s");
    } else if (rule->trigger == STANCE_TRIGGER_AFTER || rule->trigger == STANCE_TRIGGER_EVERY) {
        buffer_print(text, " %s s", *function ? function : "…");
    } else if (rule->trigger == STANCE_TRIGGER_WHEN) {
        buffer_print(text, " %s", *function ? function : "…");
    }
}

void label_destination(Buffer *text, stance_host *host, const char *machine,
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
