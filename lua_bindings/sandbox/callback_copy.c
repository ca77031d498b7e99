#include "sandbox/callback_copy.h"

#include <lauxlib.h>
#include <string.h>

#include "layout/bytecode.h"
#include "runtime/watchdog.h"

enum { SAFEPOINT_LENGTH = 2, UPVALUE_SIZE = 3 };

/* Bytecode that is changed as it is read. Anything unexpected is a fault in the reader. */
typedef struct BytecodeEdit {
    Bytecode code;
    Reader reader;
} BytecodeEdit;

static bool expect(BytecodeEdit *edit, bool holds) {
    return reader_check(&edit->reader, holds, "it is not so simple");
}

/* The last `size` bytes that were read. */
static char *just_read(BytecodeEdit *edit, size_t size) {
    return edit->code.bytes + edit->code.size - reader_left(&edit->reader) - size;
}

/* Takes the safepoint's length off a count of instructions, or off a place among them, and returns
 * the result. */
static uint64_t shorten(BytecodeEdit *edit) {
    uint64_t byte = stance_read_fixed(&edit->reader, 1), count = byte % BYTECODE_LAST_BYTE;
    if (!expect(edit, byte & BYTECODE_LAST_BYTE) || count < SAFEPOINT_LENGTH) return 0;
    *just_read(edit, 1) = (char)(byte - SAFEPOINT_LENGTH);
    return count - SAFEPOINT_LENGTH;
}

/* Removes the next bytes, which must be these. */
static void cut(BytecodeEdit *edit, const void *bytes, size_t size) {
    const void *found = stance_read_bytes(&edit->reader, size);
    if (edit->reader.fault || !expect(edit, memcmp(found, bytes, size) == 0)) return;
    char *place = just_read(edit, size);
    size_t left = reader_left(&edit->reader);
    memmove(place, place + size, left);
    edit->code.size -= size;
    edit->reader = reader_over(place, left);
}

/* Jumps are relative, and none leads to the safepoint, so the other instructions stay right. */
static void cut_instructions(BytecodeEdit *edit) {
    uint32_t first_free = edit->code.parameters << OPERAND_A_SHIFT;
    const uint32_t safepoint[SAFEPOINT_LENGTH] = {OP_GETTABUP | first_free,
                                                  OP_SETUPVAL | first_free};
    uint64_t count = shorten(edit);
    cut(edit, safepoint, sizeof safepoint);
    stance_read_bytes(&edit->reader, count * sizeof *safepoint);
}

/* Each instruction has a byte: its line, counted from that of the one before. */
static void cut_lines(BytecodeEdit *edit) {
    const char on_first_line[SAFEPOINT_LENGTH] = {0};
    uint64_t count = shorten(edit);
    cut(edit, on_first_line, sizeof on_first_line);
    stance_read_bytes(&edit->reader, count);
    expect(edit, stance_bytecode_read_number(&edit->reader) == 0); /* lines given in full */
}

static void shift_locals(BytecodeEdit *edit) {
    Reader *reader = &edit->reader;
    for (uint64_t left = stance_bytecode_read_number(reader); left > 0 && !reader->fault; left--) {
        stance_bytecode_skip_string(reader);
        shorten(edit);
        shorten(edit);
    }
}

static void skip_list(Reader *reader, void (*skip_item)(Reader *reader)) {
    for (uint64_t left = stance_bytecode_read_number(reader); left > 0 && !reader->fault; left--)
        skip_item(reader);
}

static bool cut_safepoint(BytecodeEdit *edit) {
    Reader *reader = &edit->reader;
    cut_instructions(edit);
    skip_list(reader, stance_bytecode_skip_constant);
    stance_read_bytes(reader, stance_bytecode_read_number(reader) * UPVALUE_SIZE);
    expect(edit, stance_bytecode_read_number(reader) == 0); /* functions inside it */
    cut_lines(edit);
    shift_locals(edit);
    skip_list(reader, stance_bytecode_skip_string); /* the names of its upvalues */
    return !reader->fault && !reader_left(reader);
}

void stance_callback_copy_without_safepoint(lua_State *lua) {
    int function = lua_gettop(lua);
    const char *upvalue = lua_getupvalue(lua, function, 1);
    if (upvalue && strcmp(upvalue, SAFEPOINT_NAME) == 0) {
        lua_Debug info;
        BytecodeEdit edit;
        lua_copy(lua, function, -1);
        lua_getinfo(lua, ">u", &info);
        edit.reader = stance_bytecode_open(lua, &edit.code, false);
        if (cut_safepoint(&edit) &&
            luaL_loadbufferx(lua, edit.code.bytes, edit.code.size, "=", "b") == LUA_OK) {
            for (int i = 1; i <= info.nups; i++) lua_upvaluejoin(lua, -1, i, function, i);
            lua_replace(lua, function);
        }
    }
    lua_settop(lua, function);
}
