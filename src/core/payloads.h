/* Script values that the core holds, as counted references. The core never looks inside one. */
#ifndef STANCE_PAYLOADS_H
#define STANCE_PAYLOADS_H

#include <stdint.h>

#include "allocator.h"

typedef uint32_t Payload; /* 0 is nil */

typedef enum PayloadKind {
    PAYLOAD_BOOLEAN,
    PAYLOAD_INTEGER,
    PAYLOAD_NUMBER,
    /* For these two kinds the script runtime stores the value, keyed by the payload's number. */
    PAYLOAD_OBJECT,
    PAYLOAD_ENTITY
} PayloadKind;

typedef struct PayloadCell {
    union {
        int64_t integer; /* and a boolean */
        double number;
        uint64_t entity; /* an EntityId, perhaps stale */
        Payload next_free;
    } as;
    uint32_t references;
    PayloadKind kind;
} PayloadCell;

typedef struct Payloads {
    LIST(PayloadCell) cells; /* payload n is item n - 1 */
    Payload first_free;
    void (*forget)(void *context, Payload payload); /* on the last release of an object or entity */
    void *context;
} Payloads;

/* Returns a payload with one reference, which the caller releases, or 0 when memory runs out. */
Payload stance_payloads_add(Payloads *payloads, Memory *memory, PayloadCell cell);
void stance_payloads_drop(Payloads *payloads, Payload payload);

static inline PayloadCell *payload_cell(const Payloads *payloads, Payload payload) {
    return &payloads->cells.items[payload - 1];
}

static inline Payload payload_retain(Payloads *payloads, Payload payload) {
    if (payload) payload_cell(payloads, payload)->references++;
    return payload;
}

static inline void payload_release(Payloads *payloads, Payload payload) {
    if (payload && --payload_cell(payloads, payload)->references == 0) {
        stance_payloads_drop(payloads, payload);
    }
}

#endif
