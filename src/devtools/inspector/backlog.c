#include "inspector/backlog.h"

enum { HALF_SIZE = 2 << 20 };

/* Followed by the event, and then by each change as a byte for its kind and its path. */
typedef struct Head {
    size_t size; /* with what follows */
    double frame;
    stance_step step;
} Head;

void backlog_free(Backlog *backlog) {
    stance_buffer_free(&backlog->older);
    stance_buffer_free(&backlog->newer);
}

void backlog_add(Backlog *backlog, const stance_step *step, double frame) {
    if (backlog->newer.size > HALF_SIZE) {
        *backlog = (Backlog){.older = backlog->newer, .newer = backlog->older};
        backlog->newer.size = 0;
    }
    Buffer *half = &backlog->newer;
    size_t start = half->size;
    const char *event = step->event ? step->event : "";
    buffer_extend(half, sizeof(Head));
    buffer_add(half, event, strlen(event) + 1);
    for (int i = 0; i < step->change_count; i++) {
        buffer_add_fixed(half, step->changes[i].kind, 1);
        buffer_add(half, step->changes[i].path, strlen(step->changes[i].path) + 1);
    }
    memcpy(half->bytes + start, &(Head){half->size - start, frame, *step}, sizeof(Head));
}

static Head head_at(const Buffer *half, size_t at) {
    Head head;
    memcpy(&head, half->bytes + at, sizeof head);
    return head;
}

static void cut_from(Buffer *half, double time) {
    size_t at = 0;
    while (at < half->size && head_at(half, at).frame < time) at += head_at(half, at).size;
    half->size = at;
}

void backlog_drop_from(Backlog *backlog, double time) {
    cut_from(&backlog->older, time);
    cut_from(&backlog->newer, time);
}

static void tell_step(Head head, const char *words, stance_host *host, StepLog *step_log) {
    stance_step step = head.step;
    Buffer changes = {0};
    step.event = *words ? words : NULL;
    for (int i = 0; i < step.change_count; i++) {
        words += strlen(words) + 1;
        stance_change change = {(stance_change_kind)*words, STANCE_NONE, words + 1};
        buffer_add(&changes, &change, sizeof change);
        words++;
    }
    step.changes = ITEMS(stance_change, changes);
    step.entity = 0; /* what is active now says nothing of then */
    step_log_add(step_log, host, &step, head.frame);
    stance_buffer_free(&changes);
}

void backlog_tell(const Backlog *backlog, stance_host *host, uint64_t number, const char *machine,
                  StepLog *step_log) {
    const Buffer *halves[] = {&backlog->older, &backlog->newer};
    for (size_t i = 0; i < 2; i++) {
        for (size_t at = 0; at < halves[i]->size;) {
            Head head = head_at(halves[i], at);
            head.step.machine = machine;
            if (head.step.number == number)
                tell_step(head, halves[i]->bytes + at + sizeof head, host, step_log);
            at += head.size;
        }
    }
}
