/* Works out, from a sheet's first rows, what separates its cells and where its header is. */
#ifndef STANCE_SHEET_LAYOUT_H
#define STANCE_SHEET_LAYOUT_H

#include "data/cells.h"

/* Sets `start` to a scanner positioned before the header, or before the first row if there is no
 * header. */
bool stance_sheet_find_start(Parse *parse, SheetOptions options, CellScanner *start);

#endif
