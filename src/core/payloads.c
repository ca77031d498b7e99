#include "payloads.h"

Payload stance_payloads_add(Payloads *payloads, Memory *memory, PayloadCell cell) {
    cell.references = 1;
    Payload payload = payloads->first_free;
    if (!payload) {
        return LIST_APPEND(memory, payloads->cells, cell) ? (Payload)payloads->cells.count : 0;
    }
    payloads->first_free = payload_cell(payloads, payload)->as.next_free;
    *payload_cell(payloads, payload) = cell;
    return payload;
}

void stance_payloads_drop(Payloads *payloads, Payload payload) {
    if (payload_cell(payloads, payload)->kind >= PAYLOAD_OBJECT && payloads->forget) {
        payloads->forget(payloads->context, payload);
    }
    *payload_cell(payloads, payload) = (PayloadCell){.as.next_free = payloads->first_free};
    payloads->first_free = payload;
}
