/* Pair kerning from a font's GPOS table, which most fonts made since 2010 have in place of the
 * older `kern` table, the only one that FreeType reads. HarfBuzz would do this, but not every
 * SDL_ttf has it, and text must measure the same everywhere for a recording to replay.
 *
 * Any bytes are safe: what lies outside a table reads as zero. */
#ifndef STANCE_KERNING_H
#define STANCE_KERNING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_KERNING_LOOKUPS = 32 };

/* From the start of a table or subtable to the end of the table. */
typedef struct FontTable {
    const uint8_t *bytes;
    size_t size;
} FontTable;

typedef struct KerningTables {
    bool is_used; /* the font kerns through GPOS, and has no `kern` table */
    unsigned units_per_em;
    FontTable character_map;
    FontTable lookups[MAX_KERNING_LOOKUPS];
    size_t lookup_count;
} KerningTables;

/* They point into the font's bytes. */
KerningTables kerning_find_tables(const uint8_t *font, size_t size);

/* What to add between two characters, in ems. */
double kerning_between(const KerningTables *tables, uint32_t before, uint32_t after);

#endif
