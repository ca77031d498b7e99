#include "explore/soft_lock.h"

#include "explore/shrink.h"

enum {
    /* A search is exhausted once it has seen nothing new for this many frames, for three times as
     * long as its discoveries took, and for as long as the first win took. */
    QUIET_FRAMES = 60000,
    MAX_FRAMES = 1500000, /* from one suspect */
    SHRINKING_EFFORT = 100000,
    SUSPECTS_AT_ONCE = 64, /* candidates examined to find one worth a search */
    MAX_NAMED_FACTS = 6,
    UNEXPLAINED_KEY = 5
};

static bool set_has(const IndexMap *set, uint64_t key) {
    return key && stance_index_map_get(set, key);
}

static void set_add(IndexMap *set, uint64_t key) {
    if (key) require_memory(stance_index_map_put(set, NULL, key, 1));
}

static uint64_t whole_of(const Variables *variables, const GameSample *sample) {
    Features features = {0};
    features_add(&features, variables, sample);
    uint64_t whole = features.items[features.count - 1].key;
    LIST_FREE(NULL, features);
    return whole;
}

static void note_winnable(SoftLocks *locks, const GameSample *sample) {
    set_add(&locks->winnable, whole_of(&locks->variables, sample));
    for (size_t i = 0; i < sample->readings.count; i++)
        set_add(&locks->winnable_facts,
                features_fact_of(&locks->variables, &sample->readings.items[i]));
}

/* Copies what the main search has learnt, and starts again from the winning input. */
static void refresh(SoftLocks *locks) {
    Playtest *game = locks->main->workers->games;
    variables_clear(&locks->variables);
    variables_merge(&locks->variables, locks->main->variables);
    locks->variables.revision = locks->main->variables->revision;
    locks->copied_at = locks->main->frames;
    if (!locks->frames_to_win) locks->frames_to_win = locks->main->frames;
    stance_index_map_free(&locks->winnable, NULL);
    stance_index_map_free(&locks->winnable_facts, NULL);
    bool goes_on = playtest_start(game);
    for (size_t frame = 0; goes_on; frame++) {
        game_sample_take(&locks->suspect, playtest_host(game), DETAIL_QUICK);
        note_winnable(locks, &locks->suspect);
        goes_on = frame < locks->win.count && playtest_frame(game, locks->win.items[frame]);
    }
}

/* ---- Choosing a suspect --------------------------------------------------------------------- */

/* A top-level final state is an ending that the designer meant, such as losing. */
static bool is_at_an_ending(stance_host *host, const char *machine) {
    stance_entity entity;
    const stance_state_info *info;
    if (stance_entities(host, machine, &entity, 1) != 1) return false;
    for (int state = 1; (info = stance_state_at(host, machine, state)); state++)
        if (info->final && info->parent == 0 && stance_activity_at(host, entity, state)->active)
            return true;
    return false;
}

static bool is_suspect(SoftLocks *locks, const Situation *situation) {
    Playtest *game = locks->main->workers->games;
    if (!situation || situation->is_past_goal || !situation->snapshot.size ||
        !playtest_restore(game, &situation->snapshot, situation->held))
        return false;
    stance_host *host = playtest_host(game);
    if (is_at_an_ending(host, "main") || is_at_an_ending(host, game->setup->goal_machine.bytes))
        return false;
    game_sample_take(&locks->suspect, host, DETAIL_NAMED);
    locks->suspect_whole = whole_of(&locks->variables, &locks->suspect);
    if (set_has(&locks->winnable, locks->suspect_whole)) note_winnable(locks, &locks->suspect);
    for (size_t i = 0; i < locks->suspect.readings.count; i++)
        if (set_has(&locks->stuck,
                    features_fact_of(&locks->variables, &locks->suspect.readings.items[i])))
            return false;
    return !set_has(&locks->winnable, locks->suspect_whole) &&
           !set_has(&locks->stuck, locks->suspect_whole);
}

static void begin_search(SoftLocks *locks, const Situation *situation) {
    Search *main = locks->main;
    situation_input(situation, &locks->way_in);
    locks->search = (Search){.workers = main->workers,
                             .variables = &locks->variables,
                             .targets = &locks->winnable,
                             .archive.max_bytes = main->archive.max_bytes / 4,
                             .rng = {rng_next(&main->rng)}};
    Buffer snapshot = {0};
    buffer_add(&snapshot, situation->snapshot.bytes, situation->snapshot.size);
    search_begin(&locks->search, &snapshot, situation->held);
}

/* Coarse views come first: a trap is most often a new fact. */
static bool find_suspect(SoftLocks *locks) {
    const Archive *archive = &locks->main->archive;
    int looked = 0;
    for (int view = 0; view < VIEW_WHOLE; view++)
        while (locks->next[view] < archive->entries[view].count && looked++ < SUSPECTS_AT_ONCE) {
            const Situation *situation =
                archive->entries[view].items[locks->next[view]++].situation;
            locks->frames += FRAMES_PER_MOVE;
            if (!is_suspect(locks, situation)) continue;
            begin_search(locks, situation);
            return true;
        }
    return looked > 0;
}

/* ---- Reporting ------------------------------------------------------------------------------ */

static bool leads_in(const void *context, Playtest *game, InputTrack *track) {
    const SoftLocks *locks = context;
    bool goes_on = playtest_start(game);
    for (size_t frame = 0; goes_on && frame < track->count; frame++)
        goes_on = playtest_frame(game, track->items[frame]);
    if (!goes_on || game->has_reached_goal) return false;
    GameSample sample = {0};
    game_sample_take(&sample, playtest_host(game), DETAIL_QUICK);
    bool is_there = whole_of(&locks->variables, &sample) == locks->suspect_whole;
    game_sample_free(&sample);
    return is_there;
}

/* Names the facts that held all through the search and never on a winning route, and remembers them
 * as this trap's marks. Returns how many there are. */
static size_t describe_trap(SoftLocks *locks, Buffer *text) {
    const GameSample *suspect = &locks->suspect;
    uint64_t bursts = locks->search.rounds * locks->search.workers->count;
    size_t count = 0;
    for (const VariableReading *reading = suspect->readings.items;
         reading < suspect->readings.items + suspect->readings.count; reading++) {
        uint64_t fact = features_fact_of(&locks->variables, reading);
        const ArchiveEntry *entry =
            fact ? archive_find(&locks->search.archive, (Feature){.key = fact, .view = VIEW_FACT})
                 : NULL;
        if (!entry || entry->visits < bursts - bursts / 8 || set_has(&locks->winnable_facts, fact))
            continue;
        set_add(&locks->stuck, fact);
        if (count++ < MAX_NAMED_FACTS)
            buffer_print(text, "%s%s is %s", count == 1 ? "\nUnlike on any way that won, " : ", ",
                         reading_name(suspect, reading), reading_text(suspect, reading));
    }
    if (count) buffer_print(text, ".");
    return count;
}

static void report(SoftLocks *locks) {
    const Archive *archive = &locks->search.archive;
    bool is_known = false;
    for (size_t i = 0; i < archive->entries[VIEW_WHOLE].count; i++) {
        const Situation *situation = archive->entries[VIEW_WHOLE].items[i].situation;
        is_known |= situation && set_has(&locks->stuck, situation->whole);
        if (situation) set_add(&locks->stuck, situation->whole);
    }
    set_add(&locks->stuck, locks->suspect_whole);
    if (is_known || !leads_in(locks, locks->main->workers->games, &locks->way_in)) return;

    Buffer trap = {0}, text = {0};
    uint64_t key = describe_trap(locks, &trap) ? locks->suspect_whole : UNEXPLAINED_KEY;
    if (!findings_has_reported(locks->findings, key)) {
        shrink(locks->main->workers, &locks->way_in, leads_in, locks, SHRINKING_EFFORT);
        buffer_print(&text, "A suspected soft-lock: no way on to %s was found after ", locks->goal);
        add_moment(&text, locks->way_in.count);
        buffer_print(&text,
                     ".%s\nThis is a suspicion, not a proof. It looked for %llu frames, and saw "
                     "nothing new in the last %llu.",
                     buffer_text(&trap), (unsigned long long)locks->search.frames,
                     (unsigned long long)(locks->search.frames - locks->search.frames_at_novelty));
        findings_report(locks->findings, FINDING_STUCK, key, &locks->way_in, buffer_text(&text));
    }
    stance_buffer_free(&trap);
    stance_buffer_free(&text);
}

/* ---- Searching ------------------------------------------------------------------------------ */

static bool has_found_a_way(SoftLocks *locks) {
    bool found = false;
    for (size_t i = 0; i < locks->search.workers->count; i++) {
        const Burst *burst = &locks->search.bursts[i];
        if (!burst->frames_to_goal) continue;
        found = true;
        for (const Situation *situation = burst->from; situation; situation = situation->parent)
            set_add(&locks->winnable, situation->whole);
        for (size_t j = 0; j < burst->discoveries.count; j++)
            set_add(&locks->winnable, burst->discoveries.items[j].whole);
    }
    if (found) note_winnable(locks, &locks->suspect);
    return found;
}

static bool has_run_out(const SoftLocks *locks) {
    const Search *search = &locks->search;
    uint64_t quiet = search->frames - search->frames_at_novelty;
    return quiet >= QUIET_FRAMES && quiet >= 3 * search->frames_at_novelty &&
           (quiet >= locks->frames_to_win || quiet >= MAX_FRAMES / 4);
}

bool soft_locks_round(SoftLocks *locks) {
    Search *search = &locks->search;
    if (!search->bursts) {
        const Search *main = locks->main;
        bool is_stale = locks->variables.revision != main->variables->revision &&
                        main->frames > 2 * locks->copied_at;
        if (is_stale || !locks->copied_at) refresh(locks);
        return find_suspect(locks);
    }
    uint64_t frames = search->frames;
    search_round(search);
    locks->frames += search->frames - frames;
    bool is_stuck = false;
    if (!has_found_a_way(locks) && !(is_stuck = has_run_out(locks)) && search->frames < MAX_FRAMES)
        return true;
    if (is_stuck) report(locks);
    search_free(search);
    return true;
}

void soft_locks_free(SoftLocks *locks) {
    search_free(&locks->search);
    variables_free(&locks->variables);
    stance_index_map_free(&locks->winnable, NULL);
    stance_index_map_free(&locks->winnable_facts, NULL);
    stance_index_map_free(&locks->stuck, NULL);
    LIST_FREE(NULL, locks->win);
    LIST_FREE(NULL, locks->way_in);
    game_sample_free(&locks->suspect);
}
