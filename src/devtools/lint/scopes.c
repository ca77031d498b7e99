#include "lint/scopes.h"

#include "hash.h"

static uint64_t key_of(const char *name, size_t length) {
    return hash_number(hash_bytes(HASH_START, name, length), 0) | 1;
}

static void declare(Scopes *scopes, const char *name, size_t length) {
    uint64_t key = key_of(name, length);
    uint32_t count = stance_index_map_get(&scopes->counts, key);
    LIST_PUSH(scopes->locals, key);
    require_memory(stance_index_map_put(&scopes->counts, NULL, key, count + 1));
}

/* Declares the names in a list such as `a <const>, b`. */
static void declare_list(Scopes *scopes, Lexer rest) {
    Token token;
    do {
        token = stance_lexer_next(&rest);
        if (token_is_word(token, "function")) token = stance_lexer_next(&rest);
        if (token.kind != TOKEN_NAME) return;
        declare(scopes, token.text, token.length);
        token = stance_lexer_next(&rest);
        if (token.kind != '<') continue;
        Token attribute = stance_lexer_next(&rest);
        declare(scopes, attribute.text, attribute.length);
        stance_lexer_next(&rest);
        token = stance_lexer_next(&rest);
    } while (token.kind == ',');
}

static void declare_parameters(Scopes *scopes, Lexer rest) {
    for (Token token; (token = stance_lexer_next(&rest)).kind && token.kind != '(';) {
        if (token.kind == ':') declare(scopes, "self", strlen("self"));
    }
    declare_list(scopes, rest);
}

static void open_block(Scopes *scopes, bool awaits_do) {
    LIST_PUSH(scopes->blocks, ((LuaBlock){scopes->locals.count, awaits_do}));
}

static void close_block(Scopes *scopes) {
    size_t first = scopes->blocks.items[--scopes->blocks.count].first_local;
    while (scopes->locals.count > first) {
        uint64_t key = scopes->locals.items[--scopes->locals.count];
        uint32_t count = stance_index_map_get(&scopes->counts, key);
        if (count > 1) {
            require_memory(stance_index_map_put(&scopes->counts, NULL, key, count - 1));
        } else {
            stance_index_map_remove(&scopes->counts, key);
        }
    }
}

/* `repeat` opens no block here, since its `until` still sees the locals inside. */
void scopes_read(Scopes *scopes, Token token, Lexer rest) {
    if (token.kind != TOKEN_NAME) return;
    size_t depth = scopes->blocks.count;
    if (token_is_word(token, "local")) {
        declare_list(scopes, rest);
    } else if (token_is_word(token, "function")) {
        open_block(scopes, false);
        declare_parameters(scopes, rest);
    } else if (token_is_word(token, "for")) {
        open_block(scopes, true);
        declare_list(scopes, rest);
    } else if (token_is_word(token, "do") && depth && scopes->blocks.items[depth - 1].awaits_do) {
        scopes->blocks.items[depth - 1].awaits_do = false;
    } else if (token_is_word(token, "do") || token_is_word(token, "if")) {
        open_block(scopes, false);
    } else if (token_is_word(token, "end") && depth) {
        close_block(scopes);
    }
}

bool scopes_have(const Scopes *scopes, const char *name, size_t length) {
    return stance_index_map_get(&scopes->counts, key_of(name, length));
}

void scopes_free(Scopes *scopes) {
    LIST_FREE(NULL, scopes->locals);
    LIST_FREE(NULL, scopes->blocks);
    stance_index_map_free(&scopes->counts, NULL);
}
