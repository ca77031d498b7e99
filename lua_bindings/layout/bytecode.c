#include "layout/bytecode.h"

#include <string.h>

#include "layout/layout.h"

/* With the count of upvalues. */
enum { HEADER_SIZE = 16 + sizeof(lua_Integer) + sizeof(lua_Number) };

static int add_bytes(lua_State *lua, const void *bytes, size_t size, void *context) {
    (void)lua;
    Bytecode *code = context;
    size_t room = sizeof code->bytes - code->size, taken = size < room ? size : room;
    if (taken) memcpy(code->bytes + code->size, bytes, taken);
    code->size += taken;
    return taken < size;
}

Reader stance_bytecode_open(lua_State *lua, Bytecode *code, bool is_stripped) {
    code->size = 0;
    lua_dump(lua, add_bytes, code, is_stripped);
    Reader reader = reader_over(code->bytes, code->size);
    stance_read_bytes(&reader, HEADER_SIZE);
    stance_bytecode_skip_string(&reader); /* its file */
    stance_bytecode_read_number(&reader); /* its first line */
    stance_bytecode_read_number(&reader); /* its last */
    code->parameters = (uint32_t)stance_read_fixed(&reader, 1);
    stance_read_bytes(&reader, 2); /* whether it takes `...`, and the size of its frame */
    return reader;
}

/* Seven bits a byte, highest first. */
uint64_t stance_bytecode_read_number(Reader *reader) {
    uint64_t number = 0, byte = 0;
    while (!(byte & BYTECODE_LAST_BYTE) && !reader->fault) {
        byte = stance_read_fixed(reader, 1);
        number = number << 7 | byte % BYTECODE_LAST_BYTE;
    }
    return number;
}

/* Its size counts a NUL that is not there, and is 0 for no string at all. */
void stance_bytecode_skip_string(Reader *reader) {
    uint64_t size = stance_bytecode_read_number(reader);
    if (size) stance_read_bytes(reader, size - 1);
}

void stance_bytecode_skip_constant(Reader *reader) {
    uint64_t tag = stance_read_fixed(reader, 1);
    if (tag == LAYOUT_INTEGER) stance_read_bytes(reader, sizeof(lua_Integer));
    if (tag == LAYOUT_FLOAT) stance_read_bytes(reader, sizeof(lua_Number));
    if ((tag & LAYOUT_TYPE_BITS) == LUA_TSTRING) stance_bytecode_skip_string(reader);
}
