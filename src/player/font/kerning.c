/* The offsets here are those of the OpenType specification's GPOS, cmap and head tables. */
#include "font/kerning.h"

#include <string.h>

enum {
    PAIR_LOOKUP = 2,
    EXTENSION_LOOKUP = 9,
    X_ADVANCE = 4,      /* a bit of a value format */
    MAX_SUBTABLES = 256 /* of one lookup; bounds the work that a damaged font can cause */
};

static uint32_t u16(FontTable table, size_t at) {
    return table.bytes && at < table.size && table.size - at >= 2
               ? (uint32_t)table.bytes[at] << 8 | table.bytes[at + 1]
               : 0;
}

static uint32_t u32(FontTable table, size_t at) {
    return u16(table, at) << 16 | u16(table, at + 2);
}

/* An offset of 0 means that there is none. */
static FontTable subtable(FontTable table, size_t offset) {
    if (offset == 0 || offset >= table.size) return (FontTable){0};
    return (FontTable){table.bytes + offset, table.size - offset};
}

static bool has_tag(FontTable table, size_t at, const char *tag) {
    return at + 4 <= table.size && memcmp(table.bytes + at, tag, 4) == 0;
}

/* ---- Finding the tables --------------------------------------------------------------------- */

static FontTable find_table(FontTable font, const char *tag) {
    size_t directory = has_tag(font, 0, "ttcf") ? u32(font, 12) : 0;
    if (directory >= font.size) return (FontTable){0};
    for (size_t i = 0; i < u16(font, directory + 4); i++) {
        size_t entry = directory + 12 + 16 * i;
        if (!has_tag(font, entry, tag)) continue;
        FontTable table = subtable(font, u32(font, entry + 8));
        if (u32(font, entry + 12) < table.size) table.size = u32(font, entry + 12);
        return table;
    }
    return (FontTable){0};
}

/* Format 12 holds all of Unicode, and format 4 its first plane. */
static FontTable find_character_map(FontTable cmap) {
    FontTable found = {0};
    for (size_t i = 0; i < u16(cmap, 2); i++) {
        uint32_t platform = u16(cmap, 4 + 8 * i);
        FontTable map = subtable(cmap, u32(cmap, 8 + 8 * i));
        if (platform != 0 && platform != 3) continue;
        if (u16(map, 0) == 12) return map;
        if (u16(map, 0) == 4) found = map;
    }
    return found;
}

static void add_lookup(KerningTables *tables, FontTable lookup) {
    for (size_t i = 0; i < tables->lookup_count; i++)
        if (tables->lookups[i].bytes == lookup.bytes) return;
    if (lookup.size && tables->lookup_count < MAX_KERNING_LOOKUPS)
        tables->lookups[tables->lookup_count++] = lookup;
}

static void find_lookups(KerningTables *tables, FontTable gpos) {
    FontTable features = subtable(gpos, u16(gpos, 6)), lookups = subtable(gpos, u16(gpos, 8));
    for (size_t i = 0; i < u16(features, 0); i++) {
        if (!has_tag(features, 2 + 6 * i, "kern")) continue;
        FontTable feature = subtable(features, u16(features, 6 + 6 * i));
        for (size_t j = 0; j < u16(feature, 2) && j < MAX_KERNING_LOOKUPS; j++)
            add_lookup(tables, subtable(lookups, u16(lookups, 2 + 2 * u16(feature, 4 + 2 * j))));
    }
}

KerningTables kerning_find_tables(const uint8_t *font, size_t size) {
    FontTable file = {font, size};
    KerningTables tables = {.units_per_em = u16(find_table(file, "head"), 18),
                            .character_map = find_character_map(find_table(file, "cmap"))};
    find_lookups(&tables, find_table(file, "GPOS"));
    tables.is_used = tables.lookup_count && tables.units_per_em && !find_table(file, "kern").size;
    return tables;
}

/* ---- Glyphs and their classes --------------------------------------------------------------- */

/* Among sorted records of `stride` bytes from `start` on, the first whose leading 16-bit number is
 * at least `key`; or `count`. */
static size_t search(FontTable table, size_t start, size_t count, size_t stride, uint32_t key) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (u16(table, start + middle * stride) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t glyph_in_groups(FontTable map, uint32_t code) {
    size_t low = 0, high = u32(map, 12) < map.size / 12 ? u32(map, 12) : map.size / 12;
    while (low < high) {
        size_t middle = (low + high) / 2, group = 16 + 12 * middle;
        if (code > u32(map, group + 4))
            low = middle + 1;
        else if (code < u32(map, group))
            high = middle;
        else
            return u32(map, group + 8) + code - u32(map, group);
    }
    return 0;
}

static uint32_t glyph_of(FontTable map, uint32_t code) {
    if (u16(map, 0) == 12) return glyph_in_groups(map, code);
    size_t count = u16(map, 6) / 2, segment = search(map, 14, count, 2, code);
    size_t start = 16 + 2 * (count + segment), delta = start + 2 * count, range = delta + 2 * count;
    if (segment == count || code < u16(map, start)) return 0;
    if (u16(map, range) == 0) return (code + u16(map, delta)) & 0xffff;
    uint32_t glyph = u16(map, range + u16(map, range) + 2 * (code - u16(map, start)));
    return glyph ? (glyph + u16(map, delta)) & 0xffff : 0;
}

/* The offset of the record (first, last, value) that holds a glyph, or 0. */
static size_t find_range(FontTable table, uint32_t glyph) {
    size_t count = u16(table, 2), index = search(table, 6, count, 6, glyph);
    return index < count && u16(table, 4 + 6 * index) <= glyph ? 4 + 6 * index : 0;
}

static bool find_coverage(FontTable coverage, uint32_t glyph, size_t *index) {
    if (u16(coverage, 0) == 1) {
        *index = search(coverage, 4, u16(coverage, 2), 2, glyph);
        return *index < u16(coverage, 2) && u16(coverage, 4 + 2 * *index) == glyph;
    }
    size_t range = find_range(coverage, glyph);
    *index = u16(coverage, range + 4) + glyph - u16(coverage, range);
    return range != 0;
}

static size_t class_of(FontTable classes, uint32_t glyph) {
    if (u16(classes, 0) == 1) {
        uint32_t index = glyph - u16(classes, 2);
        return index < u16(classes, 4) ? u16(classes, 6 + 2 * index) : 0;
    }
    size_t range = find_range(classes, glyph);
    return range ? u16(classes, range + 4) : 0;
}

/* ---- Pairs ---------------------------------------------------------------------------------- */

/* A value record has two bytes for each bit of its format. */
static size_t value_size(uint32_t format) {
    size_t size = 0;
    for (; format; format >>= 1) size += 2 * (format & 1);
    return size;
}

static int advance_in(FontTable table, size_t record, uint32_t format) {
    if (!(format & X_ADVANCE)) return 0;
    int value = (int)u16(table, record + value_size(format & (X_ADVANCE - 1)));
    return value < 0x8000 ? value : value - 0x10000;
}

/* False if the subtable has no entry for this pair, and the next one should be tried. */
static bool add_pair(FontTable pairs, uint32_t first, uint32_t second, int *units) {
    size_t index;
    if (!find_coverage(subtable(pairs, u16(pairs, 2)), first, &index)) return false;
    uint32_t format = u16(pairs, 4);
    size_t values = value_size(format) + value_size(u16(pairs, 6));
    if (u16(pairs, 0) == 1) {
        FontTable seconds = subtable(pairs, u16(pairs, 10 + 2 * index));
        size_t found = search(seconds, 2, u16(seconds, 0), 2 + values, second);
        size_t record = 2 + found * (2 + values);
        if (found == u16(seconds, 0) || u16(seconds, record) != second) return false;
        *units += advance_in(seconds, record + 2, format);
        return true;
    }
    size_t row = class_of(subtable(pairs, u16(pairs, 8)), first);
    size_t column = class_of(subtable(pairs, u16(pairs, 10)), second);
    if (row >= u16(pairs, 12) || column >= u16(pairs, 14)) return false;
    *units += advance_in(pairs, 16 + (row * u16(pairs, 14) + column) * values, format);
    return true;
}

static int kerning_in(FontTable lookup, uint32_t first, uint32_t second) {
    int units = 0;
    for (size_t i = 0; i < u16(lookup, 4) && i < MAX_SUBTABLES; i++) {
        FontTable pairs = subtable(lookup, u16(lookup, 6 + 2 * i));
        uint32_t type = u16(lookup, 0);
        if (type == EXTENSION_LOOKUP) {
            type = u16(pairs, 2);
            pairs = subtable(pairs, u32(pairs, 4));
        }
        if (type == PAIR_LOOKUP && add_pair(pairs, first, second, &units)) break;
    }
    return units;
}

double kerning_between(const KerningTables *tables, uint32_t before, uint32_t after) {
    uint32_t first = glyph_of(tables->character_map, before);
    uint32_t second = glyph_of(tables->character_map, after);
    /* Each script has its own lookups, which often repeat a pair, so the first that kerns counts.
     */
    for (size_t i = 0; i < tables->lookup_count; i++) {
        int units = kerning_in(tables->lookups[i], first, second);
        if (units) return (double)units / tables->units_per_em;
    }
    return 0;
}
