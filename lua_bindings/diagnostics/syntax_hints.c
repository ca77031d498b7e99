#include "diagnostics/syntax_hints.h"

#include "diagnostics/lexer.h"

/* Operators from other languages. None is valid in Lua, outside strings and comments. */
static const struct {
    char written[3], advice[48];
} HABITS[] = {
    {"!=", "Lua writes ~= for !="},
    {"!", "Lua writes 'not' for !"},
    {"&&", "Lua writes 'and' for &&"},
    {"||", "Lua writes 'or' for ||"},
    {"+=", "Lua has no +=, so write x = x + 1"},
    {"-=", "Lua has no -=, so write x = x - 1"},
    {"*=", "Lua has no *=, so write x = x * 2"},
    {"/=", "Lua has no /=, so write x = x / 2"},
    {"++", "Lua has no ++, so write x = x + 1"},
};

static const char *advice_for_habit(Token token) {
    for (size_t i = 0; i < sizeof HABITS / sizeof *HABITS; i++) {
        const char *written = HABITS[i].written;
        if (strncmp(token.start, written, strlen(written)) == 0) return HABITS[i].advice;
    }
    return NULL;
}

/* Whether Lua expected a '}', but found what could begin the table's next item. */
static bool lacks_comma(const char *message, Token before, Token first) {
    const char *near = strstr(message, " near '");
    if (!near || strncmp(message, "'}' expected", strlen("'}' expected")) != 0) return false;
    if (before.kind == ',' || before.kind == '{' || first.kind != TOKEN_NAME) return false;
    near += strlen(" near '");
    return strncmp(near, first.text, first.length) == 0 && near[first.length] == '\'';
}

void stance_syntax_hints_add(Text *text, const Source *source, uint32_t line, const char *message) {
    Lexer lexer = stance_lexer_over(source);
    Token before = {0}, first = stance_lexer_next(&lexer);
    for (; first.kind && first.line < line; first = stance_lexer_next(&lexer)) before = first;
    if (lacks_comma(message, before, first)) {
        stance_text_add(text, "; is a comma or a } missing at the end of line %u?",
                        (unsigned)before.line);
        return;
    }
    for (Token token = first; token.kind && token.line == line; token = stance_lexer_next(&lexer)) {
        const char *advice = advice_for_habit(token);
        if (!advice) continue;
        stance_text_add(text, "; %s", advice);
        return;
    }
}
