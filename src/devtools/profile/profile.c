#include "profile/profile.h"

#include <stdlib.h>

#include "append.h"
#include "hash.h"

/* The host interns strings, so hashing their addresses is enough. */
static uint64_t hash_row(const ProfileRow *row) {
    uint64_t hash = hash_number(HASH_START, (uintptr_t)row->machine);
    hash = hash_number(hash, (uintptr_t)row->state);
    hash = hash_number(hash, (uintptr_t)row->callback);
    hash = hash_number(hash, (uintptr_t)row->file);
    return hash_number(hash, (uint64_t)row->line) | 1;
}

static void number_row(Profile *profile, size_t index) {
    uint64_t hash = hash_row(&profile->rows.items[index]);
    require_memory(stance_index_map_put(&profile->row_numbers, NULL, hash, (uint32_t)index + 1));
}

static void add_costs(ProfileRow *sum, const ProfileRow *row) {
    sum->calls += row->calls;
    sum->seconds += row->seconds;
    if (row->longest > sum->longest) sum->longest = row->longest;
}

void profile_add(Profile *profile, const stance_timing *timing) {
    ProfileRow call = {.machine = timing->machine,
                       .state = timing->state,
                       .callback = timing->callback,
                       .file = timing->file,
                       .line = timing->line,
                       .calls = 1,
                       .seconds = timing->seconds,
                       .longest = timing->seconds};
    profile->seconds += timing->seconds;
    uint32_t number = stance_index_map_get(&profile->row_numbers, hash_row(&call));
    if (number) {
        add_costs(&profile->rows.items[number - 1], &call);
    } else {
        LIST_PUSH(profile->rows, call);
        number_row(profile, profile->rows.count - 1);
    }
}

static void on_timing(void *context, const stance_timing *timing) {
    profile_add(context, timing);
}

void profile_open(Profile *profile, stance_host *host) {
    profile_close(profile);
    profile->host = host;
    require_memory(stance_add_timing(host, on_timing, profile) == STANCE_OK);
}

void profile_close(Profile *profile) {
    stance_remove_timing(profile->host, on_timing, profile);
    LIST_FREE(NULL, profile->rows);
    stance_index_map_free(&profile->row_numbers, NULL);
    *profile = (Profile){0};
}

void profile_reset(Profile *profile) {
    for (size_t i = 0; i < profile->rows.count; i++) {
        stance_index_map_remove(&profile->row_numbers, hash_row(&profile->rows.items[i]));
    }
    profile->rows.count = 0;
    profile->seconds = 0;
}

/* ---- Machines and states -------------------------------------------------------------------- */

size_t profile_sum(const Profile *profile, size_t first, ProfileLevel level, ProfileRow *sum) {
    *sum = profile->rows.items[first];
    size_t end = first + 1;
    for (; end < profile->rows.count; end++) {
        const ProfileRow *row = &profile->rows.items[end];
        if (row->machine != sum->machine) break;
        if (level == PROFILE_STATE && row->state != sum->state) break;
        add_costs(sum, row);
    }
    return end;
}

typedef struct RankedRow {
    ProfileRow row;
    double totals[2]; /* of its machine and its state, by ProfileLevel */
} RankedRow;

static int costliest_first(double first, double second) {
    return (first < second) - (first > second);
}

static int compare_names(const void *left, const void *right) {
    const ProfileRow *first = left, *second = right;
    int order = strcmp(first->machine, second->machine);
    return order ? order : strcmp(first->state, second->state);
}

static int compare_ranks(const void *left, const void *right) {
    const RankedRow *first = left, *second = right;
    int order = costliest_first(first->totals[PROFILE_MACHINE], second->totals[PROFILE_MACHINE]);
    if (!order) order = strcmp(first->row.machine, second->row.machine);
    if (!order)
        order = costliest_first(first->totals[PROFILE_STATE], second->totals[PROFILE_STATE]);
    if (!order) order = strcmp(first->row.state, second->row.state);
    return order ? order : costliest_first(first->row.seconds, second->row.seconds);
}

static void note_totals(const Profile *profile, ProfileLevel level, RankedRow *ranked) {
    for (size_t index = 0; index < profile->rows.count;) {
        ProfileRow sum;
        size_t end = profile_sum(profile, index, level, &sum);
        for (; index < end; index++) ranked[index].totals[level] = sum.seconds;
    }
}

void profile_sort(Profile *profile) {
    size_t count = profile->rows.count;
    if (count < 2) return;
    qsort(profile->rows.items, count, sizeof(ProfileRow), compare_names);
    LIST(RankedRow) ranked = {0};
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(ranked, (RankedRow){.row = profile->rows.items[i]});
    note_totals(profile, PROFILE_MACHINE, ranked.items);
    note_totals(profile, PROFILE_STATE, ranked.items);
    qsort(ranked.items, count, sizeof(RankedRow), compare_ranks);
    for (size_t i = 0; i < count; i++) {
        profile->rows.items[i] = ranked.items[i].row;
        number_row(profile, i);
    }
    LIST_FREE(NULL, ranked);
}
