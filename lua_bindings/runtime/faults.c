#include <ctype.h>
#include <inttypes.h>
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "hash.h"
#include "runtime/hints.h"
#include "runtime/runtime.h"

enum {
    LONGEST_MESSAGE = 2048, /* so that the details still fit */
    FRAMES_SHOWN = 12,
    FRAMES_SEARCHED = 200,
    REPORTS_PER_PLACE = 8 /* for messages that differ from one entity to the next */
};

#define TRACEBACK "\n  traceback:"

/* ---- Places --------------------------------------------------------------------------------- */

static Symbol file_symbol(Runtime *runtime, const char *text, size_t length) {
    return stance_symbols_intern(&runtime->core->symbols, runtime->heap.memory, text, length);
}

Place stance_faults_place(Runtime *runtime, const lua_Debug *frame) {
    if (frame->source[0] != '@') return (Place){0};
    int line = frame->currentline > 0 ? frame->currentline : frame->linedefined;
    Symbol file = file_symbol(runtime, frame->source + 1, frame->srclen - 1);
    return file ? (Place){file, line > 0 ? (uint32_t)line : 1} : (Place){0};
}

/* Moves `level` on to the next frame of a script. */
static bool find_script_frame(lua_State *lua, int *level, lua_Debug *frame) {
    for (; *level < FRAMES_SEARCHED && lua_getstack(lua, *level, frame); ++*level) {
        lua_getinfo(lua, "Sl", frame);
        if (frame->source[0] == '@') return true;
    }
    return false;
}

Place stance_runtime_place(lua_State *lua) {
    lua_Debug frame;
    int level = 0;
    if (!find_script_frame(lua, &level, &frame)) return (Place){0};
    return stance_faults_place(runtime_of(lua), &frame);
}

static Place place_of_state(const Entity *entity, StateId state) {
    return entity->chart->states.items[state == NO_STATE ? ROOT : state].place;
}

static Place best_place(lua_State *lua) {
    Runtime *runtime = runtime_of(lua);
    const Call *call = &runtime->core->call;
    Place place = stance_runtime_place(lua);
    if (place.file || !call->entity) return place;
    place = stance_values_slot_place(runtime, runtime->values.called);
    return place.file ? place : place_of_state(call->entity, call->state);
}

/* The file whose short name in Lua is `name`. Lua shortens a long name to "..." and its end. */
static Symbol file_called(lua_State *lua, const char *name, size_t length) {
    Runtime *runtime = runtime_of(lua);
    lua_Debug frame;
    for (int level = 0; find_script_frame(lua, &level, &frame); level++) {
        if (strlen(frame.short_src) == length && memcmp(frame.short_src, name, length) == 0) {
            return stance_faults_place(runtime, &frame).file;
        }
    }
    const Symbols *symbols = &runtime->core->symbols;
    if (strncmp(name, "...", 3) != 0) {
        return stance_symbols_find(symbols, name, length) ? file_symbol(runtime, name, length) : 0;
    }
    size_t kept = length - 3;
    for (size_t index = 0; index < symbols->entries.count; index++) {
        const SymbolEntry *entry = &symbols->entries.items[index];
        if (entry->text && entry->length > kept &&
            memcmp(entry->text + entry->length - kept, name + 3, kept) == 0) {
            return file_symbol(runtime, entry->text, entry->length);
        }
    }
    return 0;
}

/* Takes "file:line: " off the front of a message, if it has that. */
static Place take_place(lua_State *lua, const char **message) {
    const char *colon = strchr(*message, ':');
    while (colon && !isdigit((unsigned char)colon[1])) colon = strchr(colon + 1, ':');
    if (!colon || !memchr(*message, '.', (size_t)(colon - *message))) return (Place){0};
    char *rest = NULL;
    unsigned long line = strtoul(colon + 1, &rest, 10);
    Symbol file = file_called(lua, *message, (size_t)(colon - *message));
    if (!file || strncmp(rest, ": ", 2) != 0) return (Place){0};
    *message = rest + 2;
    return (Place){file, (uint32_t)line};
}

/* ---- Writing -------------------------------------------------------------------------------- */

static Text begin_fault(Runtime *runtime, Place place, const char *message, bool no_memory) {
    Fault *fault = &runtime->fault;
    fault->place = place;
    fault->entity = runtime->core->call.entity ? entity_id(runtime->core->call.entity) : 0;
    fault->no_memory = no_memory;
    fault->gist = UINT64_C(0xcbf29ce484222325);
    for (const char *at = message; *at; at++) {
        if (!isdigit((unsigned char)*at)) fault->gist = hash_add(fault->gist, (unsigned char)*at);
    }
    Text text = stance_text_over(fault->text, sizeof fault->text);
    if (place.file) {
        stance_text_add(&text, "%s:%" PRIu32 ": ", core_text(runtime->core, place.file),
                        place.line);
    }
    stance_text_add(&text, "%s", message);
    return text;
}

static void add_entity(Text *text, const Core *core, const Entity *entity, StateId state) {
    const char *machine = core_text(core, entity->chart->name);
    stance_text_add(text, "\n  machine '%s', entity %s#%" PRIu64, machine, machine, entity->number);
    if (state != NO_STATE && state != ROOT) {
        stance_text_add(text, ", state '%s'",
                        core_text(core, entity->chart->states.items[state].path));
    }
}

static void add_call(Text *text, const Core *core) {
    const Call *call = &core->call;
    add_entity(text, core, call->entity, call->state);
    if (call->event) stance_text_add(text, ", event '%s'", core_text(core, call->event));
    stance_text_add(text, ", in %s", call_kind(call->kind)->name);
}

static void add_frame(lua_State *lua, Text *text, lua_Debug *frame) {
    lua_getinfo(lua, "n", frame);
    stance_text_add(text, "\n    %s:%d: ", frame->source + 1, frame->currentline);
    if (frame->name && strcmp(frame->name, "?") != 0) {
        stance_text_add(text, "in '%s'", frame->name);
    } else if (frame->linedefined == 0) {
        stance_text_add(text, "in the file itself");
    } else {
        stance_text_add(text, "in the function at line %d", frame->linedefined);
    }
}

static void add_traceback(lua_State *lua, Text *text) {
    lua_Debug frame;
    int shown = 0;
    for (int level = 0; find_script_frame(lua, &level, &frame); level++) {
        if (shown == 0) stance_text_add(text, TRACEBACK);
        if (shown++ == FRAMES_SHOWN) {
            stance_text_add(text, "\n    ...");
            return;
        }
        add_frame(lua, text, &frame);
    }
}

void stance_faults_write(lua_State *lua, Place place, const char *message, bool no_memory) {
    Runtime *runtime = runtime_of(lua);
    Text text = begin_fault(runtime, place.file ? place : best_place(lua), message, no_memory);
    if (strstr(message, TRACEBACK)) return; /* a fault raised again has all its details */
    if (runtime->core->call.entity) add_call(&text, runtime->core);
    add_traceback(lua, &text);
}

/* ---- Error values --------------------------------------------------------------------------- */

static int show_error(lua_State *lua) {
    if (lua_istable(lua, 1) && luaL_getmetafield(lua, 1, "__tostring") == LUA_TNIL) {
        lua_pushliteral(lua, "message");
        if (lua_rawget(lua, 1) == LUA_TSTRING) return 1;
    } else if (lua_istable(lua, 1)) {
        stance_value_text_push(lua, 1);
        return 1;
    }
    lua_pushfstring(lua, "error raised with a value that is no text: %s",
                    stance_value_text_push(lua, 1));
    return 1;
}

static const char *error_text(lua_State *lua) {
    if (lua_type(lua, 1) == LUA_TSTRING) return lua_tostring(lua, 1);
    lua_pushcfunction(lua, show_error);
    lua_pushvalue(lua, 1);
    if (lua_pcall(lua, 1, 1, 0) == LUA_OK) return lua_tostring(lua, -1);
    return "error raised with a value whose __tostring failed";
}

int stance_faults_handle(lua_State *lua) {
    const Watchdog *watchdog = &runtime_of(lua)->watchdog;
    const Heap *heap = &runtime_of(lua)->heap;
    /* If the script was stopped, its fault is already written, and Lua may have turned the hook off
     * for this handler. */
    if (watchdog->stop) return 1;
    const char *message = error_text(lua);
    if (!watchdog->stop) {
        char buffer[LONGEST_MESSAGE];
        Text text = stance_text_over(buffer, sizeof buffer);
        Place place = take_place(lua, &message);
        /* This is also what luaL_checkstack says when the stack gets no memory to grow. */
        bool no_memory = heap->last_refused && strncmp(message, "stack overflow", 14) == 0;
        if (no_memory) {
            stance_heap_add_refusal(heap, &text);
        } else {
            stance_text_add(&text, "%.*s", LONGEST_MESSAGE, message);
            stance_hints_add_for_error(lua, message, &text);
        }
        stance_faults_write(lua, place, buffer, no_memory);
    }
    lua_settop(lua, 1);
    return 1;
}

/* ---- Reporting ------------------------------------------------------------------------------ */

/* How often this key was seen before. */
static uint32_t tally(Runtime *runtime, uint64_t key) {
    uint32_t seen = stance_index_map_get(&runtime->reported, key | 1);
    if (seen < REPORTS_PER_PLACE) {
        stance_index_map_put(&runtime->reported, runtime->heap.memory, key | 1, seen + 1);
    }
    return seen;
}

bool stance_faults_is_first_warning(Runtime *runtime, Place place) {
    return tally(runtime, hash_number(hash_number(HASH_START, place.file), place.line)) == 0;
}

void stance_faults_report(Runtime *runtime, Place origin) {
    const RuntimeHooks *hooks = &runtime->config.hooks;
    uint64_t place = (uint64_t)origin.file << 33 | (uint64_t)origin.line << 1;
    bool repeated = tally(runtime, hash_add(runtime->fault.gist, place) << 1) > 0 ||
                    tally(runtime, place) >= REPORTS_PER_PLACE;
    if (hooks->fault) hooks->fault(hooks->context, &runtime->fault, repeated);
}

void stance_faults_from_core(void *context, const Entity *entity, StateId state, Place place,
                             const char *message) {
    Runtime *runtime = context;
    if (entity && !place.file) place = place_of_state(entity, state);
    Text text = begin_fault(runtime, place, message, false);
    runtime->fault.entity = entity ? entity_id(entity) : 0;
    if (entity) add_entity(&text, runtime->core, entity, state);
    stance_faults_report(runtime, place);
}
