#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

#include "migrate/migrate.h"

/* ---- Pages ---------------------------------------------------------------------------------- */

static void *grown(void *block, size_t size) {
    block = realloc(block, size);
    if (!block) abort();
    return block;
}

void page_add(Page *page, const char *format, ...) {
    if (page->capacity - page->length <= MESSAGE_SIZE) {
        page->capacity = page->capacity * 2 + MESSAGE_SIZE + 1;
        page->text = grown(page->text, page->capacity);
    }
    Text text = stance_text_over(page->text + page->length, MESSAGE_SIZE);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&text, format, arguments);
    va_end(arguments);
    page->length += text.length;
}

const char *page_text(const Page *page) {
    return page->length ? page->text : "";
}

void page_clear(Page *page) {
    page->length = 0;
}

void page_free(Page *page) {
    free(page->text);
    *page = (Page){0};
}

/* ---- The core's hooks ----------------------------------------------------------------------- */

void rig_note(Rig *rig, const Entity *entity, char sign, const char *word, Payload payload) {
    Page *log = &rig->log;
    const char *gap = log->length ? " " : "";
    if (rig->logged_at != rig->core.play.now) {
        rig->logged_at = rig->core.play.now;
        page_add(log, "%s@%.12g", gap, ticks_to_seconds(rig->logged_at));
        gap = " ";
    }
    const char signs[] = {sign, 0};
    if (entity && entity->number > 1) {
        page_add(log, "%s%u:%s%s", gap, (unsigned)entity->number, signs, word);
    } else {
        page_add(log, "%s%s%s", gap, signs, word);
    }
    if (!payload) return;
    const PayloadCell *cell = payload_cell(&rig->core.payloads, payload);
    assert_true(cell->references > 0);
    if (cell->kind == PAYLOAD_ENTITY) {
        page_add(log, "(entity)");
    } else {
        page_add(log, "(%d)", (int)cell->as.integer);
    }
}

Slot rig_add_callback(Rig *rig, char *commands, char sign) {
    if (rig->callback_count == rig->callback_capacity) {
        rig->callback_capacity = rig->callback_capacity * 2 + 64;
        rig->callbacks = grown(rig->callbacks, rig->callback_capacity * sizeof(Callback));
    }
    rig->callbacks[rig->callback_count++] = (Callback){commands, sign};
    rig->live_callbacks++;
    return (Slot)rig->callback_count;
}

static Callback *callback_in(const Rig *rig, Slot slot) {
    assert_in_range(slot, 1, rig->callback_count);
    assert_non_null(rig->callbacks[slot - 1].commands);
    return &rig->callbacks[slot - 1];
}

static void forget_slot(void *context, Slot slot) {
    Rig *rig = context;
    Callback *callback = callback_in(rig, slot);
    free(callback->commands);
    callback->commands = NULL;
    rig->live_callbacks--;
}

static Answer answer_call(void *context, Slot slot, Call *call) {
    Rig *rig = context;
    const Callback *callback = callback_in(rig, slot);
    if (callback->sign) {
        Symbol name = call->entity->chart->states.items[call->state].name;
        rig_note(rig, call->entity, callback->sign, core_text(&rig->core, name), call->payload);
    }
    Answer answer = commands_run(rig, call, callback->commands);
    if (answer == ANSWER_FAILED) rig_note(rig, call->entity, '!', "", 0);
    if (rig->observe) rig->observe(rig, call, answer);
    return answer;
}

static void note_fault(void *context, const Entity *entity, StateId state, Place place,
                       const char *text) {
    Rig *rig = context;
    (void)state;
    rig_note(rig, entity, '!', "", 0);
    page_add(&rig->messages, "%u: %s\n", (unsigned)place.line, text);
}

static void note_report(void *context, bool is_warning, const char *text) {
    page_add(&((Rig *)context)->messages, "%s%s\n", is_warning ? "warning: " : "", text);
}

static void forget_entity(void *context, const Entity *entity) {
    Rig *rig = context;
    if (rig->forget) rig->forget(rig, entity);
}

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Rig *rig = context;
    if (new_size > old_size && one_in(&rig->hunger, rig->refusal_odds)) return NULL;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

/* ---- Opening and closing -------------------------------------------------------------------- */

Rig *rig_open(void) {
    Rig *rig = grown(NULL, sizeof *rig);
    *rig = (Rig){.memory = {.allocate = allocate, .context = rig, .limit = SIZE_MAX}};
    Limits limits = {.entities = 1000, .events = 1000, .chain = 100, .nesting = 64};
    stance_core_init(&rig->core, &rig->memory, limits);
    rig->core.scripts = (Scripts){.context = rig,
                                  .call = answer_call,
                                  .forget_slot = forget_slot,
                                  .forget_entity = forget_entity,
                                  .fault = note_fault};
    rig->core.watchers = (Watchers){.context = rig, .report = note_report};
    return rig;
}

void rig_close(Rig *rig) {
    Core *core = &rig->core;
    rig->forget = NULL;
    stance_core_clear(core);
    size_t messages = core->play.messages.used;
    size_t references = 0;
    for (size_t i = 0; i < core->payloads.cells.count; i++) {
        references += core->payloads.cells.items[i].references;
    }
    stance_core_free(core);
    size_t slots = rig->live_callbacks;
    size_t bytes = rig->memory.used;
    page_free(&rig->log);
    page_free(&rig->messages);
    free(rig->callbacks);
    free(rig);
    if (messages || references || slots || bytes) {
        fail_msg("left over: %zu messages, %zu references to payloads, %zu slots, %zu bytes",
                 messages, references, slots, bytes);
    }
}

int rig_set_up(void **state) {
    *state = rig_open();
    return 0;
}

int rig_tear_down(void **state) {
    rig_close(*state);
    return 0;
}

/* ---- Playing -------------------------------------------------------------------------------- */

bool rig_try_load(Rig *rig, const char *text) {
    Chart *charts[MOST_MACHINES];
    size_t count = 0;
    bool is_sound = true;
    page_clear(&rig->messages);
    while (is_sound && text[strspn(text, " \n")]) {
        assert_true(count < MOST_MACHINES);
        charts[count] = notation_read(rig, &text);
        is_sound = charts[count++] != NULL;
    }
    Migration *plan = is_sound ? stance_migration_plan_reload(&rig->core, charts, count) : NULL;
    if (plan) stance_migration_run(plan);
    while (!plan && count) stance_chart_free(&rig->core, charts[--count]);
    return plan != NULL;
}

void rig_load(Rig *rig, const char *text) {
    if (!rig_try_load(rig, text)) fail_msg("refused: %s", page_text(&rig->messages));
}

Entity *rig_spawn(Rig *rig, const char *machine) {
    Chart *chart = stance_core_machine(&rig->core, machine, NULL);
    Entity *entity = NULL;
    assert_non_null(chart);
    assert_int_equal(stance_core_spawn(&rig->core, chart, NULL, &entity), RESULT_OK);
    stance_core_finish(&rig->core, true);
    return entity;
}

Entity *rig_start(Rig *rig, const char *text) {
    char machine[WORD_SIZE];
    assert_int_equal(sscanf(text, "%47s", machine), 1);
    rig_load(rig, text);
    Entity *entity = rig_spawn(rig, machine);
    page_clear(&rig->log);
    return entity;
}

void rig_do(Rig *rig, const char *commands) {
    assert_int_not_equal(commands_run(rig, &(Call){0}, commands), ANSWER_FAILED);
    stance_core_finish(&rig->core, true);
}

void rig_send(Rig *rig, const char *events) {
    char event[WORD_SIZE];
    for (int length = 0; sscanf(events, "%47s%n", event, &length) == 1; events += length) {
        assert_int_equal(
            stance_core_dispatch(&rig->core, rig_entity(rig, 1), rig_symbol(rig, event), 0),
            RESULT_OK);
    }
}

void rig_update(Rig *rig, double seconds) {
    Ticks dt = 0;
    assert_true(ticks_from_seconds(seconds, &dt));
    stance_core_update(&rig->core, dt);
}

Entity *rig_entity(const Rig *rig, uint64_t number) {
    const Play *play = &rig->core.play;
    for (size_t i = 0; i < play->roster.count; i++) {
        Entity *entity = play->roster.items[i];
        if (entity && entity->number == number) return entity;
    }
    return NULL;
}

Symbol rig_symbol(Rig *rig, const char *text) {
    unsigned odds = rig->refusal_odds;
    rig->refusal_odds = 0;
    Symbol symbol = stance_core_symbol(&rig->core, text);
    rig->refusal_odds = odds;
    return symbol;
}

Payload rig_payload(Rig *rig, int64_t number) {
    PayloadCell cell = {.as.integer = number, .kind = PAYLOAD_OBJECT};
    return number ? stance_payloads_add(&rig->core.payloads, &rig->memory, cell) : 0;
}

double *rig_variable(Rig *rig, const char *name) {
    Variable *variable = rig->variables;
    while (*variable->name && strcmp(variable->name, name) != 0) {
        assert_true(++variable < rig->variables + MOST_VARIABLES);
    }
    snprintf(variable->name, sizeof variable->name, "%s", name);
    return &variable->value;
}
