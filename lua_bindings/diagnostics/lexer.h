/* Splits a script's text into tokens, without comments. It knows no grammar and never fails. */
#ifndef STANCE_LEXER_H
#define STANCE_LEXER_H

#include "diagnostics/sources.h"

/* Any other token is its own character. */
enum { TOKEN_END = 0, TOKEN_NAME = 256, TOKEN_STRING, TOKEN_EQUALITY, TOKEN_DOTS };

typedef struct Token {
    int kind;
    const char *text; /* of a name, or between a short string's quotes */
    size_t length;
    uint32_t line;
    const char *start; /* with its quote or bracket */
} Token;

typedef struct Lexer {
    const char *at;
    uint32_t line;
} Lexer;

/* A lexer for searching `source`. It yields no tokens if `source` is NULL, or too large to search
 * repeatedly. */
Lexer stance_lexer_over(const Source *source);

Token stance_lexer_next(Lexer *lexer);

/* Whether `name` is one or more Lua identifiers, separated by dots. */
bool stance_lexer_is_dotted_name(const char *name);

static inline bool token_spells(Token token, int kind, const char *word) {
    return token.kind == kind && strlen(word) == token.length &&
           memcmp(token.text, word, token.length) == 0;
}

static inline bool token_is_word(Token token, const char *word) {
    return token_spells(token, TOKEN_NAME, word);
}

static inline Token lexer_peek(Lexer lexer) {
    return stance_lexer_next(&lexer);
}

/* How a token changes the depth of brackets and blocks. */
static inline int token_nesting(Token token) {
    if (token.kind == '(' || token.kind == '{' || token.kind == '[') return 1;
    if (token.kind == ')' || token.kind == '}' || token.kind == ']') return -1;
    if (token_is_word(token, "end")) return -1;
    return token_is_word(token, "function") || token_is_word(token, "if") ||
           token_is_word(token, "do");
}

#endif
