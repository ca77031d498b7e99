/* The header of a save, a storage file or a recording: its kind, version, length and checksum.
 * Each kind has its own version. Every older one is read. */
#ifndef STANCE_ENVELOPE_H
#define STANCE_ENVELOPE_H

#include "bytes.h"
#include "text.h"

typedef enum EnvelopeKind { ENVELOPE_SAVE, ENVELOPE_STORAGE, ENVELOPE_RECORDING } EnvelopeKind;

enum { ENVELOPE_HEADER_SIZE = 32 };

/* Empties the writer. Write the body between these two. */
void stance_envelope_begin(Buffer *writer, EnvelopeKind kind);
void stance_envelope_end(Buffer *writer);

/* For a body that an older release can read too. */
void stance_envelope_set_version(Buffer *writer, unsigned version);

/* Fills in the length and checksum of a whole file. False if it is too short to have them. */
bool stance_envelope_seal(uint8_t *bytes, size_t size);

/* Points `body` at what is inside and gives it the file's version, or says what is wrong. */
bool stance_envelope_open(EnvelopeKind kind, const void *bytes, size_t size, Reader *body,
                          Text *why);

/* Words the fault of a body's reader. */
void stance_envelope_explain(EnvelopeKind kind, const Reader *body, Text *why);

#endif
