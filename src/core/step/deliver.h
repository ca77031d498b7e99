/* Delivering events: how an entity handles one, and which follow-up step it takes next. */
#ifndef STANCE_DELIVER_H
#define STANCE_DELIVER_H

#include "step/select.h"

/* Delivers the queue, and all that this adds to it. */
void stance_deliver_queue(Core *core);

/* Makes an entity handle a message and then settle. If the entity is not running, the message is
 * kept for later. */
void stance_deliver_arrival(Core *core, Entity *entity, MessageId id);

/* Takes the first of these that the entity has: a pending move, a sequence that can move, a `when`,
 * a `wait_until`, a raised event, a deferred event. False if it has none. */
bool stance_deliver_next(Core *core, Entity *entity);

/* The slow paths of deliver_whens. */
size_t stance_deliver_choose_whens(Core *core, Entity *entity, ScriptCall test, uint32_t refusals);
void stance_deliver_chosen_whens(Core *core, Entity *entity, size_t count);

/* Takes the `when` rules that hold. Returns false if none did and the entity is still running.
 * `test` and `refusals` are as in a Selection. If only one active state has such rules, no search
 * is needed. */
static ALWAYS_INLINE bool deliver_whens(Core *core, Entity *entity, ScriptCall test,
                                        uint32_t refusals) {
    size_t count = 0;
    core->call.event = 0;
    if (entity->deciders == 1) {
        const Chart *chart = entity->chart;
        Selection selection = {.core = core, .entity = entity, .test = test, .refusals = refusals};
        core->tests_made = 0;
        const Rule *rule = selection_when(&selection, chart, &chart->states.items[entity->decider]);
        if (rule) chart->workspace->choices[count++].rule = rule;
    } else {
        count = stance_deliver_choose_whens(core, entity, test, refusals);
    }
    if (!count) return !entity_is_running(entity);
    stance_deliver_chosen_whens(core, entity, count);
    return true;
}

#endif
