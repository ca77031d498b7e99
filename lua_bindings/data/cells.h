/* The cells of a sheet: where each ends, and what it reads as. */
#ifndef STANCE_CELLS_H
#define STANCE_CELLS_H

#include "data/parse.h"

typedef struct Cell {
    const char *text; /* between its quotes, or else without the spaces around it */
    size_t length;
    bool is_quoted;
} Cell;

typedef struct CellScanner {
    const char *at;
    char delimiter;
    bool in_row;       /* another cell of this row follows */
    const char *fault; /* what is wrong with the quotes at `at`; no cell follows it */
} CellScanner;

/* Skips the rest of the current row. False if there is no next row. */
bool stance_cells_next_row(CellScanner *scanner);

/* False at the end of the row. */
bool stance_cells_next(CellScanner *scanner, Cell *cell);

Cell stance_cell_trim(Cell cell);

/* Appends the cell's text to a document, unescaping doubled quotes. */
void stance_cell_add_text(Buffer *document, Cell cell);

typedef enum CellKind {
    CELL_EMPTY,
    CELL_TEXT,
    CELL_FALSE,
    CELL_TRUE,
    CELL_NUMBER,       /* 12, 1e3 */
    CELL_POINT,        /* 1.5, 1,234.5 */
    CELL_COMMA,        /* 1,5 */
    CELL_POINT_GROUPS, /* 1.234,5 */
    /* In these two the mark may be a thousands separator, though `number` treats it as the decimal
     * mark. */
    CELL_UNSURE_POINT, /* 1.234 */
    CELL_UNSURE_COMMA, /* 1,234 */
    CELL_GROUPS        /* 1,234,567 or 1.234.567, which may as well be a list or a version */
} CellKind;

CellKind stance_cell_read(Cell cell, ParsedNumber *number);

#endif
