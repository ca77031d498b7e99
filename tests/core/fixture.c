#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

#include "migrate/migrate.h"
#include "snapshot/snapshot.h"

/* ---- Text ------------------------------------------------------------------------------------ */

static void *grown(void *block, size_t size) {
    block = realloc(block, size);
    if (!block) abort();
    return block;
}

void test_text_add(TestText *out, const char *format, ...) {
    if (out->capacity - out->length <= MESSAGE_SIZE) {
        out->capacity = out->capacity * 2 + MESSAGE_SIZE + 1;
        out->text = grown(out->text, out->capacity);
    }
    Text text = stance_text_over(out->text + out->length, MESSAGE_SIZE);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&text, format, arguments);
    va_end(arguments);
    out->length += text.length;
}

const char *test_text_get(const TestText *out) {
    return out->length ? out->text : "";
}

void test_text_clear(TestText *out) {
    out->length = 0;
}

void test_text_free(TestText *out) {
    free(out->text);
    *out = (TestText){0};
}

/* ---- The core's hooks ------------------------------------------------------------------------ */

void fixture_note(CoreFixture *fixture, const Entity *entity, char sign, const char *word,
                  Payload payload) {
    TestText *log = &fixture->log;
    const char *gap = log->length ? " " : "";
    if (fixture->logged_at != fixture->core.play.now) {
        fixture->logged_at = fixture->core.play.now;
        test_text_add(log, "%s@%.12g", gap, ticks_to_seconds(fixture->logged_at));
        gap = " ";
    }
    const char signs[] = {sign, 0};
    if (entity && entity->number > 1) {
        test_text_add(log, "%s%u:%s%s", gap, (unsigned)entity->number, signs, word);
    } else {
        test_text_add(log, "%s%s%s", gap, signs, word);
    }
    if (!payload) return;
    const PayloadCell *cell = payload_cell(&fixture->core.payloads, payload);
    assert_true(cell->references > 0);
    if (cell->kind == PAYLOAD_ENTITY) {
        test_text_add(log, "(entity)");
    } else {
        test_text_add(log, "(%d)", (int)cell->as.integer);
    }
}

Slot fixture_add_callback(CoreFixture *fixture, char *commands, char sign) {
    if (fixture->callback_count == fixture->callback_capacity) {
        fixture->callback_capacity = fixture->callback_capacity * 2 + 64;
        fixture->callbacks =
            grown(fixture->callbacks, fixture->callback_capacity * sizeof(TestCallback));
    }
    fixture->callbacks[fixture->callback_count++] = (TestCallback){commands, sign};
    fixture->live_callbacks++;
    return (Slot)fixture->callback_count;
}

static TestCallback *callback_in(const CoreFixture *fixture, Slot slot) {
    assert_in_range(slot, 1, fixture->callback_count);
    assert_non_null(fixture->callbacks[slot - 1].commands);
    return &fixture->callbacks[slot - 1];
}

static void forget_slot(void *context, Slot slot) {
    CoreFixture *fixture = context;
    TestCallback *callback = callback_in(fixture, slot);
    free(callback->commands);
    callback->commands = NULL;
    fixture->live_callbacks--;
}

static Answer answer_call(void *context, Slot slot, Call *call) {
    CoreFixture *fixture = context;
    const TestCallback *callback = callback_in(fixture, slot);
    if (callback->sign) {
        Symbol name = call->entity->chart->states.items[call->state].name;
        fixture_note(fixture, call->entity, callback->sign, core_text(&fixture->core, name),
                     call->payload);
    }
    Answer answer = commands_run(fixture, call, callback->commands);
    if (answer == ANSWER_FAILED) fixture_note(fixture, call->entity, '!', "", 0);
    if (fixture->observe) fixture->observe(fixture, call, answer);
    return answer;
}

static Answer answer_in_batch(void *context, Slot slot, Call *call) {
    CoreFixture *fixture = context;
    assert_non_null(fixture->batch);
    Answer answer = answer_call(context, slot, call);
    if (answer != ANSWER_FAILED) return answer;
    fixture->unwound[call->kind]++;
    longjmp(*fixture->batch, 1);
}

static bool protect(void *context, void (*work)(void *job), void *job) {
    CoreFixture *fixture = context;
    jmp_buf landing;
    assert_null(fixture->batch);
    fixture->batch = &landing;
    if (setjmp(landing)) {
        fixture->batch = NULL;
        return false;
    }
    work(job);
    fixture->batch = NULL;
    return true;
}

static void note_fault(void *context, const Entity *entity, StateId state, Place place,
                       const char *text) {
    CoreFixture *fixture = context;
    (void)state;
    fixture_note(fixture, entity, '!', "", 0);
    test_text_add(&fixture->messages, "%u: %s\n", (unsigned)place.line, text);
}

static void note_report(void *context, bool is_warning, const char *text) {
    test_text_add(&((CoreFixture *)context)->messages, "%s%s\n", is_warning ? "warning: " : "",
                  text);
}

static void forget_entity(void *context, const Entity *entity) {
    CoreFixture *fixture = context;
    if (fixture->forget) fixture->forget(fixture, entity);
}

static double draw_number(void *context) {
    return random_below(&((CoreFixture *)context)->pick_random, 1 << 24) / (double)(1 << 24);
}

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    CoreFixture *fixture = context;
    if (new_size > old_size && one_in(&fixture->allocation_random, fixture->refusal_odds))
        return NULL;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

/* ---- Opening and closing --------------------------------------------------------------------- */

CoreFixture *fixture_open(void) {
    CoreFixture *fixture = grown(NULL, sizeof *fixture);
    *fixture =
        (CoreFixture){.memory = {.allocate = allocate, .context = fixture, .limit = SIZE_MAX}};
    Limits limits = {.entities = 1000, .events = 1000, .chain = 100, .nesting = 64};
    stance_core_init(&fixture->core, &fixture->memory, limits);
    fixture->core.scripts = (Scripts){.context = fixture,
                                      .call = answer_call,
                                      .protect = protect,
                                      .batched_execute = answer_in_batch,
                                      .batched_test = answer_in_batch,
                                      .batched_effect = answer_in_batch,
                                      .forget_slot = forget_slot,
                                      .forget_entity = forget_entity,
                                      .random = draw_number,
                                      .fault = note_fault};
    fixture->core.watchers = (Watchers){.context = fixture, .report = note_report};
    return fixture;
}

void fixture_close(CoreFixture *fixture) {
    Core *core = &fixture->core;
    fixture->forget = NULL;
    stance_core_clear(core);
    size_t messages = core->play.messages.used;
    size_t references = 0;
    for (size_t i = 0; i < core->payloads.cells.count; i++) {
        references += core->payloads.cells.items[i].references;
    }
    stance_core_free(core);
    size_t slots = fixture->live_callbacks;
    size_t bytes = fixture->memory.used;
    test_text_free(&fixture->log);
    test_text_free(&fixture->messages);
    free(fixture->callbacks);
    free(fixture);
    if (messages || references || slots || bytes) {
        fail_msg("left over: %zu messages, %zu references to payloads, %zu slots, %zu bytes",
                 messages, references, slots, bytes);
    }
}

int fixture_set_up(void **state) {
    *state = fixture_open();
    return 0;
}

int fixture_tear_down(void **state) {
    fixture_close(*state);
    return 0;
}

/* ---- Playing --------------------------------------------------------------------------------- */

bool fixture_try_load(CoreFixture *fixture, const char *text) {
    Chart *charts[MAX_MACHINES];
    size_t count = 0;
    bool is_sound = true;
    test_text_clear(&fixture->messages);
    while (is_sound && text[strspn(text, " \n")]) {
        assert_true(count < MAX_MACHINES);
        charts[count] = notation_read(fixture, &text);
        is_sound = charts[count++] != NULL;
    }
    Migration *plan = is_sound ? stance_migration_plan_reload(&fixture->core, charts, count) : NULL;
    if (plan) stance_migration_run(plan);
    while (!plan && count) stance_chart_free(&fixture->core, charts[--count]);
    return plan != NULL;
}

void fixture_load(CoreFixture *fixture, const char *text) {
    if (!fixture_try_load(fixture, text))
        fail_msg("refused: %s", test_text_get(&fixture->messages));
}

Entity *fixture_spawn(CoreFixture *fixture, const char *machine) {
    Chart *chart = stance_core_machine(&fixture->core, machine, NULL);
    Entity *entity = NULL;
    assert_non_null(chart);
    assert_int_equal(stance_core_spawn(&fixture->core, chart, NULL, &entity), RESULT_OK);
    stance_core_finish(&fixture->core, true);
    return entity;
}

Entity *fixture_start(CoreFixture *fixture, const char *text) {
    char machine[NAME_SIZE];
    assert_int_equal(sscanf(text, "%47s", machine), 1);
    fixture_load(fixture, text);
    Entity *entity = fixture_spawn(fixture, machine);
    test_text_clear(&fixture->log);
    return entity;
}

void fixture_do(CoreFixture *fixture, const char *commands) {
    assert_int_not_equal(commands_run(fixture, &(Call){0}, commands), ANSWER_FAILED);
    stance_core_finish(&fixture->core, true);
}

void fixture_send(CoreFixture *fixture, const char *events) {
    char event[NAME_SIZE];
    for (int length = 0; sscanf(events, "%47s%n", event, &length) == 1; events += length) {
        assert_int_equal(stance_core_dispatch(&fixture->core, fixture_entity(fixture, 1),
                                              fixture_symbol(fixture, event), 0),
                         RESULT_OK);
    }
}

void fixture_update(CoreFixture *fixture, double seconds) {
    Ticks dt = 0;
    assert_true(ticks_from_seconds(seconds, &dt));
    stance_core_update(&fixture->core, dt);
}

static Buffer save(CoreFixture *fixture, Snapshot *snapshot) {
    Buffer bytes = {.memory = &fixture->memory};
    assert_true(stance_snapshot_survey(&fixture->core, snapshot));
    stance_snapshot_write(&fixture->core, snapshot, &bytes);
    assert_false(bytes.no_memory);
    return bytes;
}

/* The scripts' side saves the values of objects. Here an object's value is in its cell. */
static void copy_objects(Payloads *payloads, const Snapshot *from, const Snapshot *to) {
    assert_int_equal(to->objects.count, from->objects.count);
    for (size_t i = 0; i < to->objects.count; i++) {
        PayloadCell *cell = payload_cell(payloads, to->objects.items[i].payload);
        const PayloadCell *original = payload_cell(payloads, from->objects.items[i].payload);
        cell->as = original->as;
        cell->kind = original->kind;
    }
}

void fixture_save_and_restore(CoreFixture *fixture) {
    Core *core = &fixture->core;
    Snapshot written = {0}, read = {0}, again = {0};
    Buffer bytes = save(fixture, &written);
    assert_true(stance_snapshot_survey(core, &read));
    read.entities.count = 0;

    Simulation original = core->play;
    core->play = (Simulation){0};
    Reader in = reader_of(&bytes, 0);
    stance_snapshot_read(core, &read, &in);
    if (in.fault) fail_msg("the save is refused: %s", in.fault);
    assert_int_equal(reader_left(&in), 0);
    copy_objects(&core->payloads, &written, &read);
    stance_play_free(core, &original);

    Buffer bytes_again = save(fixture, &again);
    assert_int_equal(bytes_again.size, bytes.size);
    assert_memory_equal(bytes_again.bytes, bytes.bytes, bytes.size);
    stance_buffer_free(&bytes);
    stance_buffer_free(&bytes_again);
    stance_snapshot_free(core->memory, &written);
    stance_snapshot_free(core->memory, &read);
    stance_snapshot_free(core->memory, &again);
}

Entity *fixture_entity(const CoreFixture *fixture, uint64_t number) {
    const Simulation *play = &fixture->core.play;
    for (size_t i = 0; i < play->roster.count; i++) {
        Entity *entity = play->roster.items[i];
        if (entity && entity->number == number) return entity;
    }
    return NULL;
}

Symbol fixture_symbol(CoreFixture *fixture, const char *text) {
    unsigned odds = fixture->refusal_odds;
    fixture->refusal_odds = 0;
    Symbol symbol = stance_core_symbol(&fixture->core, text);
    fixture->refusal_odds = odds;
    return symbol;
}

Payload fixture_payload(CoreFixture *fixture, int64_t number) {
    PayloadCell cell = {.as.integer = number, .kind = PAYLOAD_OBJECT};
    return number ? stance_payloads_add(&fixture->core.payloads, &fixture->memory, cell) : 0;
}

double *fixture_variable(CoreFixture *fixture, const char *name) {
    Variable *variable = fixture->variables;
    while (*variable->name && strcmp(variable->name, name) != 0) {
        assert_true(++variable < fixture->variables + MAX_VARIABLES);
    }
    snprintf(variable->name, sizeof variable->name, "%s", name);
    return &variable->value;
}
