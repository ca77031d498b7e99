#include "string_table.h"

#include <string.h>

typedef struct Cell {
    uint64_t hash;
    uint64_t place; /* the number plus one, or 0 in an empty cell */
} Cell;

static size_t capacity_of(const HashIndex *index) {
    return index->cells.size / sizeof(Cell);
}

/* The cell that holds `hash`, else the empty one where it belongs. */
static Cell *cell_for(const HashIndex *index, uint64_t hash) {
    Cell *cells = (Cell *)index->cells.bytes;
    size_t mask = capacity_of(index) - 1, at = hash & mask;
    while (cells[at].place && cells[at].hash != hash) at = (at + 1) & mask;
    return &cells[at];
}

bool hash_index_find(const HashIndex *index, uint64_t hash, uint64_t *number) {
    if (index->count == 0) return false;
    const Cell *cell = cell_for(index, hash);
    *number = cell->place - 1;
    return cell->place != 0;
}

static void grow(HashIndex *index) {
    HashIndex grown = {.count = index->count};
    size_t size = index->cells.size ? index->cells.size * 2 : 64 * sizeof(Cell);
    memset(buffer_extend(&grown.cells, size), 0, size);
    const Cell *cells = (const Cell *)index->cells.bytes;
    for (size_t i = 0; i < capacity_of(index); i++)
        if (cells[i].place) *cell_for(&grown, cells[i].hash) = cells[i];
    hash_index_free(index);
    *index = grown;
}

void hash_index_add(HashIndex *index, uint64_t hash, uint64_t number) {
    if (index->count * 2 >= capacity_of(index)) grow(index);
    *cell_for(index, hash) = (Cell){hash, number + 1};
    index->count++;
}

void hash_index_free(HashIndex *index) {
    buffer_free(&index->cells);
    index->count = 0;
}

uint64_t phrases_number(Phrases *phrases, const char *text) {
    uint64_t hash = hash_text(HASH_START, text), number;
    for (; hash_index_find(&phrases->index, hash, &number); hash++)
        if (strcmp(phrases_text(phrases, number), text) == 0) return number;
    number = phrases_count(phrases);
    buffer_add(&phrases->starts, &phrases->texts.size, sizeof(size_t));
    buffer_add(&phrases->texts, text, strlen(text) + 1);
    hash_index_add(&phrases->index, hash, number);
    return number;
}

const char *phrases_text(const Phrases *phrases, uint64_t number) {
    return phrases->texts.bytes + ((const size_t *)phrases->starts.bytes)[number];
}

size_t phrases_count(const Phrases *phrases) {
    return phrases->starts.size / sizeof(size_t);
}

void phrases_free(Phrases *phrases) {
    buffer_free(&phrases->texts);
    buffer_free(&phrases->starts);
    hash_index_free(&phrases->index);
}
