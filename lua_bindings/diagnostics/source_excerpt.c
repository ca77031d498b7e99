#include "diagnostics/source_excerpt.h"

#include "hash.h"

/* A generated line may hold thousands of rules, and is not read to its end for each. */
enum { LONGEST_LINE = 2000 };

/* ---- Finding a line ------------------------------------------------------------------------- */

/* Line 0 marks a source as indexed. */
static uint64_t key_of(const Source *source, uint32_t line) {
    return hash_number(source->hash, line) | 1;
}

static bool add_lines(IndexMap *offsets, Memory *memory, const Source *source) {
    Lexer lexer = {stance_source_code(source), 1};
    uint32_t line = 0;
    for (Token token; (token = stance_lexer_next(&lexer)).kind; line = token.line) {
        uint32_t offset = (uint32_t)(token.start - source->text);
        if (token.line > line &&
            !stance_index_map_put(offsets, memory, key_of(source, token.line), offset + 1)) {
            return false;
        }
    }
    return stance_index_map_put(offsets, memory, key_of(source, 0), 1);
}

Lexer stance_excerpt_seek(IndexMap *offsets, Memory *memory, const Source *source, uint32_t line) {
    bool is_indexed =
        source_is_code(source) && line > 0 &&
        (stance_index_map_get(offsets, key_of(source, 0)) || add_lines(offsets, memory, source));
    uint32_t offset = is_indexed ? stance_index_map_get(offsets, key_of(source, line)) : 0;
    return (Lexer){offset && offset <= source->size ? source->text + offset - 1 : "", line};
}

/* ---- Quoting -------------------------------------------------------------------------------- */

/* Stops before the token that ends an expression, and returns its kind. */
static int skip_expression(Lexer *lexer) {
    for (int depth = 0;; stance_lexer_next(lexer)) {
        Token token = lexer_peek(*lexer);
        depth += token_nesting(token);
        if (!token.kind || depth < 0 || (depth == 0 && (token.kind == ',' || token.kind == ';'))) {
            return token.kind;
        }
    }
}

/* Moves to the next argument or field. */
static bool skip_item(Lexer *lexer) {
    int ending = skip_expression(lexer);
    stance_lexer_next(lexer);
    return ending == ',' || ending == ';';
}

/* Whether a string that ends in `name` is among the arguments that start here. */
static bool holds_name(Lexer lexer, const char *name) {
    size_t length = strlen(name);
    int depth = 0;
    for (Token token; depth >= 0 && (token = stance_lexer_next(&lexer)).kind;) {
        depth += token_nesting(token);
        if (token.kind != TOKEN_STRING || token.length < length) continue;
        if (memcmp(token.text + token.length - length, name, length) == 0) return true;
    }
    return false;
}

/* Moves to the first argument. */
static bool find_call(Lexer *lexer, const WrittenCall *call) {
    size_t calls = 0;
    Lexer rest = *lexer;
    for (Token token; (token = stance_lexer_next(&rest)).kind && token.line <= call->line.line;) {
        if (token.start - call->line.at > LONGEST_LINE) return false;
        if (!token_is_word(token, call->word)) continue;
        int opening = lexer_peek(rest).kind;
        if (opening != '(' && opening != '{') continue;
        if (calls++ > call->index) continue;
        *lexer = rest;
        if (opening == '(') stance_lexer_next(lexer);
    }
    if (calls == 1) return true;
    return calls == call->count && (!call->target || holds_name(*lexer, call->target));
}

/* Moves from a table to the value of its field. */
static bool find_field(Lexer *lexer, const char *field) {
    if (stance_lexer_next(lexer).kind != '{') return false;
    do {
        Lexer rest = *lexer;
        if (token_is_word(stance_lexer_next(&rest), field) &&
            stance_lexer_next(&rest).kind == '=') {
            *lexer = rest;
            return true;
        }
    } while (skip_item(lexer));
    return false;
}

/* Moves from a function to what it returns. */
static bool find_result(Lexer *lexer) {
    for (int kind = TOKEN_NAME; kind && kind != ')';) kind = stance_lexer_next(lexer).kind;
    return token_is_word(stance_lexer_next(lexer), "return");
}

/* On one line, and without comments. */
static void add_expression(Lexer lexer, Text *text) {
    Lexer end = lexer;
    skip_expression(&end);
    for (bool first = true; lexer.at < end.at; first = false) {
        const char *before = lexer.at;
        Token token = stance_lexer_next(&lexer);
        stance_text_add(text, "%s%.*s", !first && token.start > before ? " " : "",
                        (int)(lexer.at - token.start), token.start);
    }
}

void stance_excerpt_argument(const WrittenCall *call, int argument, const char *field, Text *text) {
    Lexer lexer = call->line;
    bool found = find_call(&lexer, call);
    for (int i = 0; found && i < argument; i++) found = skip_item(&lexer);
    if (found && field) found = find_field(&lexer, field);
    if (found && token_is_word(lexer_peek(lexer), "function")) found = find_result(&lexer);
    if (found && lexer_peek(lexer).kind != '{') add_expression(lexer, text);
}
