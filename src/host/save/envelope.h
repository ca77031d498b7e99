/* The header of a save, a storage file or a recording: its kind, version, length and checksum. Each
 * kind has its own version number, and all older versions can be read. */
#ifndef STANCE_ENVELOPE_H
#define STANCE_ENVELOPE_H

#include "bytes.h"
#include "text.h"

typedef enum EnvelopeKind { ENVELOPE_SAVE, ENVELOPE_STORAGE, ENVELOPE_RECORDING } EnvelopeKind;

enum { ENVELOPE_HEADER_SIZE = 32 };

/* Empties the writer. Write the body between these two. */
void stance_envelope_begin(Buffer *writer, EnvelopeKind kind);
void stance_envelope_end(Buffer *writer);

/* Overrides the version, for a body that an older release can read too. */
void stance_envelope_set_version(Buffer *writer, unsigned version);

/* Fills in the length and checksum of a whole file. False if it is too short to have them. */
bool stance_envelope_seal(uint8_t *bytes, size_t size);

/* Validates the header, points `body` at the contents and sets its version. On failure, writes an
 * error to `why`. */
bool stance_envelope_open(EnvelopeKind kind, const void *bytes, size_t size, Reader *body,
                          Text *why);

/* Writes the error message for a body whose reader has failed. */
void stance_envelope_explain(EnvelopeKind kind, const Reader *body, Text *why);

#endif
