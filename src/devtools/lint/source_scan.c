#include "lint/source_scan.h"

#include <lauxlib.h>

/* A call is read no further than this, so that calls inside calls cost linear time. */
enum { MAX_TOKENS_AHEAD = 200 };

typedef struct Scanner {
    lua_State *lua;
    const Source *source;
    SourceScan *scan;
    Lexer rest;
    Token token, last, second_last;
    const char *events_end; /* where the last rule's or wait_for's events end */
} Scanner;

static void add_mention(Scanner *scanner, Mention mention, const char *text, size_t length) {
    const char *terminated = lua_pushlstring(scanner->lua, text, length);
    mention.place.file = scanner->source->file;
    mention.text = string_table_intern(&scanner->scan->texts, terminated);
    lua_pop(scanner->lua, 1);
    LIST_PUSH(scanner->scan->mentions, mention);
}

static void add(Scanner *scanner, MentionKind kind, const char *text, size_t length) {
    add_mention(scanner, (Mention){kind, .place.line = scanner->token.line}, text, length);
}

/* Pushes the value of a string that `rest` has just passed. Lua reads any escapes in it. */
static const char *push_string(lua_State *lua, Token token, Lexer rest) {
    if (*token.start != '[' && !memchr(token.text, '\\', token.length)) {
        return lua_pushlstring(lua, token.text, token.length);
    }
    lua_pushliteral(lua, "return ");
    lua_pushlstring(lua, token.start, (size_t)(rest.at - token.start));
    lua_concat(lua, 2);
    if (luaL_loadbufferx(lua, lua_tostring(lua, -1), lua_rawlen(lua, -1), "=", "t") == LUA_OK) {
        lua_call(lua, 0, 1);
    }
    lua_remove(lua, -2);
    return lua_tostring(lua, -1);
}

/* ---- Calls ---------------------------------------------------------------------------------- */

/* An argument that names something. */
typedef struct NamingArgument {
    const char *global, *field; /* the field may be NULL */
    int index;
    MentionKind kind;
} NamingArgument;

static const NamingArgument NAMING_ARGUMENTS[] = {
    {"go", NULL, 0, MENTION_TARGET},      {"push", NULL, 0, MENTION_TARGET},
    {"replace", NULL, 0, MENTION_TARGET}, {"is_in", NULL, 1, MENTION_STATE},
    {"spawn", NULL, 0, MENTION_MACHINE},  {"entities", NULL, 0, MENTION_MACHINE},
    {"has_tag", NULL, 1, MENTION_TAG},    {"tagged", NULL, 0, MENTION_TAG},
    {"send", NULL, 1, MENTION_SENT},      {"raise", NULL, 0, MENTION_SENT},
    {"broadcast", NULL, 0, MENTION_SENT}, {"require", NULL, 0, MENTION_MODULE},
    {"read_data", NULL, 0, MENTION_FILE}, {"input", "down", 0, MENTION_POLLED},
    {"input", "axis", 0, MENTION_POLLED}, {"input", "axis", 1, MENTION_POLLED},
    {"gfx", "draw", 0, MENTION_FILE},     {"gfx", "get_image_size", 0, MENTION_FILE},
    {"gfx", "set_font", 0, MENTION_FONT}, {"gfx", "get_text_size", 2, MENTION_FONT},
    {"audio", "play", 0, MENTION_FILE},   {"audio", "play_music", 0, MENTION_FILE},
    {"audio", "stop", 0, MENTION_FILE},
};

/* Moves past the comma or the bracket that ends an argument, and returns whether it is a comma. */
static bool skip_argument(Lexer *rest) {
    for (int depth = 0, count = 0; count < MAX_TOKENS_AHEAD; count++) {
        int kind = stance_lexer_next(rest).kind;
        depth += (kind == '(' || kind == '{') - (kind == ')' || kind == '}');
        if (!kind || depth < 0 || (depth == 0 && kind == ',')) return kind == ',';
    }
    return false;
}

/* Advances to argument `index` of the call that follows. False if there is no such argument. */
static bool find_argument(Lexer *rest, int index) {
    if (stance_lexer_next(rest).kind != '(') return false;
    for (int i = 0; i < index; i++) {
        if (!skip_argument(rest)) return false;
    }
    return true;
}

static bool ends_argument(Token token) {
    return token.kind == ',' || token.kind == ')';
}

static bool starts_with_self(Lexer rest) {
    return find_argument(&rest, 0) && token_is_word(stance_lexer_next(&rest), "self") &&
           ends_argument(lexer_peek(rest));
}

/* `rest` has just passed the string. */
static void add_argument(Scanner *scanner, Mention mention, Token string, Lexer rest) {
    const char *text = push_string(scanner->lua, string, rest);
    mention.place.line = string.line;
    add_mention(scanner, mention, text, strlen(text));
    lua_pop(scanner->lua, 1);
}

/* Adds the strings that an argument can evaluate to: a literal, or both in `near and "jab" or
 * "shot"`. Returns true if no other value is possible. */
static bool read_argument(Scanner *scanner, Mention mention, Lexer rest) {
    bool is_written_out = true, starts_operand = true, is_string = false;
    for (int depth = 0, count = 0; count < MAX_TOKENS_AHEAD; count++) {
        Token token = stance_lexer_next(&rest), next = lexer_peek(rest);
        if (!token.kind) break;
        if (depth == 0 && (ends_argument(token) || token_is_word(token, "or"))) {
            is_written_out = is_written_out && is_string;
            if (ends_argument(token)) return is_written_out;
        }
        is_string = starts_operand && token.kind == TOKEN_STRING &&
                    (ends_argument(next) || token_is_word(next, "or"));
        if (is_string) add_argument(scanner, mention, token, rest);
        depth += token_nesting(token);
        starts_operand = depth == 0 && (token_is_word(token, "and") || token_is_word(token, "or"));
    }
    return false;
}

static void read_call(Scanner *scanner, const NamingArgument *call, bool is_local) {
    Lexer rest = scanner->rest;
    if (call->field && (stance_lexer_next(&rest).kind != '.' ||
                        !token_is_word(stance_lexer_next(&rest), call->field))) {
        return;
    }
    if (strcmp(call->global, "read_data") == 0) add(scanner, MENTION_DATA, "", 0);
    Mention mention = {call->kind, .callee = is_local ? NULL : call->global};
    if (call->kind == MENTION_STATE && starts_with_self(rest)) mention.kind = MENTION_OWN_STATE;
    if (call->index == 0 && lexer_peek(rest).kind == TOKEN_STRING) {
        Token string = stance_lexer_next(&rest);
        add_argument(scanner, mention, string, rest);
        return;
    }
    bool is_written_out =
        find_argument(&rest, call->index) && read_argument(scanner, mention, rest);
    if (!is_written_out && call->kind == MENTION_TARGET) add(scanner, MENTION_COMPUTED, "", 0);
}

static bool hears_events(Token name) {
    return token_is_word(name, "on") || token_is_word(name, "listen") ||
           token_is_word(name, "ignore") || token_is_word(name, "defer") ||
           token_is_word(name, "wait_for");
}

static void find_events_end(Scanner *scanner) {
    Lexer rest = scanner->rest;
    int opening = stance_lexer_next(&rest).kind;
    if (opening == '(') skip_argument(&rest);
    for (bool goes_on = opening == '{'; goes_on;) goes_on = skip_argument(&rest);
    scanner->events_end = rest.at;
}

/* ---- Names ---------------------------------------------------------------------------------- */

/* `body(other).hp` counts as `body().hp`. */
static void add_global(Scanner *scanner) {
    char buffer[MESSAGE_SIZE];
    Text path = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&path, "%.*s", (int)scanner->token.length, scanner->token.text);
    if (!stance_lexer_is_dotted_name(buffer)) return;
    Lexer rest = scanner->rest;
    int kind = stance_lexer_next(&rest).kind;
    if (kind == '(' && !skip_argument(&rest) && (kind = stance_lexer_next(&rest).kind) == '.') {
        stance_text_add(&path, "()");
    }
    for (; kind == '.' && lexer_peek(rest).kind == TOKEN_NAME;
         kind = stance_lexer_next(&rest).kind) {
        Token field = stance_lexer_next(&rest);
        stance_text_add(&path, ".%.*s", (int)field.length, field.text);
    }
    add(scanner, MENTION_GLOBAL, buffer, path.length);
}

static void read_name(Scanner *scanner) {
    Token name = scanner->token;
    const Scopes *scopes = &scanner->scan->scopes;
    int before = scanner->last.kind;
    if (lexer_peek(scanner->rest).kind == '=') {
        if (before == '{' || before == ',' || before == ';' || before == '.') {
            add(scanner, MENTION_WORD, name.text, name.length);
        }
        return;
    }
    if (before == '.' || before == ':' || token_is_word(scanner->last, "function") ||
        token_is_word(scanner->last, "goto")) {
        return;
    }
    bool is_local = scopes_have(scopes, name.text, name.length) || scopes_have(scopes, "_ENV", 4);
    if (!is_local) add_global(scanner);
    if (token_is_word(name, "register")) add(scanner, MENTION_SHARING, "", 0);
    if (hears_events(name)) find_events_end(scanner);
    for (size_t i = 0; i < sizeof NAMING_ARGUMENTS / sizeof *NAMING_ARGUMENTS; i++) {
        const NamingArgument *call = &NAMING_ARGUMENTS[i];
        if (token_is_word(name, call->global)) read_call(scanner, call, is_local);
    }
}

/* ---- Strings -------------------------------------------------------------------------------- */

static const char *skip_directive(const char *text) {
    text += 1 + strspn(text + 1, "0123456789");
    return *text ? text + 1 : text;
}

/* Adds the fragments of a string such as "boss.phase_" or "%s_attack". */
static void add_fragments(Scanner *scanner, const char *text) {
    const char *directive = strrchr(text, '%');
    const char *ending = directive ? skip_directive(directive) : text;
    if (*text && *text != '%') add(scanner, MENTION_PREFIX, text, strcspn(text, "%"));
    if (*ending) add(scanner, MENTION_SUFFIX, ending, strlen(ending));
    while (*text) {
        size_t length = strcspn(text, ".%");
        if (length) add(scanner, MENTION_FRAGMENT, text, length);
        text += length;
        text = *text == '%' ? skip_directive(text) : text + (*text != '\0');
    }
}

static void read_string(Scanner *scanner) {
    Token called = scanner->last.kind == '(' ? scanner->second_last : scanner->last;
    if (token_is_word(called, "state") || token_is_word(called, "history")) return;
    const char *text = push_string(scanner->lua, scanner->token, scanner->rest);
    bool is_heard = scanner->token.start < scanner->events_end;
    add(scanner, is_heard ? MENTION_HEARD : MENTION_WORD, text, strlen(text));
    bool is_joined =
        scanner->last.kind == TOKEN_DOTS || lexer_peek(scanner->rest).kind == TOKEN_DOTS;
    if (is_joined || strchr(text, '%')) add_fragments(scanner, text);
    lua_pop(scanner->lua, 1);
}

void source_scan_add(SourceScan *scan, lua_State *lua, const Source *source) {
    Scanner scanner = {lua, source, scan, .rest = {stance_source_code(source), 1},
                       .events_end = source->text};
    while ((scanner.token = stance_lexer_next(&scanner.rest)).kind) {
        scopes_read(&scan->scopes, scanner.token, scanner.rest);
        if (scanner.token.kind == TOKEN_NAME) read_name(&scanner);
        if (scanner.token.kind == TOKEN_STRING) read_string(&scanner);
        scanner.second_last = scanner.last;
        scanner.last = scanner.token;
    }
    scopes_free(&scan->scopes);
}

void source_scan_free(SourceScan *scan) {
    LIST_FREE(NULL, scan->mentions);
    string_table_free(&scan->texts);
    scopes_free(&scan->scopes);
}
