#include "runtime/read_only.h"

#include <lauxlib.h>

#include "hash.h"
#include "runtime/document.h"
#include "runtime/runtime.h"

/* In the metatable of every part: its document. */
static const char DOCUMENT = 'd';

/* The user values of a document. OFFSETS and CONTENTS are keyed by part. */
enum { OFFSETS = 1, CONTENTS, METATABLE, NAME, ROOT_PART, USER_VALUES = ROOT_PART };

/* With a metatable of its own a part is read as fast as any table, but takes twice the memory. So
 * only the first FAST_PARTS parts to be opened get one, and any long part. */
enum { FAST_PARTS = 4096, LONG_PART = 64 };

typedef struct Document {
    size_t size;
    size_t opened; /* parts */
    char bytes[];
} Document;

typedef struct DocumentPart {
    Document *document;
    int index; /* of the document on the stack */
    uint32_t offset;
} DocumentPart;

static bool push_document(lua_State *lua, int index) {
    if (!lua_istable(lua, index) || !lua_getmetatable(lua, index)) return false;
    bool found = lua_rawgetp(lua, -1, &DOCUMENT) == LUA_TUSERDATA;
    if (found) lua_copy(lua, -1, -2);
    lua_pop(lua, found ? 1 : 2);
    return found;
}

bool stance_read_only_is(lua_State *lua, int index) {
    if (!push_document(lua, index)) return false;
    lua_pop(lua, 1);
    return true;
}

/* Pushes what one of a document's tables has for the part at `index`. */
static int push_by_part(lua_State *lua, int document, int table, int index) {
    lua_getiuservalue(lua, document, table);
    lua_pushvalue(lua, index);
    int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type;
}

/* Leaves its document on the stack. */
static DocumentPart find_part(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    push_document(lua, index);
    DocumentPart part = {.document = lua_touserdata(lua, -1), .index = lua_gettop(lua)};
    push_by_part(lua, part.index, OFFSETS, index);
    part.offset = (uint32_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return part;
}

/* ---- From bytes to values ------------------------------------------------------------------- */

static Reader reader_at(const Document *document, size_t offset) {
    return reader_over(document->bytes + offset, document->size - offset);
}

static uint32_t offset_of(const Document *document, const Reader *reader) {
    return (uint32_t)((const char *)reader->at - document->bytes);
}

static const char *read_string(const Document *document, Reader *reader, DocumentTag tag,
                               size_t *length) {
    if (tag == DOCUMENT_STRING) return stance_read_text(reader, length);
    Reader earlier = reader_at(document, (size_t)read_uint(reader) + 1);
    return stance_read_text(&earlier, length);
}

/* False, with nothing read, at a table. */
static bool push_scalar(lua_State *lua, const Document *document, Reader *reader) {
    if (*reader->at >= DOCUMENT_LIST) return false;
    DocumentTag tag = *reader->at++;
    size_t length = 0;
    const char *text = NULL;
    switch (tag) {
    case DOCUMENT_NIL: lua_pushnil(lua); break;
    case DOCUMENT_FALSE:
    case DOCUMENT_TRUE: lua_pushboolean(lua, tag == DOCUMENT_TRUE); break;
    case DOCUMENT_INTEGER: lua_pushinteger(lua, read_int(reader)); break;
    case DOCUMENT_FLOAT: lua_pushnumber(lua, read_float(reader)); break;
    default: text = read_string(document, reader, tag, &length); lua_pushlstring(lua, text, length);
    }
    return true;
}

static void push_part(lua_State *lua, DocumentPart part) {
    lua_newtable(lua);
    lua_getiuservalue(lua, part.index, OFFSETS);
    lua_pushvalue(lua, -2);
    lua_pushinteger(lua, part.offset);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    lua_getiuservalue(lua, part.index, METATABLE);
    lua_setmetatable(lua, -2);
}

/* Pushes a table of a part's fields. `push_inner` makes the tables among them. */
static void push_fields(lua_State *lua, DocumentPart part,
                        void (*push_inner)(lua_State *, DocumentPart)) {
    const Document *document = part.document;
    DocumentTable table = document_table_at(document->bytes, part.offset);
    bool is_list = document->bytes[part.offset] == DOCUMENT_LIST;
    Reader reader = reader_at(document, part.offset + 1 + sizeof table);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_createtable(lua, is_list ? (int)table.count : 0, is_list ? 0 : (int)table.count);
    for (uint32_t item = 1; item <= table.count; item++) {
        if (!is_list) push_scalar(lua, document, &reader);
        if (!push_scalar(lua, document, &reader)) {
            part.offset = offset_of(document, &reader);
            push_inner(lua, part);
            reader = reader_at(document, document_table_at(document->bytes, part.offset).end);
        }
        if (is_list) {
            lua_rawseti(lua, -2, item);
        } else {
            lua_rawset(lua, -3);
        }
    }
}

static void push_ordinary_table(lua_State *lua, DocumentPart part) {
    push_fields(lua, part, push_ordinary_table);
    runtime_spend(lua, 1 + document_table_at(part.document->bytes, part.offset).count);
}

void stance_read_only_push_copy(lua_State *lua, int index) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    push_ordinary_table(lua, find_part(lua, index));
    lua_remove(lua, -2);
}

/* ---- Contents ------------------------------------------------------------------------------- */

/* The contents are on top. */
static void give_own_metatable(lua_State *lua, int index) {
    lua_getmetatable(lua, index);
    lua_newtable(lua);
    stance_raw_copy_fields(lua, -2);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, index);
    lua_pop(lua, 1);
}

static void open_part(lua_State *lua, int index) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    DocumentPart part = find_part(lua, index);
    push_fields(lua, part, push_part);
    lua_getiuservalue(lua, part.index, CONTENTS);
    lua_pushvalue(lua, index);
    lua_pushvalue(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    if (part.document->opened++ < FAST_PARTS ||
        document_table_at(part.document->bytes, part.offset).count >= LONG_PART) {
        give_own_metatable(lua, index);
    }
    lua_remove(lua, -2);
}

bool stance_read_only_push_contents(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    if (!push_document(lua, index)) return false;
    if (push_by_part(lua, lua_gettop(lua), CONTENTS, index) == LUA_TNIL) {
        lua_pop(lua, 2);
        open_part(lua, index);
    } else {
        lua_remove(lua, -2);
    }
    return true;
}

void stance_read_only_unwrap(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    if (stance_read_only_push_contents(lua, index)) lua_replace(lua, index);
}

/* ---- Metamethods ---------------------------------------------------------------------------- */

int stance_read_only_refuse(lua_State *lua, int index) {
    const char *name = NULL;
    stance_read_only_position(lua, index, &name);
    return luaL_error(lua,
                      "cannot change what was read from '%s', which is shared and read-only; for "
                      "a copy of your own, give read_data the option copy = true",
                      lua_pushlstring(lua, name, strcspn(name, "?")));
}

static int refuse_assignment(lua_State *lua) {
    return stance_read_only_refuse(lua, 1);
}

static int read_field(lua_State *lua) {
    if (!stance_read_only_push_contents(lua, 1)) return 0;
    lua_pushvalue(lua, 2);
    lua_rawget(lua, -2);
    return 1;
}

static int give_length(lua_State *lua) {
    stance_read_only_unwrap(lua, 1);
    lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, 1));
    return 1;
}

static void push_metatable(lua_State *lua, int document) {
    const luaL_Reg methods[] = {{"__index", read_field},
                                {"__newindex", refuse_assignment},
                                {"__len", give_length},
                                {NULL, NULL}};
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pushvalue(lua, document);
    lua_rawsetp(lua, -2, &DOCUMENT);
}

/* ---- Documents ------------------------------------------------------------------------------ */

void stance_read_only_push_document(lua_State *lua, const char *name, const char *bytes,
                                    size_t size, uint32_t root) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    Document *document = lua_newuserdatauv(lua, sizeof *document + size, USER_VALUES);
    int index = lua_gettop(lua);
    document->size = size;
    document->opened = 0;
    memcpy(document->bytes, bytes, size);
    Reader reader = reader_at(document, root);
    if (!push_scalar(lua, document, &reader)) {
        lua_newtable(lua);
        lua_setiuservalue(lua, index, OFFSETS);
        lua_newtable(lua);
        lua_setiuservalue(lua, index, CONTENTS);
        push_metatable(lua, index);
        lua_setiuservalue(lua, index, METATABLE);
        lua_pushstring(lua, name);
        lua_setiuservalue(lua, index, NAME);
        push_part(lua, (DocumentPart){document, index, root});
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, index, ROOT_PART);
    }
    lua_remove(lua, index);
}

bool stance_read_only_push_file(lua_State *lua, const char *name) {
    const Runtime *runtime = runtime_of(lua);
    return runtime->push_data_file && runtime->push_data_file(lua, name);
}

void stance_read_only_push_root(lua_State *lua, int index) {
    push_document(lua, index);
    lua_getiuservalue(lua, -1, ROOT_PART);
    lua_remove(lua, -2);
}

/* Adds the keys that lead to `offset` to the list on top, and returns its new length. */
static lua_Integer add_keys(lua_State *lua, const Document *document, uint32_t offset) {
    DocumentTable table = document_table_at(document->bytes, offset);
    if (table.parent == offset) return 1;
    lua_Integer length = add_keys(lua, document, table.parent) + 1;
    if (document->bytes[table.parent] == DOCUMENT_LIST) {
        lua_pushinteger(lua, table.key);
    } else {
        Reader key = reader_at(document, table.key);
        push_scalar(lua, document, &key);
    }
    lua_rawseti(lua, -2, length);
    return length;
}

void stance_read_only_push_path(lua_State *lua, int index) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    DocumentPart part = find_part(lua, index);
    lua_newtable(lua);
    lua_getiuservalue(lua, part.index, NAME);
    lua_rawseti(lua, -2, 1);
    add_keys(lua, part.document, part.offset);
    lua_remove(lua, -2);
}

uint32_t stance_read_only_position(lua_State *lua, int index, const char **name) {
    DocumentPart part = find_part(lua, index);
    lua_getiuservalue(lua, part.index, NAME);
    *name = lua_tostring(lua, -1);
    lua_pop(lua, 2);
    return part.offset;
}

size_t stance_read_only_size(lua_State *lua, int index) {
    DocumentPart part = find_part(lua, index);
    lua_pop(lua, 1);
    return document_table_at(part.document->bytes, part.offset).end - part.offset;
}

/* The fields of a map are summed, so that their order makes no difference. */
static uint64_t hash_value(const Document *document, Reader *reader) {
    DocumentTag tag = *reader->at++;
    uint64_t hash = hash_number(HASH_START, tag == DOCUMENT_SAME ? DOCUMENT_STRING : tag);
    if (tag == DOCUMENT_INTEGER) return hash_number(hash, read_uint(reader));
    if (tag == DOCUMENT_FLOAT) return hash_number(hash, read_word(reader));
    if (tag == DOCUMENT_STRING || tag == DOCUMENT_SAME) {
        size_t length = 0;
        const char *text = read_string(document, reader, tag, &length);
        return hash_bytes(hash, text, length);
    }
    if (tag < DOCUMENT_LIST) return hash;
    DocumentTable table = document_table_at(document->bytes, offset_of(document, reader) - 1);
    reader->at += sizeof table;
    for (uint32_t item = 0; item < table.count; item++) {
        uint64_t first = hash_value(document, reader);
        hash = tag == DOCUMENT_LIST
                   ? hash_number(hash, first)
                   : hash + hash_number(hash_number(0, first), hash_value(document, reader));
    }
    return hash;
}

uint64_t stance_read_only_hash(lua_State *lua, int index) {
    DocumentPart part = find_part(lua, index);
    lua_pop(lua, 1);
    Reader reader = reader_at(part.document, part.offset);
    return hash_value(part.document, &reader);
}
