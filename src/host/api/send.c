/* Events from the game: sent, dispatched, broadcast and pressed. */
#include "api/presses.h"
#include "marshalling.h"

stance_event stance_event_id(stance_host *host, const char *name) {
    if (!host) return 0;
    if (!name || !*name) {
        stance_host_fail(host, STANCE_BAD_ARGUMENT, "%s: `name` must not be NULL or empty",
                         __func__);
        return 0;
    }
    Symbol event = stance_core_symbol(&host->core, name);
    if (!event) stance_host_fail_memory(host, __func__);
    return event;
}

static inline stance_status check_event(stance_host *host, const char *function,
                                        stance_event event) {
    if (symbols_is_lasting(&host->core.symbols, event)) return STANCE_OK;
    return stance_host_fail(host, STANCE_BAD_ARGUMENT,
                            "%s: %lu is no event; get one from this host's stance_event_id",
                            function, (unsigned long)event);
}

const char *stance_event_name(stance_host *host, stance_event event) {
    if (!host || check_event(host, __func__, event) != STANCE_OK) return NULL;
    return core_text(&host->core, event);
}

/* Validates an event and makes its payload, which `hand_over` releases. */
static inline stance_status prepare(stance_host *host, const char *function, stance_event event,
                                    const stance_field *fields, size_t count, Payload *payload) {
    stance_status status = check_event(host, function, event);
    return status == STANCE_OK ? marshal_payload(host, function, fields, count, payload) : status;
}

static inline stance_status hand_over(stance_host *host, const char *function, Payload payload,
                                      Result result) {
    payload_release(&host->core.payloads, payload);
    return result == RESULT_OK ? STANCE_OK : stance_host_fail_result(host, function, result);
}

stance_status stance_send(stance_host *host, stance_entity to, stance_event event,
                          const stance_field *payload, size_t count) {
    stance_status status = host_check_change(host, __func__);
    if (status != STANCE_OK) return status;
    Entity *entity = host_living(host, __func__, to);
    if (!entity) return STANCE_STALE;
    Payload held = 0;
    status = prepare(host, __func__, event, payload, count, &held);
    if (status != STANCE_OK) return status;
    return hand_over(host, __func__, held, stance_core_send(&host->core, entity, event, held));
}

stance_status stance_broadcast(stance_host *host, stance_event event, const stance_field *payload,
                               size_t count) {
    Payload held = 0;
    stance_status status = host_check_change(host, __func__);
    if (status == STANCE_OK) status = prepare(host, __func__, event, payload, count, &held);
    if (status != STANCE_OK) return status;
    return hand_over(host, __func__, held, stance_core_broadcast(&host->core, event, held));
}

stance_status stance_dispatch(stance_host *host, stance_entity to, stance_event event,
                              const stance_field *payload, size_t count) {
    stance_status status = host_check_outside(host, __func__);
    if (status != STANCE_OK) return status;
    host_catch_up(host);
    Entity *entity = host_living(host, __func__, to);
    if (!entity) return STANCE_STALE;
    /* Make the payload first, since it may hold a table whose handle host_occupy invalidates. */
    Payload held = 0;
    status = prepare(host, __func__, event, payload, count, &held);
    if (status != STANCE_OK) return status;
    host_occupy(host);
    Result result = stance_core_dispatch(&host->core, entity, event, held);
    return stance_host_end(host, hand_over(host, __func__, held, result));
}

/* ---- Presses -------------------------------------------------------------------------------- */

static stance_status gather_inputs(stance_host *host, const char *function,
                                   const stance_press *inputs, size_t count) {
    if (count && !inputs) return stance_host_fail_null(host, function, "inputs");
    if (!LIST_RESERVE(&host->memory, host->inputs, count)) {
        return stance_host_fail_memory(host, function);
    }
    for (const stance_press *given = inputs; host->inputs.count < count; given++) {
        Input input = {
            .event = given->event, .button = given->button, .player = (uint8_t)given->player};
        stance_status status = stance_host_check_player(host, function, given->player);
        if (status == STANCE_OK && input.button) status = check_event(host, function, input.button);
        if (status != STANCE_OK) return status;
        status = prepare(host, function, input.event, given->payload, given->count, &input.payload);
        if (status != STANCE_OK) return status;
        host->inputs.items[host->inputs.count++] = input;
    }
    return STANCE_OK;
}

static stance_status play_inputs(stance_host *host, const char *function,
                                 const stance_press *inputs, size_t count, bool is_press) {
    stance_status status = host_check_outside(host, function);
    if (status != STANCE_OK) return status;
    status = gather_inputs(host, function, inputs, count);
    (void)stance_host_begin(host, function);
    if (status == STANCE_OK && is_press) {
        stance_core_press(&host->core, host->inputs.items, count);
    } else if (status == STANCE_OK) {
        Result result = stance_core_release(&host->core, host->inputs.items, count);
        if (result != RESULT_OK) status = stance_host_fail_result(host, function, result);
    }
    while (host->inputs.count) {
        payload_release(&host->core.payloads, host->inputs.items[--host->inputs.count].payload);
    }
    return stance_host_end(host, status);
}

stance_status stance_host_press(stance_host *host, const stance_press *inputs, size_t count) {
    return play_inputs(host, __func__, inputs, count, true);
}

stance_status stance_host_release(stance_host *host, const stance_press *inputs, size_t count) {
    return play_inputs(host, __func__, inputs, count, false);
}

bool stance_host_button_at(const stance_host *host, size_t *position, stance_press *button) {
    while (*position < host->core.play.down.count) {
        const Button *down = &host->core.play.down.items[(*position)++];
        *button = (stance_press){.button = down->name, .player = down->player};
        if (down->name) return true;
    }
    return false;
}

bool stance_host_is_heard(const stance_host *host, stance_event event) {
    return stance_core_is_heard(&host->core, event);
}
