#include "explore/archive.h"

enum { FAIR_TRIES = 2, WORN_VISITS = 32, MAX_REJECTIONS = 12, MAX_DRAWS = 4096 };
enum { ENTRY_BYTES = 80 }; /* including its map slot and spare capacity */

static size_t bytes_of(const Situation *situation) {
    return sizeof *situation + situation->input.capacity * sizeof(HeldActions);
}

static void drop_snapshot(Archive *archive, Situation *situation) {
    archive->bytes -= situation->snapshot.capacity;
    stance_buffer_free(&situation->snapshot);
}

void archive_release(Archive *archive, Situation *situation) {
    if (situation && situation->features == 0) drop_snapshot(archive, situation);
    while (situation && --situation->references == 0) {
        Situation *parent = situation->parent;
        archive->bytes -= bytes_of(situation);
        LIST_FREE(NULL, situation->input);
        stance_memory_free(NULL, situation, 1, sizeof *situation);
        situation = parent;
    }
}

static void clear_entry(Archive *archive, ArchiveEntry *entry) {
    if (!entry->situation) return;
    entry->situation->features--;
    archive_release(archive, entry->situation);
    entry->situation = NULL;
}

void archive_free(Archive *archive) {
    for (int view = 0; view < VIEW_COUNT; view++) {
        for (size_t i = 0; i < archive->entries[view].count; i++)
            clear_entry(archive, &archive->entries[view].items[i]);
        LIST_FREE(NULL, archive->entries[view]);
    }
    stance_index_map_free(&archive->by_key, NULL);
    archive->bytes = 0;
}

ArchiveEntry *archive_find(const Archive *archive, Feature feature) {
    uint32_t place = stance_index_map_get(&archive->by_key, feature.key);
    const ArchiveEntries *entries = &archive->entries[feature.view];
    return entries->items && place && place <= entries->count ? entries->items + place - 1 : NULL;
}

bool archive_wants(const Archive *archive, Feature feature, size_t frames) {
    const ArchiveEntry *entry = archive_find(archive, feature);
    /* Entries are never removed, so together they may take only half of the memory. */
    if (!entry)
        return archive->entries[feature.view].count * ENTRY_BYTES <
               archive->max_bytes / 2 / VIEW_COUNT;
    if (feature.view == VIEW_WHOLE || !entry->situation) return false;
    size_t known = entry->situation->frames;
    return frames + frames / 8 + 4 * FRAMES_PER_MOVE < known ||
           (feature.family && entry->tries >= FAIR_TRIES && frames < known + known / 4);
}

Situation *archive_add_situation(Archive *archive, Situation *parent, const HeldActions *input,
                                 size_t frames, Buffer *snapshot) {
    Situation *situation = stance_memory_new(NULL, 1, sizeof *situation);
    require_memory(situation != NULL);
    *situation =
        (Situation){.parent = parent, .frames = frames, .snapshot = *snapshot, .references = 1};
    *snapshot = (Buffer){0};
    buffer_fit(&situation->snapshot);
    track_add(&situation->input, input, frames);
    if (frames) situation->held = input[frames - 1];
    if (parent) {
        parent->references++;
        situation->frames += parent->frames;
    }
    archive->bytes += bytes_of(situation) + situation->snapshot.capacity;
    return situation;
}

void archive_assign(Archive *archive, Feature feature, Situation *situation) {
    archive->situations_kept += situation->features++ == 0;
    situation->references++;
    ArchiveEntry *entry = archive_find(archive, feature);
    if (entry) {
        clear_entry(archive, entry);
        entry->situation = situation;
        entry->tries = 0;
        return;
    }
    ArchiveEntries *entries = &archive->entries[feature.view];
    LIST_PUSH(*entries, ((ArchiveEntry){.situation = situation, .family = feature.family}));
    uint32_t place = (uint32_t)entries->count;
    require_memory(stance_index_map_put(&archive->by_key, NULL, feature.key, place));
    archive->bytes += ENTRY_BYTES;
}

/* The least or most visited of a few random entries, all from `family` unless that is 0. */
static ArchiveEntry *run_tournament(Archive *archive, FeatureView view, uint64_t family,
                                    size_t size, bool least, Rng *rng) {
    ArchiveEntry *best = NULL;
    size_t count = archive->entries[view].count;
    for (size_t draws = 0; size > 0 && draws < MAX_DRAWS && draws < 4 * count; draws++) {
        ArchiveEntry *entry = &archive->entries[view].items[rng_below(rng, count)];
        if (!entry->situation || (family && entry->family != family)) continue;
        size--;
        if (!best || (least ? entry->visits < best->visits : entry->visits > best->visits))
            best = entry;
    }
    return best;
}

static uint64_t choose_family(const Variables *variables, FeatureView view, Rng *rng) {
    if (view == VIEW_FACT || view == VIEW_WHOLE) return 0;
    const Variable *position =
        variables_choose_position(variables, (double)rng_below(rng, 1 << 20) / (1 << 20));
    return !position ? 0 : view == VIEW_AXIS ? position->axis_family : position->place_family;
}

Situation *archive_choose(Archive *archive, const Variables *variables, Rng *rng) {
    static const FeatureView shares[] = {VIEW_FACT,  VIEW_FACT,       VIEW_FACT,       VIEW_AXIS,
                                         VIEW_AXIS,  VIEW_AXIS,       VIEW_AXIS,       VIEW_PLACE,
                                         VIEW_PLACE, VIEW_PLACE_FLAG, VIEW_PLACE_FLAG, VIEW_WHOLE};
    ArchiveEntry *chosen = NULL;
    for (int tries = 0; tries < (chosen ? MAX_REJECTIONS : 4 * MAX_REJECTIONS); tries++) {
        FeatureView view = shares[rng_below(rng, sizeof shares / sizeof *shares)];
        uint64_t family = choose_family(variables, view, rng);
        /* Large tournaments favour the frontier. Small ones escape a frontier that is a dead
         * end. */
        ArchiveEntry *entry =
            run_tournament(archive, view, family, (size_t)4 << rng_below(rng, 8), true, rng);
        if (!entry) continue;
        chosen = entry;
        /* A heavily visited view usually gives its turn to another. */
        if (rng_below(rng, WORN_VISITS + (size_t)entry->visits) < WORN_VISITS) break;
    }
    if (!chosen) return NULL;
    chosen->visits++;
    chosen->tries++;
    return chosen->situation;
}

void archive_trim(Archive *archive, Rng *rng) {
    for (int view = VIEW_COUNT - 1; view >= 0; view--) {
        ArchiveEntry *entry;
        while (archive->bytes > archive->max_bytes &&
               (entry = run_tournament(archive, (FeatureView)view, 0, 64, false, rng)))
            clear_entry(archive, entry);
    }
}

void situation_input(const Situation *situation, InputTrack *track) {
    require_memory(LIST_RESERVE(NULL, *track, situation->frames));
    track->count = situation->frames;
    for (; situation; situation = situation->parent)
        if (situation->input.count)
            memcpy(track->items + situation->frames - situation->input.count,
                   situation->input.items, situation->input.count * sizeof(HeldActions));
}
