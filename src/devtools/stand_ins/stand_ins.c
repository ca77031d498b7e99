#include "stand_ins/stand_ins.h"

#include <lauxlib.h>
#include <stdlib.h>

#include "declarations/definitions_file.h"
#include "declarations/signature.h"
#include "declarations/structs.h"
#include "disk.h"
#include "game_conf.h"
#include "host.h"
#include "runtime/arguments.h"
#include "runtime/read_only.h"
#include "sandbox/sandbox.h"
#include "stance_lua.h"

/* A `const char *` becomes an array, so that a test can fill it. */
enum { STRING_SIZE = 256, LARGEST_MEMBER = 1 << 20 };

/* Keys in the registry, by their addresses. */
static const char NAMES = 'n';
static const char SIGNATURES = 's'; /* by name; each a userdata that keeps its text alive */
static const char BODIES = 'b';     /* by entity index, and at 0 the size of one */

/* ---- Functions ------------------------------------------------------------------------------ */

static void push_default(lua_State *lua, const Parameter *result) {
    switch (result->is_optional ? SCRIPT_ANY : result->type) {
    case SCRIPT_NUMBER: lua_pushnumber(lua, 0); break;
    case SCRIPT_INTEGER: lua_pushinteger(lua, 0); break;
    case SCRIPT_STRING: lua_pushliteral(lua, ""); break;
    case SCRIPT_BOOLEAN: lua_pushboolean(lua, false); break;
    case SCRIPT_TABLE: lua_newtable(lua); break;
    default: lua_pushnil(lua);
    }
}

/* Its upvalues are the stand-in of conf.lua or nil, the signature and the name. */
static int call_stand_in(lua_State *lua) {
    const Signature *signature = lua_touserdata(lua, lua_upvalueindex(2));
    stance_signature_check(lua, signature, lua_tostring(lua, lua_upvalueindex(3)));
    if (lua_isnil(lua, lua_upvalueindex(1))) {
        for (int i = 0; i < signature->result_count; i++) push_default(lua, &signature->results[i]);
        return signature->result_count;
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

/* An undeclared function has no signature to check, so it is left unwrapped. */
static void wrap_function(lua_State *lua, const char *name) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &SIGNATURES);
    if (lua_getfield(lua, -1, name) == LUA_TNIL) {
        lua_pop(lua, 2);
        return;
    }
    lua_remove(lua, -2);
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, call_stand_in, 3);
}

static void define_function(lua_State *lua, const Declaration *declaration) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &SIGNATURES);
    Signature *signature = lua_newuserdatauv(lua, sizeof *signature, 1);
    const char *text = lua_pushstring(lua, declaration->detail);
    lua_setiuservalue(lua, -2, 1);
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    if (!text || !stance_signature_parse(text, signature, &why)) *signature = (Signature){0};
    lua_setfield(lua, -2, declaration->name);
    lua_pushnil(lua);
    wrap_function(lua, declaration->name);
    stance_lua_define(lua, declaration->name);
    lua_pop(lua, 1);
}

static int word_caller(lua_State *lua) {
    const Entity *entity = runtime_of(lua)->core->call.entity;
    stance_lua_push(lua, entity ? entity_id(entity) : 0);
    return 1;
}

/* ---- Bodies --------------------------------------------------------------------------------- */

/* The bytes of all the game's structs, end to end. */
typedef struct StandInBody {
    EntityId owner;
    char bytes[];
} StandInBody;

/* A save does not hold bodies, so a restored entity has the one that it had last, if any. */
static void find_body(lua_State *lua, void *context) {
    Entity *entity = context;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &BODIES);
    lua_rawgeti(lua, -1, 0);
    size_t size = sizeof(StandInBody) + (size_t)lua_tointeger(lua, -1);
    lua_rawgeti(lua, -2, entity->index);
    StandInBody *body = lua_touserdata(lua, -1);
    if (!body || body->owner != entity_id(entity)) {
        body = memset(lua_newuserdatauv(lua, size, 0), 0, size);
        body->owner = entity_id(entity);
        lua_rawseti(lua, -4, entity->index);
    }
    entity->user = body->bytes;
}

/* If memory runs out the entity gets no body, and using the body raises an error. */
static void give_body(void *host, Entity *entity) {
    (void)stance_runtime_protect(((stance_host *)host)->runtime, find_body, entity);
}

/* Tests and stand-ins play the part of the C code, which may write any member. */
static bool may_write_read_only(lua_State *lua) {
    const Core *core = runtime_of(lua)->core;
    return !core->call.entity ||
           strcmp(core_text(core, stance_runtime_place(lua).file), "conf.lua") == 0;
}

/* Pops a table of values, and the struct (or nested struct) below it. A cyclic table stops at the
 * first name that is not a nested struct. */
static void write_members(lua_State *lua) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int values = lua_gettop(lua), members = values - 1, key = values + 1, value = values + 2;
    stance_read_only_unwrap(lua, values);
    for (lua_pushnil(lua); lua_next(lua, values); lua_settop(lua, key)) {
        lua_pushvalue(lua, key);
        if (lua_istable(lua, value) && lua_gettable(lua, members) == LUA_TUSERDATA) {
            lua_pushvalue(lua, value);
            write_members(lua);
        } else {
            lua_copy(lua, key, -1);
            lua_pushvalue(lua, value);
            lua_settable(lua, members);
        }
    }
    lua_pop(lua, 2);
}

void stand_ins_fill_body(lua_State *lua, int self) {
    stance_host *host = host_of(lua);
    if (!host->stand_ins.give_user) return;
    self = lua_absindex(lua, self);
    int top = lua_gettop(lua);
    find_body(lua, arguments_entity(lua, "spawn", self));
    for (size_t i = 0; i < host->declarations.structs.count; i++, lua_settop(lua, top)) {
        const char *name = host->declarations.structs.items[i]->name;
        if (lua_getfield(lua, self, name) != LUA_TTABLE) continue;
        lua_pushnil(lua);
        lua_setfield(lua, self, name);
        lua_getglobal(lua, name);
        lua_pushvalue(lua, self);
        lua_call(lua, 1, 1);
        lua_insert(lua, -2);
        write_members(lua);
    }
    lua_settop(lua, top);
}

/* ---- Input ---------------------------------------------------------------------------------- */

bool stand_ins_has_own_input(stance_host *host) {
    return host->stand_ins.give_user && stance_host_conf(host)->binding_count == 0;
}

void stand_ins_use_own_input(stance_host *host) {
    host->poll = NULL;
}

stance_status stand_ins_press(stance_host *host, const char *label, bool down) {
    size_t digits = strspn(label, "0123456789");
    if (!digits || digits > 3 || label[digits] != ':') return stance_input(host, label, 0, down);
    return stance_input(host, label + digits + 1, (int)strtol(label, NULL, 10), down);
}

/* ---- Reading the declarations --------------------------------------------------------------- */

typedef struct CGame {
    bool is_present;
    LIST(Declaration) declarations;
    size_t body_size;
} CGame;

static void read_declarations(CGame *game, char *text) {
    for (Declaration declaration; stance_definitions_next(&text, &declaration);) {
        stance_member *member = &declaration.member;
        if (declaration.kind == DECLARES_MEMBER) {
            if ((member->type & ~(unsigned)STANCE_READ_ONLY) == STANCE_C_STRING) {
                member->type = STANCE_C_CHARS | STANCE_READ_ONLY;
                member->size = STRING_SIZE;
            }
            if (member->size > LARGEST_MEMBER) member->size = LARGEST_MEMBER;
            member->offset = game->body_size;
            game->body_size += member->size;
        }
        LIST_PUSH(game->declarations, declaration);
    }
}

/* The table of names is on top. */
static void note_name(lua_State *lua, const char *name, bool is_open) {
    for (const char *dot = name; (dot = strchr(dot, '.')) != NULL; dot++) {
        lua_pushlstring(lua, name, (size_t)(dot - name));
        lua_pushvalue(lua, -1);
        lua_pushboolean(lua, lua_rawget(lua, -3) != LUA_TNIL && lua_toboolean(lua, -1));
        lua_remove(lua, -2);
        lua_rawset(lua, -3);
    }
    lua_pushboolean(lua, is_open);
    lua_setfield(lua, -2, name);
}

static void push_new_table(lua_State *lua, const char *key) {
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
}

static void define_globals(lua_State *lua, void *context) {
    const CGame *game = context;
    lua_pushcfunction(lua, word_caller);
    stance_sandbox_define_fallback(lua, "caller");
    if (!game->is_present) return;
    push_new_table(lua, &BODIES);
    lua_pushinteger(lua, (lua_Integer)game->body_size);
    lua_rawseti(lua, -2, 0);
    push_new_table(lua, &SIGNATURES);
    push_new_table(lua, &NAMES);
    int names = lua_gettop(lua);
    for (size_t i = 0; i < game->declarations.count; i++, lua_settop(lua, names)) {
        const Declaration *declaration = &game->declarations.items[i];
        if (declaration->kind == DECLARES_MEMBER) {
            const char *path =
                lua_pushfstring(lua, "%s.%s", declaration->name, declaration->member.name);
            lua_pushvalue(lua, names);
            note_name(lua, path, false);
        } else if (declaration->kind != DECLARES_MACHINE) {
            note_name(lua, declaration->name, declaration->kind == DECLARES_VALUE);
        }
        if (declaration->kind == DECLARES_FUNCTION) define_function(lua, declaration);
    }
}

/* The file can be edited by hand, so the host may reject a declaration. */
static void warn_unless_ok(stance_host *host, stance_status status) {
    if (status == STANCE_OK) return;
    Buffer text = {0};
    buffer_print(&text, DEFINITIONS_FILE ":1: %s", stance_error(host));
    stance_host_log(host, STANCE_WARNING, buffer_text(&text));
    stance_buffer_free(&text);
}

/* The members of one struct follow each other in the file. */
static void bind_structs(stance_host *host, const CGame *game) {
    LIST(stance_member) members = {0};
    const Declaration *all = game->declarations.items;
    for (size_t i = 0; i < game->declarations.count; i++) {
        if (all[i].kind != DECLARES_MEMBER) continue;
        LIST_PUSH(members, all[i].member);
        bool goes_on = i + 1 < game->declarations.count && all[i + 1].kind == DECLARES_MEMBER &&
                       strcmp(all[i + 1].name, all[i].name) == 0;
        if (goes_on) continue;
        warn_unless_ok(host, stance_bind(host, all[i].name, members.items, members.count));
        members.count = 0;
    }
    for (size_t i = 0; i < game->declarations.count; i++) {
        if (all[i].kind != DECLARES_MACHINE) continue;
        warn_unless_ok(host, stance_bind_only(host, all[i].name, all[i].detail));
    }
    LIST_FREE(NULL, members);
}

bool stand_ins_open(stance_host *host, const char *folder) {
    Buffer path = {0}, text = {0};
    buffer_print(&path, "%s/" DEFINITIONS_FILE, folder);
    CGame game = {.is_present = !disk_read(buffer_text(&path), &text)};
    buffer_add(&text, "", 1);
    if (game.is_present) read_declarations(&game, text.bytes);
    host->config.no_definitions = true;
    bool opened = stance_host_protect(host, __func__, define_globals, &game) == STANCE_OK;
    if (opened && game.is_present) {
        bind_structs(host, &game);
        host->core.watchers.entering = give_body;
        host->stand_ins.give_user = give_body;
        host->stand_ins.may_write_read_only = may_write_read_only;
        host->stand_ins.wrap_function = wrap_function;
    }
    LIST_FREE(NULL, game.declarations);
    stance_buffer_free(&path);
    stance_buffer_free(&text);
    return opened;
}

void stand_ins_push_names(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &NAMES);
}
