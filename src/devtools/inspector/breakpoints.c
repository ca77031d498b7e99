#include "inspector/breakpoints.h"

#include "inspector/field_path.h"
#include "inspector/labels.h"

static bool is_text(const Buffer *buffer, const char *text) {
    return buffer_equals(buffer, text, strlen(text));
}

/* Returns the breakpoint's index, or the list's count if there is none. */
static size_t find(const Breakpoints *breakpoints, BreakpointKey key) {
    size_t index = 0;
    for (; index < breakpoints->list.count; index++) {
        const Breakpoint *other = &breakpoints->list.items[index];
        if (other->kind == key.kind && other->number == key.number &&
            is_text(&other->machine, key.machine) &&
            buffer_equals(&other->subject, key.subject, key.size))
            break;
    }
    return index;
}

bool breakpoints_have(const Breakpoints *breakpoints, BreakpointKey key) {
    return find(breakpoints, key) < breakpoints->list.count;
}

void breakpoints_remove(Breakpoints *breakpoints, size_t index) {
    if (index >= breakpoints->list.count) return;
    Breakpoint *gone = &breakpoints->list.items[index];
    stance_buffer_free(&gone->machine);
    stance_buffer_free(&gone->subject);
    stance_buffer_free(&gone->name);
    stance_buffer_free(&gone->value);
    memmove(gone, gone + 1, (--breakpoints->list.count - index) * sizeof *gone);
}

void breakpoints_free(Breakpoints *breakpoints) {
    while (breakpoints->list.count) breakpoints_remove(breakpoints, 0);
    LIST_FREE(NULL, breakpoints->list);
    stance_buffer_free(&breakpoints->hit_machine);
    stance_buffer_free(&breakpoints->hit_reason);
}

void breakpoints_toggle(Breakpoints *breakpoints, stance_host *host, BreakpointKey key,
                        const char *name) {
    if (breakpoints_have(breakpoints, key)) {
        breakpoints_remove(breakpoints, find(breakpoints, key));
        return;
    }
    Breakpoint breakpoint = {.kind = key.kind, .number = key.number};
    buffer_print(&breakpoint.machine, "%s", key.machine);
    buffer_add(&breakpoint.subject, key.subject, key.size);
    buffer_print(&breakpoint.name, "%s", name);
    LIST_PUSH(breakpoints->list, breakpoint);
    breakpoints_check_fields(breakpoints, host, false);
}

static void print_owner(Buffer *text, const char *machine, uint64_t number) {
    if (number) {
        buffer_print(text, "%s#%llu", machine, (unsigned long long)number);
    } else {
        buffer_print(text, *machine ? "any %s" : "world%s", machine);
    }
}

void breakpoint_describe(Breakpoint *breakpoint, Buffer *text) {
    const char *name = buffer_text(&breakpoint->name);
    print_owner(text, buffer_text(&breakpoint->machine), breakpoint->number);
    switch (breakpoint->kind) {
    case BREAK_ON_ENTRY: buffer_print(text, *name ? " enters %s" : " spawns%s", name); break;
    case BREAK_ON_EVENT: buffer_print(text, " gets %s", name); break;
    case BREAK_ON_CHANGE: buffer_print(text, ": %s changes", name); break;
    }
}

/* Returns the buffer for the reason, which the caller completes. */
static Buffer *record_hit(Breakpoints *breakpoints, const char *machine, uint64_t number) {
    breakpoints->is_hit = true;
    breakpoints->hit_number = number;
    breakpoints->hit_machine.size = breakpoints->hit_reason.size = 0;
    buffer_print(&breakpoints->hit_machine, "%s", machine);
    print_owner(&breakpoints->hit_reason, machine, number);
    return &breakpoints->hit_reason;
}

static bool enters(const stance_step *step, const Buffer *path) {
    for (int i = 0; i < step->change_count; i++)
        if (step->changes[i].kind == STANCE_CHANGE_ENTER && is_text(path, step->changes[i].path))
            return true;
    return false;
}

void breakpoints_check_step(Breakpoints *breakpoints, const stance_step *step) {
    for (size_t i = 0; i < breakpoints->list.count && !breakpoints->is_hit; i++) {
        Breakpoint *breakpoint = &breakpoints->list.items[i];
        if ((breakpoint->number && breakpoint->number != step->number) ||
            !is_text(&breakpoint->machine, step->machine))
            continue;
        if (breakpoint->kind == BREAK_ON_ENTRY && enters(step, &breakpoint->subject)) {
            buffer_print(record_hit(breakpoints, step->machine, step->number), " entered %s",
                         breakpoint->name.size ? buffer_text(&breakpoint->name) : "the game");
        } else if (breakpoint->kind == BREAK_ON_EVENT && step->cause == STANCE_CAUSE_EVENT &&
                   step->event && pattern_matches(buffer_text(&breakpoint->subject), step->event)) {
            buffer_print(record_hit(breakpoints, step->machine, step->number), " got %s",
                         step->event);
        }
    }
}

/* Adds no text if the entity has ended. */
static void read_field(const Breakpoint *breakpoint, stance_host *host, Buffer *text) {
    stance_entity owner =
        breakpoint->number ? stance_entity_numbered(host, breakpoint->number) : STANCE_WORLD;
    if (!owner) return;
    stance_value value = field_path_get(host, owner, reader_of(&breakpoint->subject, 0));
    label_exact_value(text, host, &value);
}

void breakpoints_check_fields(Breakpoints *breakpoints, stance_host *host, bool after_play) {
    for (size_t i = 0; i < breakpoints->list.count; i++) {
        Breakpoint *breakpoint = &breakpoints->list.items[i];
        if (breakpoint->kind != BREAK_ON_CHANGE) continue;
        Buffer value = {0}, *old = &breakpoint->value;
        read_field(breakpoint, host, &value);
        if (after_play && !breakpoints->is_hit && value.size && old->size &&
            !buffer_equals(old, value.bytes, value.size))
            buffer_print(
                record_hit(breakpoints, buffer_text(&breakpoint->machine), breakpoint->number),
                " changed %s from %s to %s", buffer_text(&breakpoint->name), buffer_text(old),
                buffer_text(&value));
        stance_buffer_free(old);
        *old = value;
    }
}
