/* The code comes from lua_dump, since several functions may share a line of text. Were that format
 * to change, functions would only be told apart less well. Saves hold fingerprints, so they are the
 * same with and without safepoints. */
#include "vocabulary/fingerprint.h"

#include <lauxlib.h>

#include "bytes.h"
#include "hash.h"
#include "runtime/watchdog.h"

enum { MAX_DUMPED = 8192, MAX_FUNCTIONS = 8, LONGEST_STRING = 256 };

/* Lua 5.4's: the size of the header with the count of upvalues, and the tags of constants. */
enum {
    DUMP_HEADER = 32,
    DUMP_INTEGER = 3,
    DUMP_FLOAT = 19,
    DUMP_STRING = 4,
    DUMP_LONG_STRING = 20
};

/* Its opcodes that matter here. */
enum {
    OPCODE_MASK = 0x7f,
    OP_LOADI = 1,
    OP_LOADF = 2,
    OP_LOADNIL = 8,
    OP_SETUPVAL = 10,
    OP_GETI = 13,
    OP_ADDI = 21,
    OP_EQI = 61,
    OP_GEI = 65
};

typedef struct Dump {
    char bytes[MAX_DUMPED];
    size_t size;
} Dump;

static int write_dump(lua_State *lua, const void *bytes, size_t size, void *context) {
    (void)lua;
    Dump *dump = context;
    size_t taken = size < MAX_DUMPED - dump->size ? size : MAX_DUMPED - dump->size;
    if (taken) memcpy(dump->bytes + dump->size, bytes, taken);
    dump->size += taken;
    return taken < size;
}

/* Seven bits a byte, highest first, and the last byte is marked. */
static uint64_t read_size(Reader *reader) {
    uint64_t size = 0, byte = 0;
    while (!(byte & 0x80) && !reader->fault) {
        byte = stance_read_fixed(reader, 1);
        size = size << 7 | (byte & 0x7f);
    }
    return size;
}

static void skip_constant(Reader *reader) {
    uint64_t tag = stance_read_fixed(reader, 1);
    if (tag == DUMP_INTEGER || tag == DUMP_FLOAT) stance_read_bytes(reader, 8);
    if (tag == DUMP_STRING || tag == DUMP_LONG_STRING)
        stance_read_bytes(reader, read_size(reader) - 1);
}

static bool holds_number(uint32_t opcode) {
    return opcode == OP_LOADI || opcode == OP_LOADF || opcode == OP_GETI || opcode == OP_ADDI ||
           (opcode >= OP_EQI && opcode <= OP_GEI);
}

/* Safepoints shift constants, upvalues and jumps, and split `nil` loads that Lua would merge, so
 * none of those are hashed. A safepoint is two instructions, of which the second sets the first
 * upvalue. */
static uint64_t hash_instructions(Reader *reader, uint64_t hash, bool has_safepoints) {
    uint64_t before_last = hash;
    for (uint64_t left = read_size(reader); left > 0; left--) {
        uint32_t instruction = 0;
        const void *bytes = stance_read_bytes(reader, sizeof instruction);
        if (reader->fault) break;
        memcpy(&instruction, bytes, sizeof instruction);
        uint32_t opcode = instruction & OPCODE_MASK;
        if (has_safepoints && opcode == OP_SETUPVAL && (instruction >> 16 & 0xff) == 0) {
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
    Dump dump;
    dump.size = 0;
    lua_dump(lua, write_dump, &dump, true);
    Reader reader = reader_over(dump.bytes, dump.size);
    stance_read_bytes(&reader, DUMP_HEADER);
    for (int i = 0; i < 3; i++) read_size(&reader); /* no source, the first line, the last */
    stance_read_bytes(&reader, 3);                  /* its parameters and registers */
    hash = hash_instructions(&reader, hash, has_safepoints);
    uint64_t count = read_size(&reader);
    if (has_safepoints) skip_constant(&reader);
    const uint8_t *start = reader.at;
    for (uint64_t i = has_safepoints; i < count && !reader.fault; i++) skip_constant(&reader);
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
