/* A recording: a seed, and the records of all that passed the input router from some starting
 * point on. It holds no script. docs/recordings.md has the format of its file. */
#ifndef STANCE_RECORDING_H
#define STANCE_RECORDING_H

#include "input/record.h"
#include "string_table.h"

/* All zeroes is an empty one. */
typedef struct Recording {
    uint64_t seed;
    StringTable descriptions;
    Buffer records;
} Recording;

void recording_free(Recording *recording);

void recording_encode(const Recording *recording, Buffer *file);

/* Whether a file has a recording's signature, valid or not. */
bool recording_is_kind_of(const Buffer *file);

/* Fills an empty recording, all of whose records can then be read. Otherwise it stays empty, and
 * the reason is added to `why`. */
bool recording_decode(Recording *recording, const Buffer *file, Buffer *why);

#endif
