#include "diagnostics/lexer.h"

/* Every search starts at the top, so a file of generated data is not searched at all. */
enum { LARGEST_SEARCHED = 1 << 20 };

Lexer stance_lexer_over(const Source *source) {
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
        if (!skip_long_bracket(lexer)) lexer->at += strcspn(lexer->at, "\r\n");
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

Token stance_lexer_next(Lexer *lexer) {
    skip_blanks_and_comments(lexer);
    Token token = {(unsigned char)*lexer->at, lexer->at, 0, lexer->line, lexer->at};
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
    } else if (strncmp(lexer->at, "..", 2) == 0) {
        token.kind = TOKEN_DOTS;
        lexer->at += 2;
    } else {
        advance(lexer);
    }
    return token;
}

/* ---- Names ---------------------------------------------------------------------------------- */

#define FIRST_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

static bool is_keyword(const char *word, size_t length) {
    static const char KEYWORDS[][sizeof "function"] = {
        "and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
        "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
        "repeat",   "return", "then", "true", "until",  "while"};
    for (size_t i = 0; i < sizeof KEYWORDS / sizeof *KEYWORDS; i++) {
        if (strlen(KEYWORDS[i]) == length && memcmp(KEYWORDS[i], word, length) == 0) return true;
    }
    return false;
}

bool stance_lexer_is_dotted_name(const char *name) {
    for (const char *part = name; strspn(part, FIRST_LETTERS); part++) {
        size_t length = strspn(part, FIRST_LETTERS "0123456789");
        if (is_keyword(part, length)) return false;
        part += length;
        if (*part != '.') return *part == '\0';
    }
    return false;
}
