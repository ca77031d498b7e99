#include "locate.h"

#include <string.h>

/* Every search starts at the top, so a file of generated data is not searched at all. */
enum { LARGEST_SEARCHED = 1 << 20 };

/* Any other token is its own character. */
enum { TOKEN_END = 0, TOKEN_NAME = 256, TOKEN_STRING, TOKEN_EQUALITY };

typedef struct Token {
    int kind;
    const char *text; /* of a name, or between a short string's quotes */
    size_t length;
    uint32_t line;
} Token;

typedef struct Lexer {
    const char *at;
    uint32_t line;
} Lexer;

static Lexer lexer_over(const Source *source) {
    bool searchable = source_is_code(source) && source->size <= LARGEST_SEARCHED;
    return (Lexer){searchable ? stance_source_code(source) : "", 1};
}

static void advance(Lexer *lexer) {
    if (*lexer->at == '\n') lexer->line++;
    if (*lexer->at) lexer->at++;
}

static bool skip_long_bracket(Lexer *lexer) {
    if (*lexer->at != '[') return false;
    size_t level = strspn(lexer->at + 1, "=");
    if (lexer->at[level + 1] != '[') return false;
    for (; *lexer->at; advance(lexer)) {
        if (*lexer->at == ']' && strspn(lexer->at + 1, "=") == level &&
            lexer->at[level + 1] == ']') {
            lexer->at += level + 2;
            break;
        }
    }
    return true;
}

static void skip_blanks_and_comments(Lexer *lexer) {
    for (;;) {
        while (*lexer->at && (unsigned char)*lexer->at <= ' ') advance(lexer);
        if (strncmp(lexer->at, "--", 2) != 0) return;
        lexer->at += 2;
        if (!skip_long_bracket(lexer)) lexer->at += strcspn(lexer->at, "\n");
    }
}

static bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

static void read_short_string(Lexer *lexer, Token *token) {
    char quote = *lexer->at++;
    token->kind = TOKEN_STRING;
    token->text = lexer->at;
    for (; *lexer->at && *lexer->at != quote; advance(lexer)) {
        if (*lexer->at == '\\') advance(lexer);
    }
    token->length = (size_t)(lexer->at - token->text);
    advance(lexer);
}

static Token next_token(Lexer *lexer) {
    skip_blanks_and_comments(lexer);
    Token token = {(unsigned char)*lexer->at, lexer->at, 0, lexer->line};
    if (is_name_character(*lexer->at)) {
        token.kind = TOKEN_NAME;
        for (; is_name_character(*lexer->at); lexer->at++) token.length++;
    } else if (token.kind == '"' || token.kind == '\'') {
        read_short_string(lexer, &token);
    } else if (skip_long_bracket(lexer)) {
        token.kind = TOKEN_STRING;
    } else if (strncmp(lexer->at, "==", 2) == 0) {
        token.kind = TOKEN_EQUALITY;
        lexer->at += 2;
    } else {
        advance(lexer);
    }
    return token;
}

static bool spells(Token token, int kind, const char *word) {
    return token.kind == kind && strlen(word) == token.length &&
           memcmp(token.text, word, token.length) == 0;
}

/* Whether `name =` or `["name"] =` starts with this token. */
static bool starts_field(Token token, Lexer rest, const char *name) {
    bool named = token.kind == '[' ? spells(next_token(&rest), TOKEN_STRING, name) &&
                                         next_token(&rest).kind == ']'
                                   : spells(token, TOKEN_NAME, name);
    return named && next_token(&rest).kind == '=';
}

/* A state inside may have the same field, so the outermost match wins. */
uint32_t stance_locate_field(const Source *source, uint32_t line, const char *name) {
    Lexer lexer = lexer_over(source);
    uint32_t best_line = line;
    size_t best_depth = SIZE_MAX;
    size_t depth = 0;
    int previous = TOKEN_END;
    for (Token token = next_token(&lexer); token.kind; token = next_token(&lexer)) {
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
        if (spells(next_token(&rest), TOKEN_NAME, name)) return true;
    } while (next_token(&rest).kind == ',');
    return false;
}

uint32_t stance_locate_local(const Source *source, uint32_t line, const char *name) {
    Lexer lexer = lexer_over(source);
    uint32_t found = line;
    for (Token token = next_token(&lexer); token.kind && token.line <= line;
         token = next_token(&lexer)) {
        if (spells(token, TOKEN_NAME, "local") && declares(lexer, name)) found = token.line;
    }
    return found;
}

bool stance_locate_literal_body(const Source *source, uint32_t line, const char *word) {
    Lexer lexer = lexer_over(source);
    bool found = false;
    for (Token token = next_token(&lexer); token.kind && token.line <= line;
         token = next_token(&lexer)) {
        if (token.line < line || !spells(token, TOKEN_NAME, word)) continue;
        token = next_token(&lexer);
        if (token.kind == TOKEN_STRING) token = next_token(&lexer);
        if (token.kind != '{') return false;
        found = true;
    }
    return found;
}
