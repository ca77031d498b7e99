#include "diagnostics/locate.h"

#include "diagnostics/lexer.h"

/* Whether `name =` or `["name"] =` starts with this token. */
static bool starts_field(Token token, Lexer rest, const char *name) {
    bool named = token.kind == '[' ? token_spells(stance_lexer_next(&rest), TOKEN_STRING, name) &&
                                         stance_lexer_next(&rest).kind == ']'
                                   : token_is_word(token, name);
    return named && stance_lexer_next(&rest).kind == '=';
}

/* A nested state may have the same field, so the outermost match wins. */
uint32_t stance_locate_field(const Source *source, uint32_t line, const char *name) {
    Lexer lexer = stance_lexer_over(source);
    uint32_t best_line = line;
    size_t best_depth = SIZE_MAX;
    size_t depth = 0;
    int previous = TOKEN_END;
    for (Token token = stance_lexer_next(&lexer); token.kind; token = stance_lexer_next(&lexer)) {
        if (token.line < line) continue;
        if (line && token.line > line && depth == 0 && token.kind != '{') break;
        bool separated = previous == '{' || previous == ',' || previous == ';';
        if (separated && depth > 0 && depth < best_depth && starts_field(token, lexer, name)) {
            best_line = token.line;
            best_depth = depth;
        }
        if (token.kind == '{' || token.kind == '(') depth++;
        if ((token.kind == '}' || token.kind == ')') && depth > 0) depth--;
        previous = token.kind;
    }
    return best_line;
}

static bool declares(Lexer rest, const char *name) {
    do {
        if (token_is_word(stance_lexer_next(&rest), name)) return true;
    } while (stance_lexer_next(&rest).kind == ',');
    return false;
}

uint32_t stance_locate_local(const Source *source, uint32_t line, const char *name) {
    Lexer lexer = stance_lexer_over(source);
    uint32_t found = line;
    for (Token token = stance_lexer_next(&lexer); token.kind && token.line <= line;
         token = stance_lexer_next(&lexer)) {
        if (token_is_word(token, "local") && declares(lexer, name)) found = token.line;
    }
    return found;
}

/* Takes the tokens of `"name"` or `(name)`, if either comes next, and returns the one after. */
static Token skip_name(Lexer *lexer) {
    Token token = stance_lexer_next(lexer);
    if (token.kind != TOKEN_STRING && token.kind != '(') return token;
    for (size_t depth = token.kind == '('; depth > 0 && token.kind;) {
        token = stance_lexer_next(lexer);
        if (token.kind == '(') depth++;
        if (token.kind == ')') depth--;
    }
    return stance_lexer_next(lexer);
}

static bool has_literal_body(Lexer lexer, uint32_t line, const char *word) {
    bool found = false;
    for (Token token = stance_lexer_next(&lexer); token.kind && token.line <= line;
         token = stance_lexer_next(&lexer)) {
        if (token.line < line || !token_is_word(token, word)) continue;
        if (skip_name(&lexer).kind != '{') return false;
        found = true;
    }
    return found;
}

/* Lexing just the line is quick, and nearly always finds no match. A match is confirmed by lexing
 * from the top, since the line may start inside a comment or a string. */
bool stance_locate_literal_body(const Source *source, uint32_t line, const char *word) {
    const Lexer top = stance_lexer_over(source);
    Lexer near = top;
    for (const char *end; near.line < line && (end = strchr(near.at, '\n')) != NULL; near.line++) {
        near.at = end + 1;
    }
    return has_literal_body(near, line, word) && has_literal_body(top, line, word);
}

/* Whether `=` comes next, perhaps after more names: `name, other = 1, 2`. */
static bool is_assigned(Lexer rest) {
    Token token = stance_lexer_next(&rest);
    while (token.kind == ',' && stance_lexer_next(&rest).kind == TOKEN_NAME) {
        token = stance_lexer_next(&rest);
    }
    return token.kind == '=';
}

static bool is_environment(Token token) {
    return token_is_word(token, "_G") || token_is_word(token, "_ENV");
}

/* One bit for each bracket or block that is open, from the innermost: set for a table's braces. */
static uint64_t track_braces(uint64_t open, Token token) {
    int nesting = token_nesting(token);
    if (nesting > 0) return open << 1 | (token.kind == '{');
    return nesting < 0 ? open >> 1 : open;
}

bool stance_locate_global_assignment(const Source *source, const char *name) {
    if (!source_is_code(source) || !strstr(source->text, name)) return false;
    Lexer lexer = {stance_source_code(source), 1};
    Token second_last = {0}, last = {0};
    uint64_t open = 0;
    for (Token token; (token = stance_lexer_next(&lexer)).kind; second_last = last, last = token) {
        open = track_braces(open, token);
        if (token_spells(token, TOKEN_STRING, name) && is_environment(second_last)) return true;
        if (!token_is_word(token, name) || last.kind == ':') continue;
        if (last.kind == '.') {
            if (is_environment(second_last)) return true;
        } else if (token_is_word(last, "function")) {
            if (!token_is_word(second_last, "local")) return true;
        } else if (!(open & 1) && !token_is_word(last, "local") && is_assigned(lexer)) {
            return true;
        }
    }
    return false;
}
