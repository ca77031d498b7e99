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
        if (entry->text)
            *bucket_for(symbols, entry->text, entry->length, entry->hash) = (Symbol)i + 1;
    }
    return true;
}

Symbol stance_symbols_find(const Symbols *symbols, const char *text, size_t length) {
    return symbols->buckets ? *bucket_for(symbols, text, length, symbol_hash(text, length)) : 0;
}

Symbol stance_symbols_intern_transient(Symbols *symbols, Memory *memory, const char *text,
                                       size_t length) {
    Symbol symbol = stance_symbols_find(symbols, text, length);
    if (symbol) return symbol;

    size_t count = symbols->entries.count + !symbols->first_free;
    if (count * 2 > symbols->bucket_count && !grow_buckets(symbols, memory)) return 0;
    if (!LIST_RESERVE(memory, symbols->entries, count)) return 0;
    char *copy = stance_memory_new(memory, length + 1, 1);
    if (!copy) return 0;
    memcpy(copy, text, length);

    symbol = symbols->first_free ? symbols->first_free : (Symbol)count;
    SymbolEntry *entry = &symbols->entries.items[symbol - 1];
    if (symbols->first_free) symbols->first_free = entry->hash;
    *entry = (SymbolEntry){copy, length, symbol_hash(text, length),
                           .is_pattern = length && text[length - 1] == '*', .is_transient = true};
    symbols->entries.count = count;
    symbols->transient_count++;
    return *bucket_for(symbols, text, length, entry->hash) = symbol;
}

Symbol stance_symbols_intern(Symbols *symbols, Memory *memory, const char *text, size_t length) {
    return symbols_keep(symbols, stance_symbols_intern_transient(symbols, memory, text, length));
}

/* Shifts later names back into the emptied bucket, so that linear probing still finds them. */
static void remove_name(Symbols *symbols, Memory *memory, const SymbolEntry *entry) {
    Symbol *buckets = symbols->buckets;
    size_t mask = symbols->bucket_count - 1;
    size_t gap = (size_t)(bucket_for(symbols, entry->text, entry->length, entry->hash) - buckets);
    for (size_t at = (gap + 1) & mask; buckets[at]; at = (at + 1) & mask) {
        size_t home = symbols->entries.items[buckets[at] - 1].hash;
        if (((at - home) & mask) < ((at - gap) & mask)) continue;
        buckets[gap] = buckets[at];
        gap = at;
    }
    buckets[gap] = 0;
    symbols->transient_count -= entry->is_transient;
    stance_memory_free(memory, entry->text, entry->length + 1, 1);
}

void stance_symbols_keep_first(Symbols *symbols, Memory *memory, size_t count) {
    for (; symbols->entries.count > count; symbols->entries.count--) {
        remove_name(symbols, memory, &symbols->entries.items[symbols->entries.count - 1]);
    }
}

void stance_symbols_sweep(Symbols *symbols, Memory *memory,
                          void (*forget)(void *context, Symbol symbol), void *context) {
    for (Symbol symbol = (Symbol)symbols->entries.count; symbol > 0; symbol--) {
        SymbolEntry *entry = &symbols->entries.items[symbol - 1];
        if (entry->is_transient && !entry->is_marked) {
            if (forget) forget(context, symbol);
            remove_name(symbols, memory, entry);
            *entry = (SymbolEntry){.hash = symbols->first_free};
            symbols->first_free = symbol;
        }
        entry->is_marked = false;
    }
}

void stance_symbols_free(Symbols *symbols, Memory *memory) {
    for (size_t i = 0; i < symbols->entries.count; i++) {
        const SymbolEntry *entry = &symbols->entries.items[i];
        if (entry->text) stance_memory_free(memory, entry->text, entry->length + 1, 1);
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
