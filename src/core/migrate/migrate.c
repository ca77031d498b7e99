/* Matches machines, and takes every entity through the stages of refit.h. */
#include "migrate/migrate.h"

#include <string.h>

#include "calls.h"
#include "entity/roster.h"
#include "heapsort.h"
#include "migrate/refit.h"
#include "step/agenda.h"
#include "step/events.h"
#include "step/step.h"
#include "time/timers.h"

enum { MOVES_REPORTED = 5 };

typedef struct Charts {
    Chart *const *items;
    size_t count;
} Charts;

struct Migration {
    Core *core;
    bool is_restore, release;
    bool is_unhold;         /* no chart changes, and only held entities take part */
    const Entity *only;     /* the one held entity to release, or NULL for all */
    LIST(Match) matches;    /* one for each old chart */
    IndexMap match_of;      /* by an old chart's revision: its match, plus 1 */
    IndexMap claimed;       /* by a new chart's revision: whether an old one leads to it */
    LIST(Chart *) machines; /* the core's machines after the migration */
    LIST(Chart *) obsolete; /* to free at the end */
    LIST(Refit) refits;
    size_t moved;
};

/* ---- Planning ------------------------------------------------------------------------------- */

static bool is_claimed(const Migration *migration, const Chart *chart) {
    return stance_index_map_get(&migration->claimed, chart->revision);
}

static bool is_in_use(const Core *core, const Chart *chart) {
    for (size_t i = 0; i < core->play.roster.count; i++) {
        if (core->play.roster.items[i] && core->play.roster.items[i]->chart == chart) return true;
    }
    return false;
}

/* A machine that was retired by a rename can still get a successor, if `was` is added later. */
static Chart *successor_of(const Migration *migration, const Chart *old, Charts news, bool by_was) {
    for (size_t i = 0; i < news.count; i++) {
        Chart *chart = news.items[i];
        if (chart->flags & CHART_OUTLINE) continue;
        if ((by_was ? chart->states.items[ROOT].was : chart->name) != old->name) continue;
        if (!is_claimed(migration, chart) || (old->flags & CHART_RETIRED)) return chart;
    }
    return NULL;
}

static bool match_machines(Migration *migration, Charts olds, Charts news) {
    Memory *memory = migration->core->memory;
    if (!LIST_RESERVE(memory, migration->matches, olds.count) ||
        !stance_index_map_reserve(&migration->match_of, memory, olds.count + 1) ||
        !stance_index_map_reserve(&migration->claimed, memory, news.count + 1)) {
        return false;
    }
    migration->matches.count = olds.count;
    for (int by_was = 0; by_was < 2; by_was++) {
        for (size_t i = 0; i < olds.count; i++) {
            Match *match = &migration->matches.items[i];
            if (match->fresh) continue;
            match->old = olds.items[i];
            match->fresh = successor_of(migration, match->old, news, by_was);
            if (match->fresh)
                stance_index_map_put(&migration->claimed, memory, match->fresh->revision, 1);
        }
    }
    for (size_t i = 0; i < olds.count; i++) {
        Match *match = &migration->matches.items[i];
        if (!match->fresh) match->fresh = match->old;
        stance_index_map_put(&migration->match_of, memory, match->old->revision, (uint32_t)i + 1);
        if (!stance_match_make(migration->core, match)) return false;
    }
    return true;
}

static bool is_named_before(const void *core, const void *a, const void *b) {
    return strcmp(core_text(core, (*(Chart *const *)a)->name),
                  core_text(core, (*(Chart *const *)b)->name)) < 0;
}

static bool list_chart(Migration *migration, Chart *chart, bool stays) {
    Memory *memory = migration->core->memory;
    return stays ? LIST_APPEND(memory, migration->machines, chart)
                 : LIST_APPEND(memory, migration->obsolete, chart);
}

static bool list_machines(Migration *migration, Charts news) {
    for (size_t i = 0; i < news.count; i++) {
        if (!list_chart(migration, news.items[i], !(news.items[i]->flags & CHART_OUTLINE)))
            return false;
    }
    for (size_t i = 0; i < migration->matches.count; i++) {
        const Match *match = &migration->matches.items[i];
        bool stays = match->fresh == match->old && (!(match->old->flags & CHART_OUTLINE) ||
                                                    is_in_use(migration->core, match->old));
        if (!list_chart(migration, match->old, stays)) return false;
    }
    stance_heapsort(migration->machines.items, migration->machines.count, sizeof(Chart *),
                    is_named_before, migration->core);
    return true;
}

static bool is_to_be_released(const Migration *migration, const Entity *entity) {
    return (entity->flags & ENTITY_HELD) && (!migration->only || migration->only == entity);
}

static bool make_blocks(Migration *migration) {
    Core *core = migration->core;
    if (!LIST_RESERVE(core->memory, migration->refits, core->play.in_use)) return false;
    for (size_t i = 0; i < core->play.roster.count; i++) {
        Entity *entity = core->play.roster.items[i];
        if (!entity) continue;
        if (migration->is_unhold && !is_to_be_released(migration, entity)) continue;
        uint32_t match = stance_index_map_get(&migration->match_of, entity->chart->revision);
        Refit refit = {.entity = entity, .match = &migration->matches.items[match - 1]};
        refit.block = stance_memory_new(core->memory, refit.match->fresh->layout.size, 1);
        if (!refit.block) return false;
        migration->refits.items[migration->refits.count++] = refit;
    }
    return true;
}

static Migration *plan(Core *core, Charts olds, Charts news, Migration settings) {
    Migration *migration = stance_memory_new(core->memory, 1, sizeof *migration);
    if (!migration) return NULL;
    *migration = settings;
    if (match_machines(migration, olds, news) && list_machines(migration, news) &&
        make_blocks(migration)) {
        return migration;
    }
    stance_migration_cancel(migration);
    return NULL;
}

Migration *stance_migration_plan_reload(Core *core, Chart *const *fresh, size_t count) {
    return plan(core, (Charts){core->machines.items, core->machines.count}, (Charts){fresh, count},
                (Migration){.core = core, .release = true});
}

Migration *stance_migration_plan_restore(Core *core, Chart *const *outlines, size_t count,
                                         bool release) {
    return plan(core, (Charts){outlines, count},
                (Charts){core->machines.items, core->machines.count},
                (Migration){.core = core, .is_restore = true, .release = release});
}

static void free_plan(Migration *migration, bool has_run) {
    Core *core = migration->core;
    for (size_t i = 0; i < migration->refits.count; i++) {
        const Refit *refit = &migration->refits.items[i];
        const Chart *chart = has_run ? refit->match->old : refit->match->fresh;
        stance_memory_free(core->memory, refit->block, chart->layout.size, 1);
    }
    for (size_t i = 0; i < migration->matches.count; i++) {
        stance_match_free(core, &migration->matches.items[i]);
    }
    for (size_t i = 0; has_run && !migration->is_unhold && i < migration->obsolete.count; i++) {
        stance_chart_free(core, migration->obsolete.items[i]);
    }
    LIST_FREE(core->memory, migration->refits);
    LIST_FREE(core->memory, migration->matches);
    LIST_FREE(core->memory, migration->machines);
    LIST_FREE(core->memory, migration->obsolete);
    stance_index_map_free(&migration->match_of, core->memory);
    stance_index_map_free(&migration->claimed, core->memory);
    stance_memory_free(core->memory, migration, 1, sizeof *migration);
}

void stance_migration_cancel(Migration *migration) {
    free_plan(migration, false);
}

/* ---- The report ----------------------------------------------------------------------------- */

static void report(const Core *core, bool is_warning, const char *format, ...) PRINTF_LIKE(3, 4);

static void report(const Core *core, bool is_warning, const char *format, ...) {
    if (!core->watchers.report) return;
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&text, format, arguments);
    va_end(arguments);
    core->watchers.report(core->watchers.context, is_warning, buffer);
}

static const char *label_of(const Core *core, const State *state) {
    return core_text(core, state->path ? state->path : state->name);
}

static void report_match(const Migration *migration, const Match *match) {
    const Core *core = migration->core;
    const Chart *old = match->old;
    const char *name = core_text(core, match->fresh->name);
    if (match->fresh != old) {
        char buffer[MESSAGE_SIZE];
        Text changes = stance_text_over(buffer, sizeof buffer);
        stance_match_describe(core, match, &changes);
        if (changes.length) report(core, false, "%s: %s", name, buffer);
        for (size_t i = 0; i < match->fresh->sequences.count; i++) {
            if (!match->restarts[i]) continue;
            report(core, false,
                   "%s: a sequence of '%s' starts again, since none of its beats aligns with the "
                   "old ones",
                   name,
                   label_of(core,
                            &match->fresh->states.items[match->fresh->sequences.items[i].state]));
        }
    } else if (old->flags & CHART_OUTLINE) {
        if (!is_in_use(core, old)) return;
        report(core, true, "no script defines machine '%s'; its entities are held until one does",
               name);
    } else if (!(old->flags & CHART_RETIRED)) {
        Place place = old->states.items[ROOT].place;
        report(core, true,
               "%s:%u: machine '%s' is gone, and plays on with its old code; if it was renamed, "
               "add was = \"%s\"",
               core_text(core, place.file), (unsigned)place.line, name, name);
    }
}

static void report_machines(const Migration *migration) {
    for (size_t i = 0; i < migration->matches.count; i++) {
        report_match(migration, &migration->matches.items[i]);
    }
    if (migration->is_restore || !migration->matches.count) return;
    for (size_t i = 0; i < migration->machines.count; i++) {
        const Chart *chart = migration->machines.items[i];
        if (is_claimed(migration, chart) ||
            stance_index_map_get(&migration->match_of, chart->revision))
            continue;
        report(migration->core, false, "%s: new machine", core_text(migration->core, chart->name));
    }
}

static void report_move(Migration *migration, const Refit *refit) {
    const Core *core = migration->core;
    const Entity *entity = refit->entity;
    if (migration->moved++ >= MOVES_REPORTED) return;
    char buffer[MESSAGE_SIZE];
    Text leaves = stance_text_over(buffer, sizeof buffer);
    EACH_ACTIVE(id, entity) {
        const State *state = &entity->chart->states.items[id];
        if (state->end != id + 1) continue;
        stance_text_add(&leaves, "%s%s", leaves.length ? ", " : "", label_of(core, state));
    }
    const char *from = label_of(core, &refit->match->old->states.items[refit->from]);
    const char *name = core_text(core, entity->chart->name);
    unsigned long long number = entity->number;
    if (strcmp(from, buffer) == 0) {
        report(core, false, "%s#%llu is still in %s, and has entered or exited states on the way",
               name, number, from);
    } else {
        report(core, false, "%s#%llu moved from %s to %s", name, number, from, buffer);
    }
}

/* ---- Running -------------------------------------------------------------------------------- */

static void leave(const Migration *migration, Refit *refit) {
    Core *core = migration->core;
    Entity *entity = refit->entity;
    entity->executed_to = clock_now(core, entity);
    if (refit->match->fresh->flags & CHART_OUTLINE) {
        entity->flags |= ENTITY_HELD;
    } else if (migration->release && (entity->flags & ENTITY_HELD)) {
        entity->flags &= ~(uint32_t)(ENTITY_HELD | ENTITY_DRAW_FAILED);
        entity->flags |= ENTITY_UNSETTLED;
    }
    refit->stays_held = entity->flags & ENTITY_HELD;
    stance_refit_leave(core, refit);
}

static void merge_data(Core *core, const Refit *refit) {
    const Match *match = refit->match;
    if (match->old == match->fresh || !core->scripts.merge_data) return;
    if (core->scripts.merge_data(core->scripts.context, refit->entity, match->old)) return;
    stance_calls_fault(core, refit->entity, NO_STATE, match->fresh->states.items[ROOT].place,
                       "could not take in the new `data`: not enough memory");
}

/* Sets the new timers, and calls the functions for the durations that are unknown. */
static void complete_waits(Core *core, Entity *entity) {
    const Chart *chart = entity->chart;
    EACH_STATE(state, chart) {
        if (!(chart->states.items[state].flags & STATE_WAITS) || !entity_has(entity, state))
            continue;
        EACH_IN(timer, chart->states.items[state].timers) {
            const Wait *wait = &entity_timers(entity)[timer];
            if (wait->status == WAIT_FAILED) stance_timers_set(core, entity, timer, wait->start);
        }
        EACH_IN(sequence, chart->states.items[state].sequences) {
            stance_sequence_ask_again(core, entity, sequence);
        }
    }
}

static void arrive(Migration *migration, Refit *refit) {
    Core *core = migration->core;
    Entity *entity = refit->entity;
    if (!refit->stays_held) complete_waits(core, entity);
    stance_refit_arrive(core, refit);
    stance_clock_refresh(core, entity);
    roster_refresh(core, entity);
    entity->flags &= ~(uint32_t)ENTITY_RESCHEDULE;
    if (!refit->has_moved) return;
    entity->flags |= ENTITY_UNSETTLED;
    report_move(migration, refit);
}

/* An entity that the edit did not affect takes no step, or merely reloading could change a game. */
static void settle(Core *core, Entity *entity) {
    if (!(entity->flags & ENTITY_UNSETTLED) && !entity->raised.last && !entity->pending.last)
        return;
    entity->flags |= ENTITY_UNSETTLED;
    entity->chain = 0;
    if (entity_is_running(entity)) stance_events_wake(core, entity);
    stance_agenda_ask(core, entity, TASK_SETTLE);
}

static void install_machines(Migration *migration) {
    Core *core = migration->core;
    for (size_t i = 0; i < migration->matches.count; i++) {
        const Match *match = &migration->matches.items[i];
        if (match->fresh == match->old) match->old->flags |= CHART_RETIRED;
    }
    LIST_FREE(core->memory, core->machines);
    core->machines.items = migration->machines.items;
    core->machines.count = migration->machines.count;
    core->machines.capacity = migration->machines.capacity;
    memset(&migration->machines, 0, sizeof migration->machines);
}

void stance_migration_run(Migration *migration) {
    Core *core = migration->core;
    Refit *refits = migration->refits.items;
    size_t count = migration->refits.count;
    core_begin(core);
    if (!migration->is_unhold) {
        report_machines(migration);
        install_machines(migration);
    }

    core->is_refitting = true;
    for (size_t i = 0; i < count; i++) leave(migration, &refits[i]);
    for (size_t i = 0; i < count; i++) stance_refit_swap(core, &refits[i]);
    for (size_t i = 0; i < count; i++) merge_data(core, &refits[i]);
    for (size_t i = 0; i < count; i++) arrive(migration, &refits[i]);
    core->is_refitting = false;
    if (migration->moved > MOVES_REPORTED) {
        report(core, false, "and %zu more entities moved", migration->moved - MOVES_REPORTED);
    }
    for (size_t i = 0; i < count; i++) settle(core, refits[i].entity);
    stance_agenda_run(core);
    core_end(core);
    free_plan(migration, true);
}

Result stance_core_unhold(Core *core, const Entity *entity) {
    if (entity && !(entity->flags & ENTITY_HELD)) return RESULT_OK;
    Charts charts = {entity ? &entity->chart : core->machines.items,
                     entity ? 1 : core->machines.count};
    Migration *migration =
        plan(core, charts, (Charts){0},
             (Migration){.core = core, .release = true, .is_unhold = true, .only = entity});
    if (!migration) return stance_calls_refuse_memory(core);
    stance_migration_run(migration);
    return RESULT_OK;
}
