/* Entities as the game sees them: spawning, despawning, finding, and the game's own pointer. */
#include "marshalling.h"

Chart *stance_host_machine(stance_host *host, const char *function, const char *name) {
    if (!host) return NULL;
    if (!name) {
        stance_host_fail_null(host, function, "machine");
        return NULL;
    }
    char words[MESSAGE_SIZE];
    Text why = stance_text_over(words, sizeof words);
    Chart *chart = stance_core_machine(&host->core, name, &why);
    if (!chart) {
        const char *advice = host->core.machines.count ? "" : "; has stance_load succeeded?";
        stance_host_fail(host, STANCE_NOT_FOUND, "%s: %s%s", function, words, advice);
    }
    return chart;
}

static stance_status find_state(stance_host *host, const char *function, const Entity *entity,
                                const char *name, StateId *state) {
    if (!name) return stance_host_fail_null(host, function, "state");
    Symbol target = stance_core_symbol(&host->core, name);
    if (!target) return stance_host_fail_memory(host, function);
    char words[MESSAGE_SIZE];
    Text why = stance_text_over(words, sizeof words);
    *state = stance_chart_find(&host->core, entity->chart, ROOT, target, &why);
    if (*state != NO_STATE) return STANCE_OK;
    return stance_host_fail(host, STANCE_NOT_FOUND, "%s: %s", function, words);
}

typedef struct Spawning {
    Chart *chart;
    stance_value fields;
    Result result;
    Entity *entity;
} Spawning;

static void spawn_with_fields(lua_State *lua, void *context) {
    Spawning *spawning = context;
    int fields = 0;
    if (spawning->fields.as.fields.count) {
        stance_marshal_push(lua, &spawning->fields);
        fields = lua_gettop(lua);
    }
    spawning->result =
        stance_entity_tables_spawn(lua, spawning->chart, fields, NULL, &spawning->entity);
}

stance_entity stance_spawn(stance_host *host, const char *machine, void *user,
                           const stance_field *fields, size_t count) {
    if (host_check_change(host, __func__) != STANCE_OK) return 0;
    Spawning spawning = {.chart = stance_host_machine(host, __func__, machine),
                         .fields = stance_fields(fields, count)};
    if (!spawning.chart || stance_marshal_check(host, __func__, &spawning.fields) != STANCE_OK ||
        stance_host_protect(host, __func__, spawn_with_fields, &spawning) != STANCE_OK) {
        return 0;
    }
    if (spawning.result != RESULT_OK) {
        stance_host_fail_result(host, __func__, spawning.result);
        return 0;
    }
    spawning.entity->user = user;
    stance_entity id = entity_id(spawning.entity);
    (void)stance_host_finish(host, true);
    return id;
}

static stance_status despawn(stance_host *host, const char *function, stance_entity entity,
                             bool keeps_user) {
    stance_status status = host_check_change(host, function);
    if (status != STANCE_OK) return status;
    /* An entity that a script despawned in this step still has its `user`, which may need
     * clearing. */
    Entity *found = core_entity(&host->core, entity);
    if (!found || (found->flags & ENTITY_ENDED)) {
        return stance_host_fail_entity(host, function, entity);
    }
    if (!keeps_user) found->user = NULL;
    stance_core_despawn(&host->core, found);
    return stance_host_finish(host, true);
}

stance_status stance_despawn(stance_host *host, stance_entity entity) {
    return despawn(host, __func__, entity, false);
}

stance_status stance_end(stance_host *host, stance_entity entity) {
    return despawn(host, __func__, entity, true);
}

bool stance_alive(const stance_host *host, stance_entity entity) {
    return host && entity_is_alive(core_entity(&host->core, entity));
}

bool stance_is_in(stance_host *host, stance_entity entity, const char *state) {
    const Entity *found = host ? host_entity(host, __func__, entity) : NULL;
    StateId id = NO_STATE;
    return found && find_state(host, __func__, found, state, &id) == STANCE_OK &&
           entity_is_in(found, id);
}

static bool add_state_name(stance_host *host, const char *name) {
    size_t used = host->state_names.count, length = strlen(name);
    if (!LIST_RESERVE(&host->memory, host->state_names, used + length + sizeof ", ")) return false;
    Text text = stance_text_over(host->state_names.items + used, length + sizeof ", ");
    stance_text_add(&text, "%s%s", used ? ", " : "", name);
    host->state_names.count += text.length;
    return true;
}

const char *stance_states(stance_host *host, stance_entity entity) {
    const Entity *found = host ? host_entity(host, __func__, entity) : NULL;
    if (!found) return NULL;
    const State *states = found->chart->states.items;
    host->state_names.count = 0;
    EACH_ACTIVE(state, found) {
        StateId next = stance_entity_next_active(found, state);
        bool is_innermost = next == NO_STATE || states[next].parent != state;
        if (!is_innermost || !entity_is_in(found, state)) continue;
        if (!add_state_name(host, core_text(&host->core, states[state].name))) {
            stance_host_fail_memory(host, __func__);
            return NULL;
        }
    }
    return host->state_names.count ? host->state_names.items : "";
}

bool stance_has_tag(stance_host *host, stance_entity entity, const char *tag) {
    const Entity *found = host ? host_entity(host, __func__, entity) : NULL;
    if (!found) return false;
    if (!tag) {
        stance_host_fail_null(host, __func__, "tag");
        return false;
    }
    if (stance_core_has_tag(found, stance_symbols_find(&host->core.symbols, tag, strlen(tag)))) {
        return true;
    }
    char words[MESSAGE_SIZE];
    Text why = stance_text_over(words, sizeof words);
    if (!stance_core_knows_tag(&host->core, tag, &why)) {
        stance_host_fail(host, STANCE_NOT_FOUND, "%s: %s", __func__, words);
    }
    return false;
}

stance_status stance_set_player(stance_host *host, stance_entity entity, int player) {
    stance_status status = host_check_change(host, __func__);
    if (status == STANCE_OK) status = stance_host_check_player(host, __func__, player);
    if (status != STANCE_OK) return status;
    Entity *found = host_living(host, __func__, entity);
    if (!found) return STANCE_STALE;
    found->player = (uint8_t)player;
    return STANCE_OK;
}

stance_status stance_unhold(stance_host *host, stance_entity entity) {
    stance_status status = stance_host_begin(host, __func__);
    if (status != STANCE_OK) return status;
    const Entity *found = entity ? host_living(host, __func__, entity) : NULL;
    if (entity && !found) return stance_host_end(host, STANCE_STALE);
    stance_runtime_forget_faults(host->runtime); /* so that a repeat failure is logged */
    Result result = stance_core_unhold(&host->core, found);
    if (result != RESULT_OK) status = stance_host_fail_result(host, __func__, result);
    if (!host->faulted && !stance_entity_problem(host, 0)) stance_host_forget_faults(host);
    return stance_host_end(host, status);
}

stance_status stance_force(stance_host *host, stance_entity entity, const char *state) {
    stance_status status = stance_host_begin(host, __func__);
    if (status != STANCE_OK) return status;
    Entity *found = host_living(host, __func__, entity);
    StateId target = NO_STATE;
    status = found ? find_state(host, __func__, found, state, &target) : STANCE_STALE;
    if (status == STANCE_OK && !stance_core_force(&host->core, found, target)) {
        status = stance_host_fail(host, STANCE_BAD_ARGUMENT, "%s: the entity is %s", __func__,
                                  found->flags & ENTITY_HELD ? "held by an error" : "frozen");
    }
    return stance_host_end(host, status);
}

size_t stance_entities(stance_host *host, const char *machine, stance_entity *entities,
                       size_t capacity) {
    if (!host) return 0;
    if (capacity && !entities) {
        stance_host_fail_null(host, __func__, "entities");
        return 0;
    }
    const Simulation *play = &host->core.play;
    if (!machine && capacity == 0) return play->living;
    const Chart *chart = machine ? stance_host_machine(host, __func__, machine) : NULL;
    if (machine && !chart) return 0;
    size_t count = 0;
    for (size_t i = 0; i < play->roster.count; i++) {
        const Entity *entity = play->roster.items[i];
        if (!entity_is_alive(entity) || (chart && entity->chart->name != chart->name)) continue;
        if (count < capacity) entities[count] = entity_id(entity);
        count++;
    }
    return count;
}

stance_entity stance_entity_numbered(const stance_host *host, uint64_t number) {
    if (!host) return 0;
    /* The roster is in order of number, with NULL where an entity has gone. */
    Entity *const *roster = host->core.play.roster.items;
    for (size_t low = 0, high = host->core.play.roster.count; low < high;) {
        size_t middle = low + (high - low) / 2, at = middle;
        while (at < high && !roster[at]) at++;
        if (at == high || roster[at]->number > number) {
            high = middle;
        } else if (roster[at]->number < number) {
            low = at + 1;
        } else {
            return entity_is_alive(roster[at]) ? entity_id(roster[at]) : 0;
        }
    }
    return 0;
}

void *stance_user(stance_host *host, stance_entity entity) {
    const Entity *found = host ? host_entity(host, __func__, entity) : NULL;
    return found ? found->user : NULL;
}

stance_status stance_set_user(stance_host *host, stance_entity entity, void *user) {
    if (!host) return STANCE_BAD_ARGUMENT;
    Entity *found = host_entity(host, __func__, entity);
    if (!found) return STANCE_STALE;
    found->user = user;
    return STANCE_OK;
}
