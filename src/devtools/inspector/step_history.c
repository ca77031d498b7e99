#include "inspector/step_history.h"

#include "inspector/labels.h"

enum { HALF_SIZE = 2 << 20 };

/* Followed by strings: the machine, the event, the sender's machine, the payload, the weights, the
 * rule's labels, and then each change as a byte for its kind and its path. */
typedef struct StepHeader {
    uint64_t number, sender;
    stance_entity entity;
    int64_t frame;
    double time;
    size_t size; /* including the strings */
    int rule, change_count;
    uint8_t cause, outcome;
    bool failed;
} StepHeader;

void step_history_free(StepHistory *history) {
    stance_buffer_free(&history->older);
    stance_buffer_free(&history->newer);
    LIST_FREE(NULL, history->changes);
    rule_labels_free(&history->rules);
}

uint64_t step_history_end(const StepHistory *history) {
    return history->start + history->older.size + history->newer.size;
}

static inline void add_string(Buffer *bytes, const char *text) {
    size_t size = strlen(text) + 1;
    memcpy(buffer_extend(bytes, size), text, size);
}

static void add_weights(Buffer *text, const stance_step *step) {
    for (int i = 0; i < step->weight_count; i++) {
        const stance_weight *weight = &step->weights[i];
        buffer_print(text, "%s%s%s ", i ? ", " : "weights: ", weight->picked ? "✓ " : "",
                     label_last_name(weight->path));
        label_number(text, weight->weight, 3);
    }
    pool_end(text);
}

/* Whether only a listener ran, with no rule taking the event. */
static bool was_heard(const stance_step *step) {
    return step->outcome == STANCE_OUTCOME_NO_RULE && step->rule_count > 0;
}

static bool has_failed(stance_host *host, const stance_step *step) {
    return step->change_count == 0 && step->outcome != STANCE_OUTCOME_HELD &&
           stance_alive(host, step->entity) && stance_inspect(host, step->entity)->held;
}

void step_history_add(StepHistory *history, stance_host *host, const stance_step *step,
                      int64_t frame) {
    if (history->newer.size > HALF_SIZE) {
        Buffer reused = history->older;
        history->start += reused.size;
        reused.size = 0;
        history->older = history->newer;
        history->newer = reused;
    }
    Buffer *half = &history->newer;
    size_t start = half->size;
    buffer_extend(half, sizeof(StepHeader));
    add_string(half, step->machine);
    add_string(half, step->event ? step->event : "");
    add_string(half, step->sender ? step->sender_machine : "");
    if (step->payload.type != STANCE_NIL) label_payload(half, host, &step->payload);
    pool_end(half);
    add_weights(half, step);
    int rule = step->rule == STANCE_NONE && was_heard(step) ? step->rules[0] : step->rule;
    rule_labels_copy(&history->rules, host, step->machine, rule, half);
    for (int i = 0; i < step->change_count; i++) {
        buffer_add_byte(half, (uint8_t)step->changes[i].kind);
        add_string(half, step->changes[i].path);
    }
    StepHeader header = {.number = step->number,
                         .sender = step->sender,

                         .entity = step->entity,
                         .frame = frame,
                         .time = step->time,
                         .size = half->size - start,
                         .rule = rule,
                         .change_count = step->change_count,
                         .cause = (uint8_t)step->cause,
                         .outcome = (uint8_t)step->outcome,
                         .failed = has_failed(host, step)};
    memcpy(half->bytes + start, &header, sizeof header);
}

static StepHeader header_at(const char *bytes) {
    StepHeader header;
    memcpy(&header, bytes, sizeof header);
    return header;
}

static void cut_from(Buffer *half, int64_t frame) {
    size_t at = 0;
    while (at < half->size && header_at(half->bytes + at).frame < frame)
        at += header_at(half->bytes + at).size;
    half->size = at;
}

void step_history_drop_from(StepHistory *history, int64_t frame) {
    cut_from(&history->older, frame);
    cut_from(&history->newer, frame);
}

static const char *next_string(const char **bytes) {
    const char *text = *bytes;
    *bytes += strlen(text) + 1;
    return text;
}

static PastStep decode(StepHistory *history, StepHeader header, const char *bytes) {
    PastStep past = {.step = {.time = header.time,
                              .entity = header.entity,
                              .number = header.number,
                              .sender = header.sender,
                              .cause = (stance_cause)header.cause,
                              .outcome = (stance_outcome)header.outcome,
                              .rule = header.rule,
                              .change_count = header.change_count},
                     .frame = header.frame,

                     .failed = header.failed};
    past.step.machine = next_string(&bytes);
    past.step.event = next_string(&bytes);
    if (!*past.step.event) past.step.event = NULL;
    past.step.sender_machine = next_string(&bytes);
    past.payload = next_string(&bytes);
    past.weights = next_string(&bytes);
    past.trigger = next_string(&bytes);
    past.guard = next_string(&bytes);
    past.place = next_string(&bytes);
    history->changes.count = 0;
    for (int i = 0; i < header.change_count; i++) {
        stance_change change = {.kind = (stance_change_kind)*bytes++, .state = STANCE_NONE};
        change.path = next_string(&bytes);
        LIST_PUSH(history->changes, change);
    }
    past.step.changes = history->changes.items;
    return past;
}

bool step_history_read(StepHistory *history, uint64_t *position, uint64_t number, PastStep *past) {
    if (*position < history->start) *position = history->start;
    while (*position < step_history_end(history)) {
        size_t at = (size_t)(*position - history->start), split = history->older.size;
        const char *bytes =
            at < split ? history->older.bytes + at : history->newer.bytes + (at - split);
        StepHeader header = header_at(bytes);
        *position += header.size;
        if (header.number != number) continue;
        *past = decode(history, header, bytes + sizeof header);
        return true;
    }
    return false;
}
