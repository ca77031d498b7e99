/* The order of drawing.
 *
 * Entities in no scene draw by depth and spawn order, each by walking its states. A scene state met
 * in that walk draws all that it owns, however deeply, as one list in the same order, so that a
 * boss's minions pass in front of and behind the hero. */
#include <string.h>

#include "batch.h"
#include "calls.h"
#include "entity/roster.h"

static bool draws_before(const DrawItem *a, const DrawItem *b) {
    if (a->scene != b->scene) return (uintptr_t)a->scene < (uintptr_t)b->scene;
    return a->depth < b->depth;
}

static bool is_sorted(const DrawItem *items, size_t count) {
    size_t sorted = 1;
    while (sorted < count && !draws_before(&items[sorted], &items[sorted - 1])) sorted++;
    return sorted >= count;
}

/* A stable merge sort, which is quick on a list that is in order already. */
static void sort(DrawItem *items, DrawItem *spare, size_t count) {
    if (is_sorted(items, count)) return;
    size_t half = count / 2;
    sort(items, spare, half);
    sort(items + half, spare, count - half);
    if (!draws_before(&items[half], &items[half - 1])) return;
    memcpy(spare, items, half * sizeof *items);
    for (size_t left = 0, right = half, to = 0; left < half; to++) {
        bool takes_right = right < count && draws_before(&items[right], &spare[left]);
        items[to] = takes_right ? items[right++] : spare[left++];
    }
}

static bool is_overlay(const Entity *entity, StateId state) {
    return entity->chart->states.items[state].flags & STATE_OVERLAY;
}

static bool is_visible(const Entity *entity, StateId state) {
    const State *states = entity->chart->states.items;
    for (; state != ROOT; state = states[state].parent) {
        StateId above = entity->states[states[state].parent].top;
        for (; above != NO_STATE && above != state; above = entity->states[above].beneath) {
            if (!is_overlay(entity, above)) return false;
        }
    }
    return true;
}

static double depth_of(const Core *core, const Entity *entity) {
    double depth = core->scripts.depth ? core->scripts.depth(core->scripts.context, entity) : 0;
    return depth == depth ? depth : 0;
}

/* An owner is older than its members, so one pass in spawn order finds the scene that draws each
 * entity. */
static void collect(Core *core, Entity *entity) {
    Scene *outer = entity->scene ? entity->scene->drawn_by : NULL;
    bool is_hidden = entity->scene && !outer;
    for (Scene *scene = entity->scenes; scene; scene = scene->next) {
        bool is_shown = !is_hidden && is_visible(entity, scene->state);
        scene->drawn_by = !is_shown ? NULL : outer ? outer : scene;
        scene->draw_count = 0;
    }
    bool has_drawing = (entity->chart->flags & CHART_DRAWS) || (entity->scenes && !outer);
    if (is_hidden || !has_drawing) return;
    core->drawn.items[core->drawn.count++] = (DrawItem){outer, depth_of(core, entity), entity};
}

static ALWAYS_INLINE void draw_call(Core *core, Entity *entity, StateId state, Slot slot,
                                    ScriptCall through) {
    if (!slot || (entity->flags & ENTITY_DRAW_FAILED) || slot == LOST_SLOT) return;
    if (entity_marks(entity)[state] & MARK_ENTER_FAILED) return; /* `draw` would fail too */
    if (call_through(through, core, entity, state, CALL_DRAW, slot, 0) == ANSWER_FAILED) {
        entity->flags |= ENTITY_DRAW_FAILED;
    }
}

static void draw_state(Core *core, Entity *entity, StateId id, ScriptCall through);
static void draw_entities(Core *core, size_t first, size_t count);

/* Draws what is visible under the overlay on `top`, from the lowest state up. */
static void draw_beneath(Core *core, Entity *entity, StateId top, ScriptCall through) {
    StateId lowest = top;
    while (is_overlay(entity, lowest) && entity->states[lowest].beneath != NO_STATE) {
        lowest = entity->states[lowest].beneath;
    }
    while (lowest != top) {
        draw_state(core, entity, lowest, through);
        StateId above = top;
        while (entity->states[above].beneath != lowest) above = entity->states[above].beneath;
        lowest = above;
    }
}

static NEVER_INLINE void draw_regions(Core *core, Entity *entity, StateId id, ScriptCall through) {
    EACH_CHILD(region, entity->chart, id) {
        if (entity_has(entity, region)) draw_state(core, entity, region, through);
    }
}

static NEVER_INLINE void draw_scene(Core *core, const Entity *entity, StateId id) {
    for (const Scene *scene = entity->scenes; scene; scene = scene->next) {
        if (scene->state == id) draw_entities(core, scene->draw_first, scene->draw_count);
    }
}

/* Down the tops of the stacks for each `draw`, and back up for each `draw_after`. */
static ALWAYS_INLINE void draw_down_from(Core *core, Entity *entity, StateId outermost,
                                         ScriptCall through) {
    const State *states = entity->chart->states.items;
    size_t id = outermost;
    for (;;) {
        draw_call(core, entity, (StateId)id, states[id].calls.draw, through);
        if (RARELY(entity->scenes)) draw_scene(core, entity, (StateId)id);
        if (entity->states[id].top == NO_STATE) break;
        id = entity->states[id].top;
        if (RARELY(states[id].flags & STATE_OVERLAY))
            draw_beneath(core, entity, (StateId)id, through);
    }
    if (states[id].end != id + 1) draw_regions(core, entity, (StateId)id, through);
    for (;; id = states[id].parent) {
        draw_call(core, entity, (StateId)id, states[id].calls.draw_after, through);
        if (id == outermost) return;
    }
}

static void draw_state(Core *core, Entity *entity, StateId id, ScriptCall through) {
    draw_down_from(core, entity, id, through);
}

static void tell_drawing(const Core *core, bool begins) {
    const Watchers *watchers = &core->watchers;
    if (watchers->drawing) watchers->drawing(watchers->drawing_context, begins);
}

typedef struct DrawCursor {
    const DrawItem *next, *end;
} DrawCursor;

/* Its scenes' lists are batches of their own, and batches do not nest. */
static bool draws_others(const DrawItem *item) {
    return !item->scene && item->entity->scenes;
}

static void draw_up_to_owner(Core *core, void *context, bool is_batched) {
    DrawCursor *cursor = context;
    ScriptCall through = is_batched ? core->scripts.batched_effect : core->scripts.call;
    for (const DrawItem *item; (item = cursor->next) < cursor->end && !draws_others(item);) {
        if (cursor->end - item > AHEAD_ENTITY) {
            entity_prefetch(item[AHEAD_ENTITY].entity, PREFETCH_STEP);
            entity_prefetch_parts(core, item[AHEAD_PARTS].entity, PREFETCH_STEP);
            entity_prefetch_fields(core, item[AHEAD_FIELDS].entity);
        }
        cursor->next++;
        tell_drawing(core, true);
        draw_down_from(core, item->entity, ROOT, through);
        tell_drawing(core, false);
    }
}

/* An entity whose drawing has failed draws nothing more. */
static void recover_drawing(Core *core, const Call *failed) {
    failed->entity->flags |= ENTITY_DRAW_FAILED;
    tell_drawing(core, false);
}

static void draw_entities(Core *core, size_t first, size_t count) {
    if (!count) return;
    DrawCursor cursor = {core->drawn.items + first, core->drawn.items + first + count};
    while (cursor.next < cursor.end) {
        if (draws_others(cursor.next)) {
            tell_drawing(core, true);
            draw_state(core, (cursor.next++)->entity, ROOT, core->scripts.call);
            tell_drawing(core, false);
        } else {
            stance_batch_run(core, (Batch){draw_up_to_owner, recover_drawing}, &cursor);
        }
    }
}

Result stance_core_draw(Core *core) {
    const Simulation *play = &core->play;
    if (!play->in_use) return RESULT_OK;
    if (!LIST_RESERVE(core->memory, core->drawn, play->in_use + play->in_use / 2)) {
        return stance_calls_refuse_memory(core);
    }
    core->drawn.count = 0;
    for (size_t i = 0; i < play->roster.count; i++) {
        if (play->roster.items[i]) collect(core, play->roster.items[i]);
    }
    sort(core->drawn.items, core->drawn.items + core->drawn.count, core->drawn.count);

    size_t in_no_scene = 0;
    for (size_t i = 0; i < core->drawn.count; i++) {
        Scene *scene = core->drawn.items[i].scene;
        if (!scene) {
            in_no_scene++;
        } else if (scene->draw_count++ == 0) {
            scene->draw_first = i;
        }
    }
    core_begin(core);
    draw_entities(core, 0, in_no_scene);
    core_end(core);
    return RESULT_OK;
}
