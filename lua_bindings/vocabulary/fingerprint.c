/* The code comes from lua_dump, since several functions may share a line of text. Were that format
 * to change, functions would only be told apart less well. Saves hold fingerprints, so they are the
 * same with and without safepoints. */
#include "vocabulary/fingerprint.h"

#include <lauxlib.h>

#include "hash.h"
#include "layout/bytecode.h"
#include "runtime/watchdog.h"

enum { MAX_FUNCTIONS = 8, LONGEST_STRING = 256 };

static bool holds_number(uint32_t opcode) {
    return opcode == OP_LOADI || opcode == OP_LOADF || opcode == OP_GETI || opcode == OP_ADDI ||
           (opcode >= OP_EQI && opcode <= OP_GEI);
}

/* Safepoints shift constants, upvalues and jumps, and split `nil` loads that Lua would merge, so
 * none of those are hashed. A safepoint is two instructions, of which the second sets the first
 * upvalue. */
static uint64_t hash_instructions(Reader *reader, uint64_t hash, bool has_safepoints) {
    uint64_t before_last = hash;
    for (uint64_t left = stance_bytecode_read_number(reader); left > 0; left--) {
        uint32_t instruction = 0;
        const void *bytes = stance_read_bytes(reader, sizeof instruction);
        if (reader->fault) break;
        memcpy(&instruction, bytes, sizeof instruction);
        uint32_t opcode = instruction & OPCODE_MASK;
        if (has_safepoints && opcode == OP_SETUPVAL &&
            (instruction >> OPERAND_B_SHIFT & 0xff) == 0) {
            hash = before_last;
        } else if (opcode != OP_LOADNIL) {
            before_last = hash;
            hash = hash_number(hash, holds_number(opcode) ? instruction : opcode);
        }
    }
    return hash;
}

/* Hashes the instructions and constants of the function on top. In the dump they lie between its
 * line numbers and its upvalue descriptors, which are left out. */
static uint64_t hash_code(lua_State *lua, uint64_t hash, bool has_safepoints) {
    Bytecode code;
    Reader reader = stance_bytecode_open(lua, &code, true);
    hash = hash_instructions(&reader, hash, has_safepoints);
    uint64_t count = stance_bytecode_read_number(&reader);
    if (has_safepoints) stance_bytecode_skip_constant(&reader);
    const uint8_t *start = reader.at;
    for (uint64_t i = has_safepoints; i < count && !reader.fault; i++)
        stance_bytecode_skip_constant(&reader);
    return hash_bytes(hash, (const char *)start, (size_t)(reader.at - start));
}

static bool is_safepoint_first(lua_State *lua) {
    const char *name = lua_getupvalue(lua, -1, 1);
    if (name) lua_pop(lua, 1);
    return name && strcmp(name, SAFEPOINT_NAME) == 0;
}

static uint64_t hash_top(lua_State *lua, uint64_t hash, int *functions_left) {
    int type = lua_type(lua, -1);
    if (type == LUA_TSTRING) {
        size_t length = lua_rawlen(lua, -1);
        hash = hash_bytes(hash, lua_tostring(lua, -1),
                          length < LONGEST_STRING ? length : LONGEST_STRING);
    } else if (type == LUA_TNUMBER) {
        double number = lua_tonumber(lua, -1);
        uint64_t bits = 0;
        if (number == number) memcpy(&bits, &number, sizeof bits);
        hash = hash_number(hash, bits);
    } else if (type == LUA_TFUNCTION && !lua_iscfunction(lua, -1) && *functions_left > 0) {
        --*functions_left;
        bool has_safepoints = is_safepoint_first(lua);
        hash = hash_code(lua, hash, has_safepoints);
        for (int upvalue = 1 + has_safepoints; lua_getupvalue(lua, -1, upvalue); upvalue++) {
            hash = hash_top(lua, hash, functions_left);
            lua_pop(lua, 1);
        }
    }
    return hash_number(hash, (uint64_t)lua_toboolean(lua, -1));
}

uint32_t stance_fingerprint_of(lua_State *lua, int index) {
    if (!lua_isfunction(lua, index) || lua_iscfunction(lua, index)) return 0;
    luaL_checkstack(lua, MAX_FUNCTIONS + 1, NULL);
    lua_pushvalue(lua, index);
    uint64_t hash = hash_top(lua, HASH_START, &(int){MAX_FUNCTIONS});
    lua_pop(lua, 1);
    return (uint32_t)hash | 1;
}
