/* Looking at entities: their states, and what they are waiting for. */
#include "heapsort.h"
#include "host.h"
#include "step/backlog.h"

static stance_entity spawner_of(const Core *core, const Entity *entity) {
    if (!entity->spawner) return 0;
    EntityId id = payload_cell(&core->payloads, entity->spawner)->as.entity;
    return core_entity(core, id) ? id : 0;
}

const stance_entity_info *stance_inspect(stance_host *host, stance_entity entity) {
    const Entity *found = host ? host_entity(host, __func__, entity) : NULL;
    if (!found) return NULL;
    const Core *core = &host->core;
    const Entity *owner = found->scene ? found->scene->owner : NULL;
    host->entity_info = (stance_entity_info){.machine = core_text(core, found->chart->name),
                                             .number = found->number,
                                             .spawner = spawner_of(core, found),
                                             .owner = owner ? entity_id(owner) : 0,
                                             .now = ticks_to_seconds(stance_core_now(core, found)),
                                             .time_scale = stance_core_scale(found),
                                             .frozen = found->flags & ENTITY_FROZEN,
                                             .held = found->flags & ENTITY_HELD,
                                             .player = found->player};
    return &host->entity_info;
}

const stance_activity *stance_activity_at(stance_host *host, stance_entity entity, int state) {
    const Entity *found = host ? host_entity(host, __func__, entity) : NULL;
    if (!found || state < 0 || (size_t)state >= found->chart->states.count) return NULL;
    StateId id = (StateId)state;
    host->activity = (stance_activity){.beneath = STANCE_NONE};
    if (!entity_has(found, id)) return &host->activity;
    host->activity.active = entity_is_in(found, id);
    host->activity.suspended = !host->activity.active;
    host->activity.elapsed = ticks_to_seconds(stance_core_elapsed(&host->core, found, id));
    if (found->states[id].beneath != NO_STATE) host->activity.beneath = found->states[id].beneath;
    return &host->activity;
}

_Static_assert((int)VERDICT_HIDDEN == (int)STANCE_VERDICT_HIDDEN, "verdicts are cast");

const stance_when *stance_when_at(stance_host *host, stance_entity entity, int rule) {
    const Entity *found = host ? host_entity(host, __func__, entity) : NULL;
    if (!found || rule < 0 || (size_t)rule >= found->chart->rules.count) return NULL;
    const Rule *when = &found->chart->rules.items[rule];
    if (when->trigger != TRIGGER_WHEN) return NULL;
    Blocker blocker = {NO_RULE, NO_STATE};
    Verdict verdict = entity_has(found, when->state)
                          ? stance_core_verdict(found, (uint32_t)rule, &blocker)
                          : VERDICT_UNASKED;
    host->when =
        (stance_when){.verdict = (stance_verdict)verdict,
                      .hidden_by = blocker.rule == NO_RULE ? STANCE_NONE : (int)blocker.rule,
                      .waits_on = blocker.state == NO_STATE ? STANCE_NONE : blocker.state};
    return &host->when;
}

/* ---- Waits: each `list_` function is false when memory runs out ------------------------------ */

static ListedWait blank_wait(stance_wait_kind kind, const char *name) {
    return (ListedWait){
        .wait = {
            .kind = kind, .state = STANCE_NONE, .rule = STANCE_NONE, .name = name, .seconds = -1}};
}

static bool add_wait(stance_host *host, ListedWait listed) {
    return LIST_APPEND(&host->memory, host->waits.waits, listed);
}

static double waited(const Core *core, const Entity *entity, StateId state, const Wait *wait) {
    return ticks_to_seconds(stance_core_elapsed(core, entity, state) - wait->start);
}

static double length_of(const Wait *wait) {
    return wait->length == TICKS_NEVER ? -1 : ticks_to_seconds(wait->length);
}

static bool list_timers(stance_host *host, const Entity *entity) {
    const Chart *chart = entity->chart;
    for (size_t i = 0; i < chart->timers.count; i++) {
        const Rule *rule = &chart->rules.items[chart->timers.items[i]];
        const Wait *wait = &entity_timers(entity)[i];
        if (!entity_has(entity, rule->state) || wait->status != WAIT_RUNNING) continue;
        ListedWait listed = blank_wait(STANCE_WAIT_TIMER, rule_kind(rule->trigger)->name);
        listed.wait.state = rule->state;
        listed.wait.rule = (int)chart->timers.items[i];
        listed.wait.elapsed = waited(&host->core, entity, rule->state, wait);
        listed.wait.seconds = length_of(wait);
        if (!add_wait(host, listed)) return false;
    }
    return true;
}

static ListedWait describe_sequence(const Core *core, const Entity *entity,
                                    const Sequence *sequence, const SequenceRun *run) {
    const Chart *chart = entity->chart;
    const Beat *beats = &chart->beats.items[sequence->beats.first];
    const Beat *beat = &beats[run->beat];
    ListedWait listed = blank_wait(STANCE_WAIT_SEQUENCE, beat_kind(beat->kind)->name);
    stance_wait *wait = &listed.wait;
    wait->state = sequence->state;
    for (uint32_t i = 0; i < sequence->beats.count; i++) {
        if (beats[i].kind == BEAT_LIST || beats[i].kind == BEAT_LIST_END) continue;
        wait->beat += i < run->beat;
        wait->beat_count++;
    }
    if (beat->kind == BEAT_WAIT_FOR && beat->events.count) {
        wait->event = core_text(core, chart->patterns.items[beat->events.first]);
    }
    if (run->wait.status != WAIT_RUNNING) return listed;
    wait->elapsed = waited(core, entity, sequence->state, &run->wait);
    if (beat->kind == BEAT_WAIT || beat->kind == BEAT_DURING) {
        wait->seconds = length_of(&run->wait);
    }
    return listed;
}

static bool list_sequences(stance_host *host, const Entity *entity) {
    for (size_t i = 0; i < entity->chart->sequences.count; i++) {
        const Sequence *sequence = &entity->chart->sequences.items[i];
        const SequenceRun *run = &entity_sequences(entity)[i];
        bool is_running = entity_has(entity, sequence->state) && run->wait.status != WAIT_OVER &&
                          run->beat < sequence->beats.count;
        if (is_running && !add_wait(host, describe_sequence(&host->core, entity, sequence, run))) {
            return false;
        }
    }
    return true;
}

static bool list_deferred(stance_host *host, const Entity *entity) {
    Core *core = &host->core;
    MessageIds ids = {0};
    bool is_whole = stance_backlog_list(core, entity, &ids);
    for (size_t i = 0; is_whole && i < ids.count; i++) {
        const Message *message = message_at(&core->play.messages, ids.items[i]);
        ListedWait listed = blank_wait(STANCE_WAIT_DEFERRED, core_text(core, message->event));
        Ticks arrived = message->as.deferred.arrived, expires = message->as.deferred.expires;
        listed.wait.elapsed = ticks_to_seconds(stance_core_now(core, entity) - arrived);
        if (expires != TICKS_NEVER) listed.wait.seconds = ticks_to_seconds(expires - arrived);
        is_whole = add_wait(host, listed);
    }
    LIST_FREE(core->memory, ids);
    return is_whole;
}

static bool list_kept(stance_host *host, const Entity *entity) {
    const Messages *messages = &host->core.play.messages;
    MessageList kept = entity->kept;
    for (MessageId id = list_first(messages, kept); id; id = list_next(messages, kept, id)) {
        const char *event = core_text(&host->core, message_at(messages, id)->event);
        if (!add_wait(host, blank_wait(STANCE_WAIT_KEPT, event))) return false;
    }
    return true;
}

static bool is_due_before(const void *context, const void *left, const void *right) {
    (void)context;
    const ListedWait *a = left, *b = right;
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

static bool list_delayed(stance_host *host, const Entity *entity) {
    if (!entity->delayed) return true;
    const Messages *messages = &host->core.play.messages;
    size_t first = host->waits.waits.count;
    for (MessageId id = entity->delayed; id; id = stance_delayed_next(messages, id)) {
        const Message *message = message_at(messages, id);
        ListedWait listed = blank_wait(STANCE_WAIT_DELAYED, core_text(&host->core, message->event));
        listed.due = message->as.delayed.due;
        listed.order = message->order;
        listed.wait.seconds = ticks_to_seconds(listed.due - stance_core_now(&host->core, entity));
        if (!add_wait(host, listed)) return false;
    }
    stance_heapsort(host->waits.waits.items + first, host->waits.waits.count - first,
                    sizeof(ListedWait), is_due_before, NULL);
    return true;
}

static bool list_waits(stance_host *host, const Entity *entity) {
    WaitList *list = &host->waits;
    list->waits.count = 0;
    list->entity = 0;
    if (!list_timers(host, entity) || !list_sequences(host, entity) ||
        !list_deferred(host, entity) || !list_delayed(host, entity) || !list_kept(host, entity)) {
        return false;
    }
    list->entity = entity_id(entity);
    list->now = host->core.play.now;
    list->last_order = host->core.play.last_order;
    list->revision = entity->chart->revision;
    return true;
}

static bool continues_reading(const stance_host *host, const Entity *entity, int index) {
    const WaitList *list = &host->waits;
    return index > 0 && index - 1 == list->last_index && list->entity == entity_id(entity) &&
           list->now == host->core.play.now && list->last_order == host->core.play.last_order &&
           list->revision == entity->chart->revision;
}

const stance_wait *stance_wait_at(stance_host *host, stance_entity entity, int index) {
    const Entity *found = host ? host_entity(host, __func__, entity) : NULL;
    if (!found || index < 0) return NULL;
    if (!continues_reading(host, found, index) && !list_waits(host, found)) {
        stance_host_fail_memory(host, __func__);
        return NULL;
    }
    WaitList *list = &host->waits;
    list->last_index = index;
    return (size_t)index < list->waits.count ? &list->waits.items[index].wait : NULL;
}
