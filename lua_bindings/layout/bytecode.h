/* Reads a function as Lua 5.4's lua_dump writes it. A fault in the reader means that the dump was
 * cut short, or has another format. */
#ifndef STANCE_BYTECODE_H
#define STANCE_BYTECODE_H

#include <lua.h>

#include "bytes.h"

enum {
    LONGEST_BYTECODE = 8192,
    BYTECODE_LAST_BYTE = 0x80 /* marks the end of a number, so one below 128 is a single byte */
};

/* Where an instruction has its parts, and the opcodes that are looked for. */
enum { OPCODE_MASK = 0x7f, OPERAND_A_SHIFT = 7, OPERAND_B_SHIFT = 16 };

enum {
    OP_LOADI = 1,
    OP_LOADF = 2,
    OP_LOADNIL = 8,
    OP_SETUPVAL = 10,
    OP_GETTABUP = 11,
    OP_GETI = 13,
    OP_ADDI = 21,
    OP_EQI = 61,
    OP_GEI = 65
};

typedef struct Bytecode {
    char bytes[LONGEST_BYTECODE];
    size_t size;
    uint32_t parameters;
} Bytecode;

/* Dumps as much as fits of the function on top. The reader is at its count of instructions. */
Reader stance_bytecode_open(lua_State *lua, Bytecode *code, bool is_stripped);

uint64_t stance_bytecode_read_number(Reader *reader);
void stance_bytecode_skip_string(Reader *reader);
void stance_bytecode_skip_constant(Reader *reader);

#endif
