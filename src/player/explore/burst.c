#include "explore/burst.h"

enum {
    USUAL_MOVES = 20,
    MOVES_AFTER_NOVELTY = 12,
    MAX_MOVES = 150,
    MEASURED_MOVES = 10,
    DRAWN_MOVES = 6
};

/* A snapshot costs as much as many frames, so the finer views may ask for only a few in a burst. */
static const int snapshots_by_view[VIEW_COUNT] = {MAX_MOVES, MAX_MOVES, MAX_MOVES, 8, 2};

void burst_clear(Burst *burst) {
    for (size_t i = 0; i < burst->discoveries.count; i++)
        stance_buffer_free(&burst->discoveries.items[i].snapshot);
    burst->input.count = burst->discoveries.count = burst->novelties.count = burst->visited.count =
        0;
    burst->frames_to_goal = burst->frames_to_unsaved = 0;
    burst->error.key = 0;
    variables_clear(&burst->found);
    stance_index_map_free(&burst->seen, NULL);
}

void burst_free(Burst *burst) {
    burst_clear(burst);
    LIST_FREE(NULL, burst->input);
    LIST_FREE(NULL, burst->discoveries);
    LIST_FREE(NULL, burst->novelties);
    LIST_FREE(NULL, burst->visited);
    LIST_FREE(NULL, burst->features);
    variables_free(&burst->found);
    for (size_t i = 0; i < sizeof burst->looks / sizeof *burst->looks; i++)
        game_sample_free(&burst->looks[i]);
}

/* Goes back to the start. `variation` tells the plays of one burst apart. */
static bool begin(Burst *burst, Playtest *game, RandomInput *random, uint64_t variation) {
    HeldActions held = burst->from->held;
    InputPolicy earlier = burst->kind == BURST_MEASURE ? (InputPolicy){0} : burst->from->policy;
    *random =
        random_input_begin(burst->seed + variation, game->setup->actions.count, held, earlier);
    burst->policy = random->policy;
    burst->input.count = 0;
    const Buffer *snapshot = &burst->from->snapshot;
    return snapshot->size ? playtest_restore(game, snapshot, held) : playtest_start(game);
}

/* False if the burst is over. The input then ends with the frame that ended it. */
static bool play_move(Burst *burst, Playtest *game, RandomInput *random) {
    size_t frame = burst->input.count;
    random_input_add_move(random, &burst->input);
    for (; frame < burst->input.count; frame++) {
        bool goes_on = playtest_frame(game, burst->input.items[frame]) &&
                       (burst->kind != BURST_DRAW || playtest_draw(game));
        if (game->has_reached_goal && !burst->frames_to_goal && burst->kind == BURST_SEARCH)
            burst->frames_to_goal = frame + 1;
        if (goes_on) continue;
        burst->error = game->error;
        burst->input.count = frame + 1;
        return false;
    }
    return true;
}

/* ---- Searching ------------------------------------------------------------------------------ */

static void look(Burst *burst, Playtest *game) {
    GameSample *sample = burst->looks;
    game_sample_take(sample, playtest_host(game), DETAIL_QUICK);
    if (!burst->targets && !variables_cover(burst->variables, &burst->found, sample)) {
        game_sample_take(sample, playtest_host(game), DETAIL_NAMED);
        variables_notice(burst->variables, &burst->found, sample);
    }
    burst->features.count = 0;
    for (size_t i = 0; i < game->rules.count; i++) LIST_PUSH(burst->features, game->rules.items[i]);
    game->rules.count = 0;
    features_add(&burst->features, burst->variables, sample);
}

/* Collects the features that the archive wants. Returns the coarsest of their views, or VIEW_COUNT.
 * `is_new` is set if a fact or a place had never been seen. */
static FeatureView weigh_features(Burst *burst, bool *is_new) {
    FeatureView coarsest = VIEW_COUNT;
    for (size_t i = 0; i < burst->features.count; i++) {
        Feature feature = burst->features.items[i];
        if (stance_index_map_get(&burst->seen, feature.key)) continue;
        require_memory(stance_index_map_put(&burst->seen, NULL, feature.key, 1));
        ArchiveEntry *entry = archive_find(burst->archive, feature);
        if (entry) LIST_PUSH(burst->visited, entry);
        if (!archive_wants(burst->archive, feature, burst->from->frames + burst->input.count))
            continue;
        LIST_PUSH(burst->novelties, feature);
        *is_new |= !entry && feature.view <= VIEW_PLACE;
        if (feature.view < coarsest) coarsest = feature.view;
    }
    return coarsest;
}

static void search(Burst *burst, Playtest *game) {
    RandomInput random;
    if (!begin(burst, game, &random, 0)) return;
    int snapshots[VIEW_COUNT] = {0};
    size_t bytes = 0;
    size_t moves = rng_one_in(&random.rng, 16) ? MAX_MOVES / 2 : USUAL_MOVES;
    for (size_t move = 0; move < moves && move < MAX_MOVES && play_move(burst, game, &random);
         move++) {
        look(burst, game);
        uint64_t whole = burst->features.items[burst->features.count - 1].key;
        if (burst->targets && stance_index_map_get(burst->targets, whole))
            burst->frames_to_goal = burst->input.count;
        if (burst->targets && burst->frames_to_goal) return;

        size_t known = burst->novelties.count;
        bool is_new = false;
        FeatureView view = weigh_features(burst, &is_new);
        if (view == VIEW_COUNT) continue;
        Discovery discovery = {burst->input.count, burst->novelties.count, whole, {0}};
        bool is_kept = snapshots[view]++ < snapshots_by_view[view] && bytes < burst->snapshot_room;
        if (is_kept && playtest_snapshot(game, &discovery.snapshot)) {
            bytes += discovery.snapshot.size;
            LIST_PUSH(burst->discoveries, discovery);
            if (is_new && moves < move + MOVES_AFTER_NOVELTY) moves = move + MOVES_AFTER_NOVELTY;
            continue;
        }
        if (is_kept && !burst->frames_to_unsaved) burst->frames_to_unsaved = burst->input.count;
        stance_buffer_free(&discovery.snapshot);
        burst->novelties.count = known;
    }
}

/* ---- Measuring and drawing ------------------------------------------------------------------ */

static void look_closely(Burst *burst, Playtest *game, GameSample *sample) {
    game_sample_take(sample, playtest_host(game), DETAIL_QUICK);
    if (variables_cover(&(Variables){0}, &burst->found, sample)) return;
    game_sample_take(sample, playtest_host(game), DETAIL_NAMED);
    variables_notice(burst->variables, &burst->found, sample);
}

static void measure(Burst *burst, Playtest *game) {
    enum { RING = 3 };
    GameSample *ring = burst->looks, *start = &burst->looks[RING];
    RandomInput random;
    if (!begin(burst, game, &random, 0)) return;
    look_closely(burst, game, start);
    const GameSample *earlier = NULL, *before = start;
    for (int move = 0; move < MEASURED_MOVES; move++) {
        if (!play_move(burst, game, &random)) return;
        if (game->was_interrupted) return;
        GameSample *after = &ring[move % RING];
        look_closely(burst, game, after);
        variables_watch_move(&burst->found, earlier, before, after);
        earlier = before;
        before = after;
    }

    if (!begin(burst, game, &random, 1)) return;
    for (int move = 0; move < MEASURED_MOVES; move++)
        if (!play_move(burst, game, &random)) return;
    /* A pause or a load changes everything, so every variable would seem to follow the input. */
    if (game->was_interrupted) return;
    GameSample *other = &ring[MEASURED_MOVES % RING];
    game_sample_take(other, playtest_host(game), DETAIL_QUICK);
    variables_watch_trial(&burst->found, start, before, other);
}

static void draw(Burst *burst, Playtest *game) {
    RandomInput random;
    if (!begin(burst, game, &random, 0)) return;
    if (!playtest_draw(game)) {
        burst->error = game->error;
        return;
    }
    for (int move = 0; move < DRAWN_MOVES && play_move(burst, game, &random); move++) continue;
}

void burst_play(Burst *burst, Playtest *game) {
    switch (burst->kind) {
    case BURST_SEARCH: search(burst, game); break;
    case BURST_MEASURE: measure(burst, game); break;
    case BURST_DRAW: draw(burst, game); break;
    }
}
