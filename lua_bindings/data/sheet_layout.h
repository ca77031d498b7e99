/* Works out, from a sheet's first rows, what separates its cells and where its header is. */
#ifndef STANCE_SHEET_LAYOUT_H
#define STANCE_SHEET_LAYOUT_H

#include "data/cells.h"

/* Gives a scanner that stands before the header, or without one before the first row. */
bool stance_sheet_find_start(Parse *parse, SheetOptions options, CellScanner *start);

#endif
