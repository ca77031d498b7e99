/* Names of events, states, machines and files, each interned once.
 *
 * A name lives as long as the host, unless it has only ever been interned as transient, like the
 * name of an event that a script sends. A sweep frees unused transient names, and their numbers are
 * reused. */
#ifndef STANCE_SYMBOLS_H
#define STANCE_SYMBOLS_H

#include <stdint.h>

#include "allocator.h"

typedef uint32_t Symbol; /* 0 is none */

typedef struct SymbolEntry {
    char *text; /* NULL in a free entry */
    size_t length;
    uint32_t hash;   /* in a free entry, the next free symbol */
    bool is_pattern; /* it ends in '*' */
    bool is_transient, is_marked;
} SymbolEntry;

typedef struct Symbols {
    LIST(SymbolEntry) entries; /* symbol n is item n - 1 */
    Symbol *buckets;
    size_t bucket_count, transient_count;
    Symbol first_free;
} Symbols;

/* Both return 0 when memory runs out. */
Symbol stance_symbols_intern(Symbols *symbols, Memory *memory, const char *text, size_t length);
Symbol stance_symbols_intern_transient(Symbols *symbols, Memory *memory, const char *text,
                                       size_t length);
/* Returns 0 for a name never interned. */
Symbol stance_symbols_find(const Symbols *symbols, const char *text, size_t length);
/* Removes all symbols but the first `count`. The removed ones must be unused, and no sweep may have
 * run since there were `count` symbols. */
void stance_symbols_keep_first(Symbols *symbols, Memory *memory, size_t count);
/* Frees each transient name that was not marked since the last sweep. `forget` may be NULL. */
void stance_symbols_sweep(Symbols *symbols, Memory *memory,
                          void (*forget)(void *context, Symbol symbol), void *context);
void stance_symbols_free(Symbols *symbols, Memory *memory);

/* Whether `pattern` equals `event`, or is a prefix of `event` followed by '*'. */
bool stance_symbols_match(const Symbols *symbols, Symbol pattern, Symbol event);

/* Makes a transient name permanent. */
static inline Symbol symbols_keep(Symbols *symbols, Symbol symbol) {
    if (symbol && symbols->entries.items[symbol - 1].is_transient) {
        symbols->entries.items[symbol - 1].is_transient = false;
        symbols->transient_count--;
    }
    return symbol;
}

/* Safe for any number, even an invalid one that a game passes in. */
static inline bool symbols_is_lasting(const Symbols *symbols, Symbol symbol) {
    return symbol && symbol <= symbols->entries.count && symbols->entries.items[symbol - 1].text &&
           !symbols->entries.items[symbol - 1].is_transient;
}

static inline void symbols_mark(Symbols *symbols, Symbol symbol) {
    if (symbol) symbols->entries.items[symbol - 1].is_marked = true;
}

/* The text never moves. It is "" for none. */
static inline const char *symbol_text(const Symbols *symbols, Symbol symbol) {
    return symbol ? symbols->entries.items[symbol - 1].text : "";
}

#endif
