#include "explore/desync.h"

#include "explore/confirm.h"
#include "explore/shrink.h"
#include "save/changed_locals.h"

enum {
    MOVES_AFTER = 30, /* of random play, past the situation */
    FRAMES_BETWEEN_LOOKS = 16,
    CHECKS_AT_ONCE = 8,
    START_COST = 400, /* the cost of loading the scripts twice, in frames */
    SHRINKING_EFFORT = 150000
};

typedef struct Desync {
    uint64_t key; /* 0 if the two copies agreed */
    size_t saved_at, differs_at;
    bool is_unsaved;
    Buffer difference; /* in words */
    Buffer locals;     /* names the locals that had changed by the save */
    uint64_t locals_key;
    ScriptError error; /* the one that ended the uninterrupted play */
} Desync;

static void desync_free(Desync *desync) {
    stance_buffer_free(&desync->difference);
    stance_buffer_free(&desync->locals);
}

/* ---- Comparing ------------------------------------------------------------------------------ */

/* Hashes a variable's name without its indexes, so that the same fault in two orcs has one key. */
static uint64_t key_of_name(const char *name) {
    uint64_t key = HASH_START;
    for (; *name; name++)
        if (!strchr("[0123456789]", *name)) key = hash_add(key, (unsigned char)*name);
    return key | 1;
}

static bool has_variable(const GameSample *sample, uint64_t variable) {
    for (size_t i = 0; i < sample->readings.count; i++)
        if (sample->readings.items[i].variable == variable) return true;
    return false;
}

static void compare_variables(const GameSample *straight, const GameSample *loaded,
                              Desync *desync) {
    for (size_t i = 0; i < straight->readings.count || i < loaded->readings.count; i++) {
        const VariableReading *a =
            i < straight->readings.count ? &straight->readings.items[i] : NULL;
        const VariableReading *b = i < loaded->readings.count ? &loaded->readings.items[i] : NULL;
        if (a && b && a->variable == b->variable && a->value == b->value) continue;
        if (a && b && a->variable != b->variable)
            *(has_variable(loaded, a->variable) ? &a : &b) = NULL;
        const char *name = a ? reading_name(straight, a) : b ? reading_name(loaded, b) : "";
        buffer_print(&desync->difference,
                     "%s is %s in the loaded game, but %s in the one that played on", name,
                     b ? reading_text(loaded, b) : "nil", a ? reading_text(straight, a) : "nil");
        desync->key = key_of_name(name);
        return;
    }
}

static void compare(Playtest *straight, Playtest *loaded, GameSample looks[2], Desync *desync) {
    if (loaded->error.key && loaded->error.key != straight->error.key) {
        buffer_print(&desync->difference, "only the loaded game fails: %s", loaded->error.text);
        desync->key = hash_number(loaded->error.key, 0) | 1;
        return;
    }
    game_sample_take(&looks[0], playtest_host(straight), DETAIL_FULL);
    game_sample_take(&looks[1], playtest_host(loaded), DETAIL_FULL);
    compare_variables(&looks[0], &looks[1], desync);
    if (desync->key || straight->history == loaded->history) return;
    buffer_print(&desync->difference,
                 "the loaded game prints something else, or takes another step");
    desync->key = key_of_name("steps");
}

static void note_changed_locals(Playtest *game, Desync *desync) {
    enum { MAX_SHOWN = 5 };
    LocalReport locals[MAX_LOCAL_REPORTS];
    size_t count = stance_changed_locals(playtest_host(game), locals);
    for (size_t i = 0; i < count; i++) {
        const LocalReport *local = &locals[i];
        desync->locals_key = hash_text(hash_text(desync->locals_key, local->file), local->name);
        if (i < MAX_SHOWN)
            buffer_print(&desync->locals,
                         "\n%s:%d: play has changed %sthe local '%s', which no save holds; keep it "
                         "in self or world",
                         local->file, local->line, local->is_inside ? "the table in " : "",
                         local->name);
    }
}

static void play_both(Playtest *straight, Playtest *loaded, const InputTrack *track, size_t stride,
                      Desync *desync) {
    GameSample looks[2] = {0};
    straight->history = loaded->history = 0;
    bool goes_on = true;
    for (size_t frame = desync->saved_at; frame < track->count && goes_on && !desync->key;
         frame++) {
        HeldActions held = track->items[frame] & ~SAVE_MARK;
        goes_on = playtest_frame(straight, held);
        goes_on &= playtest_frame(loaded, held);
        desync->differs_at = frame + 1;
        if (!goes_on || straight->history != loaded->history || frame % stride == 0 ||
            frame + 1 == track->count)
            compare(straight, loaded, looks, desync);
    }
    game_sample_free(&looks[0]);
    game_sample_free(&looks[1]);
}

/* Saves at the input's mark, and compares every `stride` frames. Free the result. */
static Desync check(Playtest *straight, const InputTrack *track, size_t stride) {
    Desync desync = {0};
    bool goes_on = playtest_start(straight);
    for (;
         goes_on && desync.saved_at < track->count && !(track->items[desync.saved_at] & SAVE_MARK);
         desync.saved_at++)
        goes_on = playtest_frame(straight, track->items[desync.saved_at]);
    desync.error = straight->error;
    if (!goes_on || desync.saved_at == track->count) return desync;

    Buffer snapshot = {0};
    Playtest loaded = {.setup = straight->setup};
    desync.differs_at = desync.saved_at;
    desync.is_unsaved = !playtest_snapshot(straight, &snapshot);
    if (desync.is_unsaved || !playtest_start_from(&loaded, &snapshot, straight->held)) {
        const char *why =
            desync.is_unsaved ? stance_error(playtest_host(straight)) : loaded.error.text;
        buffer_print(&desync.difference, "%s", why);
        desync.key = key_of_name(why);
    } else {
        note_changed_locals(straight, &desync);
        play_both(straight, &loaded, track, stride, &desync);
        desync.error = straight->error;
    }
    straight->frames_played += loaded.frames_played + START_COST;
    playtest_free(&loaded);
    stance_buffer_free(&snapshot);
    return desync;
}

/* ---- Reporting ------------------------------------------------------------------------------ */

static bool shows_desync(const void *key, Playtest *game, InputTrack *track) {
    Desync desync = check(game, track, FRAMES_BETWEEN_LOOKS);
    desync_free(&desync);
    if (desync.key != *(const uint64_t *)key) return false;
    track->count = desync.differs_at > desync.saved_at ? desync.differs_at : desync.saved_at + 1;
    return true;
}

static void describe(Desync *desync, Buffer *text) {
    buffer_print(text, desync->is_unsaved
                           ? "The game cannot be saved at "
                           : "The game goes differently if it is saved and loaded at ");
    add_moment(text, desync->saved_at);
    if (!desync->is_unsaved) {
        buffer_print(text, ".\nAt ");
        add_moment(text, desync->differs_at);
    }
    buffer_print(text, "%s %s%s", desync->is_unsaved ? ":" : ",", buffer_text(&desync->difference),
                 buffer_text(&desync->locals));
}

static void confirm_desync(Workers *workers, Findings *findings, uint64_t key, InputTrack *track) {
    if (!findings_should_confirm(findings, key) || !shows_desync(&key, workers->games, track))
        return;
    shrink(workers, track, shows_desync, &key, SHRINKING_EFFORT);
    Desync desync = check(workers->games, track, 1);
    /* Key the finding by the locals, since one local can cause differences in many fields. */
    uint64_t cause = desync.locals_key ? desync.locals_key | 1 : hash_number(desync.key, 1) | 1;
    if (desync.key && !findings_has_reported(findings, cause)) {
        Buffer text = {0};
        describe(&desync, &text);
        findings_report(findings, FINDING_DESYNC, cause, track, buffer_text(&text));
        stance_buffer_free(&text);
    }
    if (desync.key) findings_mark_reported(findings, key);
    desync_free(&desync);
}

void desync_confirm_unsaved(Workers *workers, Findings *findings, InputTrack *track) {
    enum { UNSAVED_KEY = 3 };
    if (!findings_should_confirm(findings, UNSAVED_KEY)) return;
    LIST_PUSH(*track, SAVE_MARK);
    Desync desync = check(workers->games, track, 1);
    if (desync.key) confirm_desync(workers, findings, desync.key, track);
    desync_free(&desync);
}

/* ---- A round -------------------------------------------------------------------------------- */

typedef struct DesyncRound {
    InputTrack tracks[CHECKS_AT_ONCE];
    Desync results[CHECKS_AT_ONCE];
} DesyncRound;

static void plan_check(Search *search, InputTrack *track) {
    Rng *rng = &search->rng;
    const Situation *chosen = archive_choose(&search->archive, search->variables, rng);
    const Situation *situation = chosen ? chosen : search->start;
    situation_input(situation, track);
    RandomInput random =
        random_input_begin(rng_next(rng), search->workers->games->setup->actions.count,
                           situation->held, situation->policy);
    for (int move = 0; move < MOVES_AFTER; move++) random_input_add_move(&random, track);
    size_t moment = rng_one_in(rng, 3) ? situation->frames : rng_below(rng, track->count);
    track->items[moment] |= SAVE_MARK;
}

static void run_check(void *context, size_t index, Playtest *game) {
    DesyncRound *round = context;
    round->results[index] = check(game, &round->tracks[index], FRAMES_BETWEEN_LOOKS);
}

uint64_t desync_round(Search *search, Findings *findings) {
    Workers *workers = search->workers;
    DesyncRound round = {0};
    for (size_t i = 0; i < CHECKS_AT_ONCE; i++) plan_check(search, &round.tracks[i]);
    uint64_t frames = workers_frames_played(workers);
    workers_run(workers, CHECKS_AT_ONCE, run_check, &round);
    frames = workers_frames_played(workers) - frames;
    for (size_t i = 0; i < CHECKS_AT_ONCE; i++) {
        Desync *desync = &round.results[i];
        InputTrack *track = &round.tracks[i];
        if (desync->key) {
            confirm_desync(workers, findings, desync->key, track);
        } else if (desync->error.key) {
            for (size_t frame = 0; frame < track->count; frame++) track->items[frame] &= ~SAVE_MARK;
            confirm_error(workers, findings, &desync->error, track);
        }
        desync_free(desync);
        LIST_FREE(NULL, *track);
    }
    return frames + 1;
}
