#include "explore/search.h"

enum { LEARNING_ROUNDS = 24 }; /* in which half of the bursts measure; later an eighth do */

void search_begin(Search *search, Buffer *snapshot, HeldActions held) {
    search->bursts = stance_memory_new(NULL, search->workers->count, sizeof(Burst));
    require_memory(search->bursts != NULL);
    search->start = archive_add_situation(&search->archive, NULL, NULL, 0, snapshot);
    search->start->held = held;
    archive_assign(&search->archive, (Feature){.key = HASH_START, .view = VIEW_FACT},
                   search->start);
    search->start->features++; /* so that its snapshot is never dropped */
}

static void release_starts(Search *search) {
    for (size_t i = 0; i < search->workers->count; i++) {
        archive_release(&search->archive, search->bursts[i].from);
        search->bursts[i].from = NULL;
    }
}

void search_free(Search *search) {
    if (!search->bursts) return;
    release_starts(search);
    for (size_t i = 0; i < search->workers->count; i++) burst_free(&search->bursts[i]);
    stance_memory_free(NULL, search->bursts, search->workers->count, sizeof(Burst));
    search->bursts = NULL;
    search->start->features--;
    archive_release(&search->archive, search->start);
    archive_free(&search->archive);
}

static BurstKind kind_of(const Search *search, size_t index) {
    if (search->targets) return BURST_SEARCH;
    if (index % 8 == 0) return BURST_DRAW;
    return index % (search->rounds < LEARNING_ROUNDS ? 2 : 8) == 1 ? BURST_MEASURE : BURST_SEARCH;
}

/* Each fact's situation is drawn once, in the order found. */
static Situation *next_undrawn(Search *search) {
    const Archive *archive = &search->archive;
    Situation *situation = NULL;
    while (search->drawn_facts < archive->entries[VIEW_FACT].count) {
        Situation *next = archive->entries[VIEW_FACT].items[search->drawn_facts].situation;
        if (situation && next != situation) break;
        situation = next;
        search->drawn_facts++;
    }
    return situation;
}

static void plan_burst(Search *search, size_t index) {
    Burst *burst = &search->bursts[index];
    burst_clear(burst);
    burst->kind = kind_of(search, index);
    Situation *chosen = burst->kind == BURST_DRAW ? next_undrawn(search) : NULL;
    if (!chosen) chosen = archive_choose(&search->archive, search->variables, &search->rng);
    burst->from = chosen ? chosen : search->start;
    burst->from->references++;
    burst->seed = rng_next(&search->rng);
    burst->snapshot_room = search->archive.max_bytes / 8 / search->workers->count;
    burst->archive = &search->archive;
    burst->variables = search->variables;
    burst->targets = search->targets;
}

static void play_burst(void *search, size_t index, Playtest *game) {
    burst_play(&((Search *)search)->bursts[index], game);
}

static void take_in_discoveries(Search *search, Burst *burst) {
    Archive *archive = &search->archive;
    Situation *parent = burst->from;
    parent->references++;
    size_t frames = 0, next = 0;
    for (size_t i = 0; i < burst->discoveries.count; i++) {
        Discovery *discovery = &burst->discoveries.items[i];
        Situation *situation =
            archive_add_situation(archive, parent, burst->input.items + frames,
                                  discovery->frames - frames, &discovery->snapshot);
        situation->whole = discovery->whole;
        situation->policy = burst->policy;
        situation->is_past_goal =
            parent->is_past_goal ||
            (burst->frames_to_goal && discovery->frames >= burst->frames_to_goal);
        for (; next < discovery->features_end; next++) {
            Feature feature = burst->novelties.items[next];
            if (!archive_wants(archive, feature, situation->frames)) continue;
            if (feature.view != VIEW_WHOLE && !archive_find(archive, feature))
                search->frames_at_novelty = search->frames;
            archive_assign(archive, feature, situation);
        }
        archive_release(archive, parent);
        parent = situation;
        frames = discovery->frames;
    }
    archive_release(archive, parent);
}

void search_round(Search *search) {
    Workers *workers = search->workers;
    release_starts(search);
    for (size_t i = 0; i < workers->count; i++) plan_burst(search, i);
    uint64_t frames = workers_frames_played(workers);
    workers_run(workers, workers->count, play_burst, search);
    /* Add 1, so that a game that ends at once still uses up the frame limit. */
    search->frames += workers_frames_played(workers) - frames + 1;
    search->rounds++;

    /* Count visits first: they point into lists that adding discoveries may reallocate. */
    for (Burst *burst = search->bursts; burst < search->bursts + workers->count; burst++)
        for (size_t i = 0; i < burst->visited.count; i++) burst->visited.items[i]->visits++;
    for (Burst *burst = search->bursts; burst < search->bursts + workers->count; burst++) {
        take_in_discoveries(search, burst);
        variables_merge(search->variables, &burst->found);
    }
    archive_trim(&search->archive, &search->rng);
}

void search_input(const Burst *burst, size_t frames, InputTrack *track) {
    situation_input(burst->from, track);
    track_add(track, burst->input.items, frames);
}
