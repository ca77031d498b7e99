#include "diagnostics/source_excerpt.h"

#include "diagnostics/lexer.h"

static Token peek(Lexer lexer) {
    return stance_lexer_next(&lexer);
}

/* How a token changes the depth of brackets and blocks. */
static int nesting(Token token) {
    if (token.kind == '(' || token.kind == '{' || token.kind == '[') return 1;
    if (token.kind == ')' || token.kind == '}' || token.kind == ']') return -1;
    if (token_is_word(token, "end")) return -1;
    return token_is_word(token, "function") || token_is_word(token, "if") ||
           token_is_word(token, "do");
}

/* Stops before the token that ends an expression, and returns its kind. */
static int skip_expression(Lexer *lexer) {
    for (int depth = 0;; stance_lexer_next(lexer)) {
        Token token = peek(*lexer);
        depth += nesting(token);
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

/* Moves to the first argument. */
static bool find_call(Lexer *lexer, const WrittenCall *call) {
    size_t calls = 0;
    Lexer rest = *lexer;
    for (Token token; (token = stance_lexer_next(&rest)).kind && token.line <= call->line;) {
        if (token.line < call->line || !token_is_word(token, call->word)) continue;
        int opening = peek(rest).kind;
        if (opening != '(' && opening != '{') continue;
        if (calls++ > call->index) continue;
        *lexer = rest;
        if (opening == '(') stance_lexer_next(lexer);
    }
    return calls == 1 || calls == call->count;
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
    Lexer lexer = stance_lexer_over(call->source);
    bool found = find_call(&lexer, call);
    for (int i = 0; found && i < argument; i++) found = skip_item(&lexer);
    if (found && field) found = find_field(&lexer, field);
    if (found && token_is_word(peek(lexer), "function")) found = find_result(&lexer);
    if (found && peek(lexer).kind != '{') add_expression(lexer, text);
}
