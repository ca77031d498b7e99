#include "symbols.h"

#include <string.h>

#include "hash.h"

static uint32_t symbol_hash(const char *text, size_t length) {
    return (uint32_t)hash_bytes(HASH_START, text, length);
}

/* The bucket that holds this name, or the empty one where it belongs. */
static Symbol *bucket_for(const Symbols *symbols, const char *text, size_t length, uint32_t hash) {
    for (size_t at = hash;; at++) {
        Symbol *bucket = &symbols->buckets[at & (symbols->bucket_count - 1)];
        if (!*bucket) return bucket;
        const SymbolEntry *entry = &symbols->entries.items[*bucket - 1];
        if (entry->hash == hash && entry->length == length && !memcmp(entry->text, text, length)) {
            return bucket;
        }
    }
}

static bool grow_buckets(Symbols *symbols, Memory *memory) {
    size_t count = symbols->bucket_count ? symbols->bucket_count * 2 : 64;
    Symbol *buckets = stance_memory_new(memory, count, sizeof *buckets);
    if (!buckets) return false;
    stance_memory_free(memory, symbols->buckets, symbols->bucket_count, sizeof *buckets);
    symbols->buckets = buckets;
    symbols->bucket_count = count;
    for (size_t i = 0; i < symbols->entries.count; i++) {
        const SymbolEntry *entry = &symbols->entries.items[i];
        *bucket_for(symbols, entry->text, entry->length, entry->hash) = (Symbol)i + 1;
    }
    return true;
}

Symbol stance_symbols_find(const Symbols *symbols, const char *text, size_t length) {
    return symbols->buckets ? *bucket_for(symbols, text, length, symbol_hash(text, length)) : 0;
}

Symbol stance_symbols_intern(Symbols *symbols, Memory *memory, const char *text, size_t length) {
    Symbol known = stance_symbols_find(symbols, text, length);
    if (known) return known;

    size_t count = symbols->entries.count + 1;
    if (count * 2 > symbols->bucket_count && !grow_buckets(symbols, memory)) return 0;
    if (!LIST_RESERVE(memory, symbols->entries, count)) return 0;
    char *copy = stance_memory_new(memory, length + 1, 1);
    if (!copy) return 0;
    memcpy(copy, text, length);

    SymbolEntry entry = {copy, length, symbol_hash(text, length),
                         length && text[length - 1] == '*'};
    symbols->entries.items[symbols->entries.count++] = entry;
    return *bucket_for(symbols, text, length, entry.hash) = (Symbol)count;
}

/* Newest first, since no older name's search passes through a newer one's bucket. */
void stance_symbols_keep_first(Symbols *symbols, Memory *memory, size_t count) {
    for (; symbols->entries.count > count; symbols->entries.count--) {
        const SymbolEntry *entry = &symbols->entries.items[symbols->entries.count - 1];
        *bucket_for(symbols, entry->text, entry->length, entry->hash) = 0;
        stance_memory_free(memory, entry->text, entry->length + 1, 1);
    }
}

void stance_symbols_free(Symbols *symbols, Memory *memory) {
    for (size_t i = 0; i < symbols->entries.count; i++) {
        const SymbolEntry *entry = &symbols->entries.items[i];
        stance_memory_free(memory, entry->text, entry->length + 1, 1);
    }
    LIST_FREE(memory, symbols->entries);
    stance_memory_free(memory, symbols->buckets, symbols->bucket_count, sizeof(Symbol));
    *symbols = (Symbols){0};
}

bool stance_symbols_match(const Symbols *symbols, Symbol pattern, Symbol event) {
    if (pattern == event) return true;
    const SymbolEntry *prefix = &symbols->entries.items[pattern - 1];
    const SymbolEntry *name = &symbols->entries.items[event - 1];
    return prefix->is_pattern && name->length >= prefix->length - 1 &&
           !memcmp(prefix->text, name->text, prefix->length - 1);
}
