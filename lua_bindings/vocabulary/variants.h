/* How a variant's list and `data` are merged with those of its base. Neither is changed. */
#ifndef STANCE_VARIANTS_H
#define STANCE_VARIANTS_H

#include "vocabulary/reader_context.h"

/* Both are ranges of the context's members, and so is the result. */
Range stance_variants_merge_members(ReaderContext *reading, Range base, Range own);

/* Replaces the variant's table, on top, with the result of merging it over the table at `base`. */
void stance_variants_merge_data(ReaderContext *reading, int base);

#endif
