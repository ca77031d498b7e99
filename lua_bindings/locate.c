#include "locate.h"

#include "lexer.h"

/* Whether `name =` or `["name"] =` starts with this token. */
static bool starts_field(Token token, Lexer rest, const char *name) {
    bool named = token.kind == '[' ? token_spells(stance_lexer_next(&rest), TOKEN_STRING, name) &&
                                         stance_lexer_next(&rest).kind == ']'
                                   : token_spells(token, TOKEN_NAME, name);
    return named && stance_lexer_next(&rest).kind == '=';
}

/* A state inside may have the same field, so the outermost match wins. */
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
        if (token_spells(stance_lexer_next(&rest), TOKEN_NAME, name)) return true;
    } while (stance_lexer_next(&rest).kind == ',');
    return false;
}

uint32_t stance_locate_local(const Source *source, uint32_t line, const char *name) {
    Lexer lexer = stance_lexer_over(source);
    uint32_t found = line;
    for (Token token = stance_lexer_next(&lexer); token.kind && token.line <= line;
         token = stance_lexer_next(&lexer)) {
        if (token_spells(token, TOKEN_NAME, "local") && declares(lexer, name)) found = token.line;
    }
    return found;
}

bool stance_locate_literal_body(const Source *source, uint32_t line, const char *word) {
    Lexer lexer = stance_lexer_over(source);
    bool found = false;
    for (Token token = stance_lexer_next(&lexer); token.kind && token.line <= line;
         token = stance_lexer_next(&lexer)) {
        if (token.line < line || !token_spells(token, TOKEN_NAME, word)) continue;
        token = stance_lexer_next(&lexer);
        if (token.kind == TOKEN_STRING) token = stance_lexer_next(&lexer);
        if (token.kind != '{') return false;
        found = true;
    }
    return found;
}
