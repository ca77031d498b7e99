#include "declarations/struct_proxy.h"

#include <lauxlib.h>

#include "declarations/c_types.h"
#include "marshalling.h"

enum { RECENT_MEMBERS = 7 };

/* A userdata. It is either one member, which scripts never hold, or a proxy for the struct or a
 * nested part of it. A proxy's user value is a table from names to further nodes. */
typedef struct StructNode {
    const BoundStruct *bound;
    bool is_member;
    int path_length;      /* a proxy's path is the start of `member.name`, with its last dot */
    stance_entity entity; /* of a proxy; 0 for the one whose callback is running */
    BoundMember member;
    const void *key; /* the address of a member's name, which its parent's table keeps alive */
    const struct StructNode *recent[RECENT_MEMBERS]; /* a proxy's cache of members, by `key` */
} StructNode;

enum { PROXY = 1, KEY, VALUE }; /* the arguments of a metamethod */
enum { CHILDREN = 1 };          /* the user value */

static const char PROXY_METATABLE; /* in the registry */

static void push_node(lua_State *lua, const StructNode *node) {
    *(StructNode *)lua_newuserdatauv(lua, sizeof *node, !node->is_member) = *node;
}

/* Pushes a proxy like the one at `index`, for another entity. */
static void push_for_entity(lua_State *lua, int index, stance_entity entity) {
    StructNode node = *(const StructNode *)lua_touserdata(lua, index);
    node.entity = entity;
    push_node(lua, &node);
    lua_getiuservalue(lua, index, CHILDREN);
    lua_setiuservalue(lua, -2, CHILDREN);
    lua_getmetatable(lua, index);
    lua_setmetatable(lua, -2);
}

/* ---- Errors --------------------------------------------------------------------------------- */

static int refuse(lua_State *lua, const StructNode *node, const char *separator, const char *why) {
    return luaL_error(lua, "%s.%s%s%s", node->bound->name, node->member.name, separator, why);
}

static int refuse_name(lua_State *lua, const StructNode *proxy) {
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    Spelling spelling = {.wanted = stance_value_text_push(lua, KEY)};
    stance_text_add(&text, "%s has no member '%.*s%s'", proxy->bound->name, proxy->path_length,
                    proxy->member.name, spelling.wanted);
    lua_getiuservalue(lua, PROXY, CHILDREN);
    /* In the order of `pairs`, so that the suggestion is the same in every run. */
    stance_order_push_keys(lua, lua_gettop(lua));
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) == LUA_TSTRING; i++) {
        stance_spelling_offer(&spelling, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    stance_text_add_suggestion(&text, &spelling);
    return luaL_error(lua, "%s", buffer);
}

static int refuse_bodiless(lua_State *lua, const StructNode *proxy, const StructNode *node,
                           const Entity *entity) {
    if (proxy->entity && !entity) return refuse(lua, node, ": ", "the entity has ended");
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    stance_host_explain_no_user(host_of(lua), entity, node->bound->name, &why);
    return refuse(lua, node, ": ", buffer);
}

static int refuse_value(lua_State *lua, const StructNode *node, char *at,
                        const stance_value *value) {
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    (void)stance_c_write(node->member.type, at, node->member.size, value, &why);
    return refuse(lua, node, " ", buffer);
}

/* ---- Metamethods ---------------------------------------------------------------------------- */

/* If the child is itself a proxy, it is left on top of the stack. */
static inline const StructNode *find_child(lua_State *lua, StructNode *proxy) {
    const void *key = lua_topointer(lua, KEY);
    const StructNode **recent = &proxy->recent[(uint32_t)(uintptr_t)key % RECENT_MEMBERS];
    if (*recent && (*recent)->key == key) return *recent;
    lua_getiuservalue(lua, PROXY, CHILDREN);
    lua_pushvalue(lua, KEY);
    if (lua_rawget(lua, -2) == LUA_TNIL) refuse_name(lua, proxy);
    const StructNode *node = lua_touserdata(lua, -1);
    if (node->is_member) *recent = node;
    return node;
}

static inline char *address_of(lua_State *lua, const StructNode *proxy, const StructNode *node) {
    const Core *core = runtime_of(lua)->core;
    const Entity *entity = proxy->entity ? core_entity(core, proxy->entity) : core->call.entity;
    char *start = struct_of(node->bound, entity);
    if (!start) refuse_bodiless(lua, proxy, node, entity);
    return start + node->member.offset;
}

static inline void push_member(lua_State *lua, const BoundMember *member, const char *at) {
    if (c_type_is_floating(member->type)) {
        lua_pushnumber(lua, c_read_floating(member->type, at));
        return;
    }
    stance_value value = stance_c_read(member->type, at, member->size);
    stance_marshal_push(lua, &value);
}

static int read_member(lua_State *lua) {
    StructNode *proxy = lua_touserdata(lua, PROXY);
    const StructNode *node = find_child(lua, proxy);
    if (node->is_member) {
        push_member(lua, &node->member, address_of(lua, proxy, node));
    } else if (proxy->entity) {
        push_for_entity(lua, lua_gettop(lua), proxy->entity);
    }
    return 1;
}

/* The fast path for writing a number, with no stance_value. False if it does not fit. */
static inline bool write_number(lua_State *lua, const BoundMember *member, char *at) {
    if (c_type_is_floating(member->type)) {
        return c_write_floating(member->type, at, lua_tonumber(lua, VALUE));
    }
    int is_whole = 0;
    lua_Integer whole = lua_tointegerx(lua, VALUE, &is_whole);
    return is_whole && stance_c_write_integer(member->type, at, whole);
}

static int write_member(lua_State *lua) {
    StructNode *proxy = lua_touserdata(lua, PROXY);
    const StructNode *node = find_child(lua, proxy);
    if (!node->is_member) {
        return luaL_error(lua, "'%s' is a struct; set its members, such as %s.%s",
                          lua_tostring(lua, KEY), node->bound->name, node->member.name);
    }
    stance_host *host = host_of(lua);
    if (node->member.is_read_only &&
        !(host->stand_ins.may_write_read_only && host->stand_ins.may_write_read_only(lua))) {
        return refuse(lua, node, " ", "is read-only");
    }
    char *at = address_of(lua, proxy, node);
    if (!host_may_change(host)) {
        const char *name = lua_pushfstring(lua, "%s.%s", node->bound->name, node->member.name);
        (void)stance_host_refuse_change(host, name);
        return luaL_error(lua, "%s", host->error);
    }
    if (lua_type(lua, VALUE) == LUA_TNUMBER && write_number(lua, &node->member, at)) return 0;
    stance_value value = stance_marshal_peek(lua, VALUE);
    if (stance_c_write(node->member.type, at, node->member.size, &value, NULL)) return 0;
    return refuse_value(lua, node, at, &value);
}

static int choose_entity(lua_State *lua) {
    const char *name = ((const StructNode *)lua_touserdata(lua, PROXY))->bound->name;
    lua_settop(lua, KEY);
    const Entity *entity = stance_entity_tables_entity(lua, KEY);
    if (!entity) {
        bool has_ended = stance_entity_tables_number(lua, KEY) != 0;
        return luaL_error(lua, "%s: %s %s", name, stance_value_text_push(lua, KEY),
                          has_ended ? "has ended; ask alive() first" : "is no entity");
    }
    push_for_entity(lua, PROXY, entity_id(entity));
    return 1;
}

/* ---- Making one ----------------------------------------------------------------------------- */

static void push_metatable(lua_State *lua) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &PROXY_METATABLE) != LUA_TNIL) return;
    lua_pop(lua, 1);
    const luaL_Reg methods[] = {
        {"__index", read_member}, {"__newindex", write_member}, {"__call", choose_entity}, {0}};
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_pushboolean(lua, false); /* so that scripts cannot call these on anything else */
    lua_setfield(lua, -2, "__metatable");
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &PROXY_METATABLE);
}

static void push_proxy(lua_State *lua, const StructNode *node) {
    push_node(lua, node);
    lua_newtable(lua);
    lua_setiuservalue(lua, -2, CHILDREN);
    push_metatable(lua);
    lua_setmetatable(lua, -2);
}

void stance_struct_proxy_push(lua_State *lua, const BoundStruct *bound) {
    push_proxy(lua, &(StructNode){.bound = bound, .member.name = ""});
}

/* Adds a member to the table of children on top, with proxies for the nested parts that contain
 * it. */
static void add_member(lua_State *lua, const BoundStruct *bound, const BoundMember *member) {
    int children = lua_gettop(lua);
    StructNode node = {.bound = bound, .member = *member};
    const char *part = member->name;
    lua_pushvalue(lua, children);
    for (const char *dot; (dot = strchr(part, '.')); part = dot + 1) {
        const char *name = lua_pushlstring(lua, part, (size_t)(dot - part));
        if (lua_getfield(lua, -2, name) == LUA_TNIL) {
            node.path_length = (int)(dot + 1 - member->name);
            push_proxy(lua, &node);
            lua_pushvalue(lua, -1);
            lua_setfield(lua, children + 1, name);
        }
        lua_getiuservalue(lua, -1, CHILDREN);
        lua_replace(lua, children + 1);
        lua_settop(lua, children + 1);
    }
    node.is_member = true;
    lua_pushstring(lua, part);
    node.key = lua_topointer(lua, -1);
    push_node(lua, &node);
    lua_rawset(lua, -3);
    lua_settop(lua, children);
}

bool stance_struct_proxy_fill(lua_State *lua, const BoundStruct *bound,
                              const BoundMembers *members) {
    int proxy = lua_gettop(lua);
    if (!lua_getmetatable(lua, proxy)) return false;
    push_metatable(lua);
    if (!lua_rawequal(lua, -1, -2)) return false;
    StructNode *node = lua_touserdata(lua, proxy);
    if (node->bound != bound) return false;
    lua_settop(lua, proxy);
    lua_newtable(lua);
    for (size_t i = 0; i < members->count; i++) add_member(lua, bound, &members->items[i]);
    lua_setiuservalue(lua, proxy, CHILDREN);
    memset(node->recent, 0, sizeof node->recent);
    return true;
}
