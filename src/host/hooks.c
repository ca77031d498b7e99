#include "hooks.h"

#include <lauxlib.h>

#include "marshalling.h"

static void on_print(void *context, const char *text) {
    stance_host_log(context, STANCE_PRINT, text);
}

static void on_report(void *context, bool is_warning, const char *text) {
    stance_host_log(context, is_warning ? STANCE_WARNING : STANCE_INFO, text);
}

static void on_emit(void *context, lua_State *lua, Entity *from, Symbol event) {
    stance_host *host = context;
    if (!host->config.on_emit) return;
    luaL_checkstack(lua, 1, NULL);
    Callout callout = stance_callout_begin(host, NULL);
    stance_value payload;
    stance_status status = stance_marshal_read(host, "emit", lua, -1, &payload);
    if (status == STANCE_OK) {
        symbols_keep(&host->core.symbols, event); /* the game may keep the id */
        host->config.on_emit(host->config.context, from ? entity_id(from) : 0, event, &payload);
    }
    stance_callout_end(host, callout);
    stance_callout_settle(host);
    if (status != STANCE_OK) stance_heap_fail(lua);
}

static void on_entering(void *context, Entity *entity) {
    stance_host *host = context;
    Callout callout = stance_callout_begin(host, NULL);
    host->config.on_spawn(host->config.context, entity_id(entity),
                          core_text(&host->core, entity->chart->name));
    stance_callout_end(host, callout);
}

void stance_hooks_tell_end(stance_host *host, const Entity *entity, const char *read_only) {
    if (!host->config.on_end) return;
    Callout callout = stance_callout_begin(host, read_only);
    host->config.on_end(host->config.context, entity_id(entity), entity->user);
    stance_callout_end(host, callout);
}

static void on_ended(void *context, Entity *entity) {
    stance_hooks_tell_end(context, entity, NULL);
}

void stance_hooks_tell_restore(stance_host *host) {
    if (!host->config.on_restore && !host->stand_ins.give_user) return;
    const Simulation *play = &host->core.play;
    for (size_t i = 0; i < play->roster.count; i++) {
        Entity *entity = play->roster.items[i];
        if (!entity) continue;
        if (host->stand_ins.give_user) {
            host->stand_ins.give_user(host, entity);
            continue;
        }
        Callout callout = stance_callout_begin(host, "on_restore");
        entity->user = host->config.on_restore(host->config.context, entity_id(entity),
                                               core_text(&host->core, entity->chart->name));
        stance_callout_end(host, callout);
    }
}

RuntimeHooks stance_hooks_for_runtime(stance_host *host) {
    return (RuntimeHooks){
        .context = host, .print = on_print, .fault = stance_host_on_fault, .emit = on_emit};
}

Watchers stance_hooks_for_core(stance_host *host) {
    return (Watchers){.context = host,
                      .entering = host->config.on_spawn ? on_entering : NULL,
                      .ended = host->config.on_end ? on_ended : NULL,
                      .report = on_report};
}
