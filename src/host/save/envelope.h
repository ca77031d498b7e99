/* What goes round a save, a storage file or a recording: its kind, version, length and checksum. */
#ifndef STANCE_ENVELOPE_H
#define STANCE_ENVELOPE_H

#include "bytes.h"
#include "host.h"

typedef enum EnvelopeKind { ENVELOPE_SAVE, ENVELOPE_STORAGE, ENVELOPE_RECORDING } EnvelopeKind;

/* Empties the writer. Write the body between these two. */
void stance_envelope_begin(Buffer *writer, EnvelopeKind kind);
void stance_envelope_end(Buffer *writer);

/* Fills in the length and checksum of a whole file. False if it is too short to have them. */
bool stance_envelope_seal(uint8_t *bytes, size_t size);

/* Points `body` at what is inside, or says what is wrong with the file. */
stance_status stance_envelope_open(stance_host *host, EnvelopeKind kind, const void *bytes,
                                   size_t size, Reader *body);

/* The failure for a body whose reader has a fault. */
stance_status stance_envelope_refuse(stance_host *host, EnvelopeKind kind, const Reader *body);

#endif
