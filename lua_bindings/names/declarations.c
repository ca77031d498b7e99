/* The table maps a local's name to its kind, a function's line to its name (false if it has none),
 * and the negated line to the function's hash. */
#include "names/declarations.h"

#include <lauxlib.h>

#include "diagnostics/lexer.h"
#include "hash.h"

enum { MAX_OPEN_FUNCTIONS = 200 /* as Lua's parser */, LONGEST_NAME = 200 };

typedef struct OpenFunction {
    uint32_t line;
    int blocks; /* that were open before it */
    uint64_t hash;
} OpenFunction;

typedef struct DeclarationScan {
    lua_State *lua;
    int table;
    Lexer lexer;
    int blocks, brackets, depth;
    OpenFunction open[MAX_OPEN_FUNCTIONS];
    char assigned[LONGEST_NAME]; /* the name that the next token is assigned to, if any */
} DeclarationScan;

static Token peek(Lexer lexer) {
    return stance_lexer_next(&lexer);
}

/* Adds "a.b:c", which starts with `first`, and leaves the lexer after it. */
static void read_path(Lexer *lexer, Token first, Text *path) {
    stance_text_add(path, "%.*s", (int)first.length, first.text);
    for (Lexer ahead = *lexer;; *lexer = ahead) {
        Token dot = stance_lexer_next(&ahead);
        if (dot.kind != '.' && dot.kind != ':') return;
        Token name = stance_lexer_next(&ahead);
        if (name.kind != TOKEN_NAME) return;
        stance_text_add(path, ".%.*s", (int)name.length, name.text);
    }
}

/* The lexer is after the `=`. */
static bool is_alias(Lexer lexer) {
    Token first = stance_lexer_next(&lexer);
    if (first.kind != TOKEN_NAME || token_is_word(first, "function")) return false;
    if (token_is_word(first, "require")) {
        bool has_brackets = stance_lexer_next(&lexer).kind == '(';
        for (int i = 0; has_brackets && i < 2; i++) stance_lexer_next(&lexer);
    }
    char unused[1];
    Text path = stance_text_over(unused, sizeof unused);
    read_path(&lexer, first, &path);
    int next = peek(lexer).kind;
    return next != '(' && next != '{' && next != TOKEN_STRING;
}

static void note_local(const DeclarationScan *scan, Token name, LocalKind kind) {
    lua_pushlstring(scan->lua, name.text, name.length);
    lua_pushinteger(scan->lua, kind);
    lua_rawset(scan->lua, scan->table);
}

static void read_locals(const DeclarationScan *scan) {
    Lexer lexer = scan->lexer;
    Token name = stance_lexer_next(&lexer);
    if (token_is_word(name, "function")) name = stance_lexer_next(&lexer);
    for (bool is_first = true; name.kind == TOKEN_NAME; is_first = false) {
        Token next = stance_lexer_next(&lexer);
        for (int i = 0; i < 3 && (i || next.kind == '<'); i++) next = stance_lexer_next(&lexer);
        bool is_own = !is_first || next.kind != '=' || !is_alias(lexer);
        note_local(scan, name, is_own ? LOCAL_OWN : LOCAL_ALIAS);
        if (next.kind != ',') return;
        name = stance_lexer_next(&lexer);
    }
}

static void open_function(DeclarationScan *scan, uint32_t line) {
    lua_State *lua = scan->lua;
    Lexer lexer = scan->lexer;
    Token first = stance_lexer_next(&lexer);
    if (first.kind == TOKEN_NAME) {
        Text path = stance_text_over(scan->assigned, sizeof scan->assigned);
        read_path(&lexer, first, &path);
    }
    bool is_alone = lua_rawgeti(lua, scan->table, line) == LUA_TNIL;
    lua_pop(lua, 1);
    if (is_alone && !scan->depth && !scan->brackets && scan->assigned[0]) {
        lua_pushstring(lua, scan->assigned);
    } else {
        lua_pushboolean(lua, false);
    }
    lua_rawseti(lua, scan->table, line);
    if (scan->depth < MAX_OPEN_FUNCTIONS) {
        scan->open[scan->depth++] = (OpenFunction){line, scan->blocks, HASH_START};
    }
    scan->blocks++;
}

static void close_block(DeclarationScan *scan) {
    scan->blocks--;
    if (!scan->depth || scan->open[scan->depth - 1].blocks != scan->blocks) return;
    OpenFunction closed = scan->open[--scan->depth];
    uint64_t sum = stance_declarations_hash(scan->lua, scan->table, (int)closed.line);
    lua_pushinteger(scan->lua, (lua_Integer)hash_number(sum, closed.hash));
    lua_rawseti(scan->lua, scan->table, -(lua_Integer)closed.line);
    if (!scan->depth) return;
    scan->open[scan->depth - 1].hash = hash_number(scan->open[scan->depth - 1].hash, closed.hash);
}

/* At the top level: `a.b =` leaves "a.b" in `assigned`, for a function that follows. */
static void read_assignment(DeclarationScan *scan, Token first) {
    Text path = stance_text_over(scan->assigned, sizeof scan->assigned);
    read_path(&scan->lexer, first, &path);
    if (peek(scan->lexer).kind == '=') {
        stance_lexer_next(&scan->lexer);
    } else {
        scan->assigned[0] = '\0';
    }
}

static bool is_top_level(const DeclarationScan *scan) {
    return !scan->depth && !scan->brackets;
}

static void scan_word(DeclarationScan *scan, Token word, int previous) {
    if (token_is_word(word, "function")) {
        open_function(scan, word.line);
    } else if (token_is_word(word, "do") || token_is_word(word, "if")) {
        scan->blocks++;
    } else if (token_is_word(word, "end")) {
        close_block(scan);
    } else if (is_top_level(scan) && token_is_word(word, "local")) {
        read_locals(scan);
    } else if (is_top_level(scan) && previous != '.' && previous != ',') {
        read_assignment(scan, word);
        return;
    }
    scan->assigned[0] = '\0';
}

void stance_declarations_push(lua_State *lua, const Source *source) {
    lua_newtable(lua);
    DeclarationScan scan = {
        .lua = lua, .table = lua_gettop(lua), .lexer = stance_lexer_over(source)};
    int previous = TOKEN_END;
    for (Token token; (token = stance_lexer_next(&scan.lexer)).kind; previous = token.kind) {
        if (scan.depth) {
            uint64_t *hash = &scan.open[scan.depth - 1].hash;
            *hash =
                hash_add(hash_bytes(*hash, token.start, (size_t)(scan.lexer.at - token.start)), 0);
        }
        if (token.kind == TOKEN_NAME) {
            scan_word(&scan, token, previous);
            continue;
        }
        scan.assigned[0] = '\0';
        scan.brackets +=
            (token.kind == '(' || token.kind == '{') - (token.kind == ')' || token.kind == '}');
    }
}

LocalKind stance_declarations_local(lua_State *lua, int declarations, const char *name) {
    lua_getfield(lua, declarations, name);
    LocalKind kind = (LocalKind)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return kind;
}

const char *stance_declarations_function(lua_State *lua, int declarations, int line) {
    bool has_name = lua_rawgeti(lua, declarations, line) == LUA_TSTRING;
    const char *name = has_name ? lua_tostring(lua, -1) : NULL;
    lua_pop(lua, 1);
    return name;
}

uint64_t stance_declarations_hash(lua_State *lua, int declarations, int line) {
    lua_rawgeti(lua, declarations, -(lua_Integer)line);
    uint64_t hash = (uint64_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return hash;
}
