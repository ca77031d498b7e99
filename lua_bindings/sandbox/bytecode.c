/* This follows the format that lua_dump writes in Lua 5.4. Anything unexpected ends the attempt. */
#include "sandbox/bytecode.h"

#include <lauxlib.h>
#include <string.h>

#include "runtime/watchdog.h"

enum {
    LONGEST_DUMP = 4096,
    HEADER_SIZE = 16 + sizeof(lua_Integer) + sizeof(lua_Number), /* with the count of upvalues */
    LAST_BYTE = 0x80, /* marks the end of a number, so one below 128 is a single byte */
    UPVALUE_SIZE = 3,
    SAFEPOINT_LENGTH = 2 /* instructions */
};

/* Opcodes, and where an instruction has its first operand. */
enum { OP_SETUPVAL = 10, OP_GETTABUP = 11, OPERAND_SHIFT = 7 };

typedef struct Dump {
    unsigned char bytes[LONGEST_DUMP];
    size_t size, at;
    bool is_unusual;
} Dump;

static int add_bytes(lua_State *lua, const void *bytes, size_t size, void *context) {
    (void)lua;
    Dump *dump = context;
    if (size > sizeof dump->bytes - dump->size) return 1;
    if (size) memcpy(dump->bytes + dump->size, bytes, size);
    dump->size += size;
    return 0;
}

/* ---- Reading -------------------------------------------------------------------------------- */

static void expect(Dump *dump, bool holds) {
    dump->is_unusual |= !holds;
}

static void skip(Dump *dump, size_t size) {
    expect(dump, size <= dump->size - dump->at);
    dump->at = dump->is_unusual ? dump->size : dump->at + size;
}

static unsigned next_byte(Dump *dump) {
    skip(dump, 1);
    return dump->is_unusual ? LAST_BYTE : dump->bytes[dump->at - 1];
}

static size_t next_number(Dump *dump) {
    size_t number = 0;
    for (unsigned byte = 0; !(byte & LAST_BYTE); number = number << 7 | (byte & ~LAST_BYTE))
        byte = next_byte(dump);
    return number;
}

static void skip_string(Dump *dump) {
    size_t size = next_number(dump); /* counts a NUL that is not there */
    skip(dump, size ? size - 1 : 0);
}

static void skip_constant(Dump *dump) {
    unsigned tag = next_byte(dump), type = tag & 0x0f;
    if (type == LUA_TSTRING) skip_string(dump);
    if (type == LUA_TNUMBER) skip(dump, tag == type ? sizeof(lua_Integer) : sizeof(lua_Number));
}

/* ---- Editing -------------------------------------------------------------------------------- */

/* Takes the safepoint's length off a count of instructions, or off a place among them. Returns what
 * was there. */
static size_t shorten(Dump *dump) {
    unsigned byte = next_byte(dump), count = byte & ~LAST_BYTE;
    expect(dump, byte & LAST_BYTE);
    if (!dump->is_unusual && count >= SAFEPOINT_LENGTH)
        dump->bytes[dump->at - 1] -= SAFEPOINT_LENGTH;
    return count;
}

/* Removes the bytes that were just read. */
static void cut_back(Dump *dump, size_t size) {
    if (dump->is_unusual) return;
    memmove(dump->bytes + dump->at - size, dump->bytes + dump->at, dump->size - dump->at);
    dump->at -= size;
    dump->size -= size;
}

/* Jumps are relative, and none leads to the safepoint, so the other instructions stay right. */
static void cut_instructions(Dump *dump, uint32_t parameters) {
    const uint32_t safepoint[SAFEPOINT_LENGTH] = {OP_GETTABUP | parameters << OPERAND_SHIFT,
                                                  OP_SETUPVAL | parameters << OPERAND_SHIFT};
    size_t count = shorten(dump), start = dump->at;
    skip(dump, sizeof safepoint);
    expect(dump, count > SAFEPOINT_LENGTH && !dump->is_unusual &&
                     memcmp(dump->bytes + start, safepoint, sizeof safepoint) == 0);
    cut_back(dump, sizeof safepoint);
    skip(dump, (count - SAFEPOINT_LENGTH) * sizeof(uint32_t));
}

/* Each instruction has a byte: its line, counted from that of the one before. */
static void cut_lines(Dump *dump) {
    size_t count = shorten(dump);
    for (int i = 0; i < SAFEPOINT_LENGTH; i++) expect(dump, next_byte(dump) == 0);
    cut_back(dump, SAFEPOINT_LENGTH);
    skip(dump, count - SAFEPOINT_LENGTH);
    expect(dump, next_number(dump) == 0); /* lines that are given in full */
}

static void shift_locals(Dump *dump) {
    for (size_t left = next_number(dump); left > 0 && !dump->is_unusual; left--) {
        skip_string(dump);
        shorten(dump);
        shorten(dump);
    }
}

static bool cut_safepoint(Dump *dump) {
    skip(dump, HEADER_SIZE);
    skip_string(dump); /* its file */
    next_number(dump); /* its first line */
    next_number(dump); /* its last */
    uint32_t parameters = next_byte(dump);
    skip(dump, 2); /* whether it takes `...`, and the size of its frame */
    cut_instructions(dump, parameters);
    for (size_t left = next_number(dump); left > 0 && !dump->is_unusual; left--)
        skip_constant(dump);
    skip(dump, next_number(dump) * UPVALUE_SIZE);
    expect(dump, next_number(dump) == 0); /* functions inside it */
    cut_lines(dump);
    shift_locals(dump);
    for (size_t left = next_number(dump); left > 0 && !dump->is_unusual; left--) skip_string(dump);
    return !dump->is_unusual && dump->at == dump->size;
}

void stance_bytecode_cut_first_safepoint(lua_State *lua) {
    int function = lua_gettop(lua);
    const char *upvalue = lua_getupvalue(lua, function, 1);
    if (upvalue && strcmp(upvalue, SAFEPOINT_NAME) == 0) {
        lua_Debug info;
        Dump dump = {.size = 0};
        lua_copy(lua, function, -1);
        lua_getinfo(lua, ">u", &info);
        if (lua_dump(lua, add_bytes, &dump, false) == 0 && cut_safepoint(&dump) &&
            luaL_loadbufferx(lua, (const char *)dump.bytes, dump.size, "=", "b") == LUA_OK) {
            for (int i = 1; i <= info.nups; i++) lua_upvaluejoin(lua, -1, i, function, i);
            lua_replace(lua, function);
        }
    }
    lua_settop(lua, function);
}
