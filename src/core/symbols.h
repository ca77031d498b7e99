/* Names of events, states, machines and files, each interned once for the life of a host. */
#ifndef STANCE_SYMBOLS_H
#define STANCE_SYMBOLS_H

#include <stdint.h>

#include "allocator.h"

typedef uint32_t Symbol; /* 0 is none */

typedef struct SymbolEntry {
    char *text;
    size_t length;
    uint32_t hash;
    bool is_pattern; /* it ends in '*' */
} SymbolEntry;

typedef struct Symbols {
    LIST(SymbolEntry) entries; /* symbol n is item n - 1 */
    Symbol *buckets;
    size_t bucket_count;
} Symbols;

/* Returns 0 when memory runs out. */
Symbol stance_symbols_intern(Symbols *symbols, Memory *memory, const char *text, size_t length);
/* Returns 0 for a name never interned. */
Symbol stance_symbols_find(const Symbols *symbols, const char *text, size_t length);
/* Takes back all but the first `count`. Nothing may still use the others. */
void stance_symbols_keep_first(Symbols *symbols, Memory *memory, size_t count);
void stance_symbols_free(Symbols *symbols, Memory *memory);

/* Whether `pattern` is `event`, or ends in '*' and begins it. */
bool stance_symbols_match(const Symbols *symbols, Symbol pattern, Symbol event);

/* The text never moves. It is "" for none. */
static inline const char *symbol_text(const Symbols *symbols, Symbol symbol) {
    return symbol ? symbols->entries.items[symbol - 1].text : "";
}

#endif
