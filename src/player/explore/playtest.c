#include "explore/playtest.h"

#include "api/last_failure.h"
#include "hash.h"
#include "ticks.h"
#include "watchdog_timer.h"

enum { MAX_NOTED_RULES = 256 }; /* between samples; a crowd repeats the same few */

/* ---- Listening ------------------------------------------------------------------------------ */

static bool is_goal_machine(const PlaytestSetup *setup, const char *machine) {
    return setup->goal_machine.size && strcmp(machine, setup->goal_machine.bytes) == 0;
}

static void on_step(void *context, const stance_step *step) {
    Playtest *playtest = context;
    if (step->change_count == 0 && step->rule_count == 0) return;
    coverage_add(&playtest->coverage, step);
    uint64_t machine = hash_text(HASH_START, step->machine);
    playtest->history = hash_number(playtest->history ^ machine, step->number);
    for (int i = 0; i < step->rule_count; i++) {
        uint64_t rule = hash_number(machine, (uint64_t)step->rules[i]) | 1;
        playtest->history = hash_number(playtest->history, rule);
        if (playtest->rules.count < MAX_NOTED_RULES)
            LIST_PUSH(playtest->rules, ((Feature){.key = rule, .view = VIEW_FACT}));
    }
    for (int i = 0; i < step->change_count; i++) {
        const stance_change *change = &step->changes[i];
        playtest->history = hash_number(playtest->history + change->kind, (uint64_t)change->state);
        playtest->was_interrupted |=
            change->kind == STANCE_CHANGE_SUSPEND || change->kind == STANCE_CHANGE_RESUME;
        playtest->has_reached_goal |= change->kind == STANCE_CHANGE_ENTER &&
                                      change->state == playtest->setup->goal_state &&
                                      is_goal_machine(playtest->setup, step->machine);
    }
}

/* An address, as in "table: 0x55d0", differs between any two copies of a game. */
static void on_print(void *context, const char *text) {
    Playtest *playtest = context;
    if (!strstr(text, ": 0x")) playtest->history = hash_text(playtest->history, text);
}

/* ---- Errors --------------------------------------------------------------------------------- */

static bool fail(Playtest *playtest, const char *text, const char *file, int line) {
    ScriptError *error = &playtest->error;
    *error = (ScriptError){.is_runaway = strstr(text, "runaway loop") != NULL};
    Text kept = stance_text_over(error->text, sizeof error->text);
    stance_text_add(&kept, "%s", text);
    /* A runaway loop's line is ignored, since the watchdog may stop it at any line. */
    uint64_t place = hash_text(HASH_START, file ? file : text);
    error->key = hash_number(place, error->is_runaway ? 0 : (uint64_t)line) | 1;
    return false;
}

static bool can_go_on(Playtest *playtest) {
    Session *session = &playtest->session;
    const stance_problem_info *fault = stance_host_play_fault(session->host);
    if (fault) return fail(playtest, fault->text, fault->file, fault->line);
    if (session->problem.size) return fail(playtest, buffer_text(&session->problem), NULL, 0);
    playtest->has_ended =
        session->requests.quit ||
        (session->requests.count == 0 && stance_entities(session->host, NULL, NULL, 0) == 0);
    return !playtest->has_ended;
}

/* ---- Starting ------------------------------------------------------------------------------- */

static void forget_last_play(Playtest *playtest, HeldActions held) {
    playtest->held = held;
    playtest->error.key = playtest->history = 0;
    playtest->has_reached_goal = playtest->has_ended = playtest->was_interrupted = false;
    playtest->rules.count = playtest->session.problem.size = 0;
}

static bool load_scripts(Playtest *playtest) {
    const PlaytestSetup *setup = playtest->setup;
    Session *session = &playtest->session;
    playtest_close(playtest);
    require_memory(session_open(session, setup->folder, setup->seed, false));
    playtest->is_open = session->stops_on_error = true;
    session->on_print = on_print;
    session->notice_context = playtest;
    session_set_silent(session, true);
    require_memory(stance_add_trace(session->host, on_step, playtest) == STANCE_OK);
    if (session_load(session, setup->folder)) return true;
    fail(playtest, stance_error(session->host), NULL, 0);
    playtest_close(playtest);
    return false;
}

static bool is_at_goal(const Playtest *playtest) {
    const PlaytestSetup *setup = playtest->setup;
    stance_host *host = playtest_host(playtest);
    if (!setup->goal_machine.size) return false;
    LIST(stance_entity) entities = {0};
    size_t count = stance_entities(host, setup->goal_machine.bytes, NULL, 0);
    require_memory(LIST_RESERVE(NULL, entities, count));
    stance_entities(host, setup->goal_machine.bytes, entities.items, count);
    bool is_there = false;
    for (size_t i = 0; i < count && !is_there; i++)
        is_there = stance_activity_at(host, entities.items[i], setup->goal_state)->active;
    LIST_FREE(NULL, entities);
    return is_there;
}

bool playtest_start(Playtest *playtest) {
    const Buffer *save = &playtest->setup->start;
    Session *session = &playtest->session;
    if (!load_scripts(playtest)) return false;
    forget_last_play(playtest, 0);
    Record restore = {.kind = RECORD_RESTORE, .text = save->bytes, .size = save->size};
    if (!(save->size ? router_dispatch(&session->router, &restore) : session_begin(session)))
        return fail(playtest, stance_error(session->host), NULL, 0);
    playtest->has_reached_goal |= is_at_goal(playtest);
    return can_go_on(playtest);
}

bool playtest_restore(Playtest *playtest, const Buffer *snapshot, HeldActions held) {
    if (!playtest->is_open && !load_scripts(playtest)) return false;
    forget_last_play(playtest, held);
    return session_restore(&playtest->session, snapshot->bytes, snapshot->size) ||
           fail(playtest, stance_error(playtest_host(playtest)), NULL, 0);
}

bool playtest_start_from(Playtest *playtest, const Buffer *snapshot, HeldActions held) {
    playtest_close(playtest);
    return playtest_restore(playtest, snapshot, held);
}

bool playtest_snapshot(Playtest *playtest, Buffer *snapshot) {
    snapshot->size = 0;
    return session_snapshot(&playtest->session, snapshot);
}

/* ---- Playing -------------------------------------------------------------------------------- */

static void add_records(Playtest *playtest, RecordKind kind, HeldActions changed) {
    for (int i = 0; changed; i++, changed >>= 1) {
        if (!(changed & 1)) continue;
        Record record = record_of_text(kind, playtest->setup->actions.names[i].bytes);
        record_write(&playtest->records, &record);
    }
}

bool playtest_frame(Playtest *playtest, HeldActions held) {
    held &= ~SAVE_MARK;
    playtest->records.size = 0;
    add_records(playtest, RECORD_RELEASE_ACTION, playtest->held & ~held);
    add_records(playtest, RECORD_PRESS_ACTION, held & ~playtest->held);
    playtest->held = held;
    playtest->frames_played++;
    double before = stance_time(playtest_host(playtest));
    session_play_frame(&playtest->session, reader_of(&playtest->records, 0),
                       TICKS_PER_SECOND / EXPLORED_FRAMES_PER_SECOND);
    playtest->was_interrupted |= stance_time(playtest_host(playtest)) <= before;
    return can_go_on(playtest);
}

/* With no canvas begun, gfx checks its arguments and paints nothing. */
bool playtest_draw(Playtest *playtest) {
    watchdog_watch(playtest_host(playtest));
    stance_draw(playtest_host(playtest));
    bool goes_on = can_go_on(playtest);
    playtest->error.in_draw = playtest->error.key != 0;
    return goes_on;
}

/* ---- Ending --------------------------------------------------------------------------------- */

void playtest_leave_thread(Playtest *playtest) {
    if (playtest->is_open) watchdog_forget(playtest_host(playtest));
}

void playtest_close(Playtest *playtest) {
    if (playtest->is_open) session_close(&playtest->session);
    playtest->is_open = false;
}

void playtest_free(Playtest *playtest) {
    playtest_close(playtest);
    coverage_free(&playtest->coverage);
    LIST_FREE(NULL, playtest->rules);
    stance_buffer_free(&playtest->records);
}
