/* Operations on the whole game: updating, drawing and clearing. */
#include <math.h>

#include "api/exact_time.h"
#include "bindings_support.h"
#include "hooks.h"

/* ---- Time ----------------------------------------------------------------------------------- */

static stance_status update(stance_host *host, const char *function, Ticks dt) {
    stance_status status = stance_host_begin(host, function);
    if (status != STANCE_OK) return status;
    if (dt < 0) {
        status =
            stance_host_fail(host, STANCE_BAD_ARGUMENT,
                             "%s: `dt` must be a finite number of seconds, 0 or more", function);
    } else if (dt >= TICKS_MAX - host->core.play.now) {
        status =
            stance_host_fail(host, STANCE_BAD_ARGUMENT,
                             "%s: the clock ends after 100 years; `dt` is in seconds", function);
    } else {
        stance_core_update(&host->core, dt);
        stance_runtime_collect(host->runtime);
    }
    return stance_host_end(host, status);
}

stance_status stance_update(stance_host *host, double dt) {
    Ticks ticks = 0;
    return update(host, __func__, ticks_from_seconds(dt, &ticks) ? ticks : -1);
}

stance_status stance_host_update_ticks(stance_host *host, int64_t ticks) {
    return update(host, __func__, ticks);
}

int64_t stance_host_ticks(const stance_host *host) {
    return host ? host->core.play.now : 0;
}

double stance_time(const stance_host *host) {
    return ticks_to_seconds(stance_host_ticks(host));
}

stance_status stance_set_time_scale(stance_host *host, stance_entity entity, double scale,
                                    double seconds) {
    stance_status status = host_check_change(host, __func__);
    if (status != STANCE_OK) return status;
    Entity *found = host_living(host, __func__, entity);
    if (!found) return STANCE_STALE;
    Ticks length = 0;
    if (!isfinite(scale) || scale < 0 || !ticks_from_seconds(seconds, &length)) {
        return stance_host_fail(host, STANCE_BAD_ARGUMENT,
                                "%s: `scale` and `seconds` must be finite, and 0 or more",
                                __func__);
    }
    Result result =
        stance_core_scale_time(&host->core, found, scale, seconds == 0 ? TICKS_NEVER : length);
    if (result != RESULT_OK) return stance_host_fail_result(host, __func__, result);
    return stance_host_finish(host, false);
}

void stance_host_on_draw(stance_host *host, void (*listener)(void *context, bool begins),
                         void *context) {
    if (!host) return;
    host->core.watchers.drawing = listener;
    host->core.watchers.drawing_context = context;
}

stance_status stance_draw(stance_host *host) {
    stance_status status = stance_host_begin(host, __func__);
    if (status != STANCE_OK) return status;
    Result result = stance_core_draw(&host->core);
    if (result != RESULT_OK) status = stance_host_fail_result(host, __func__, result);
    return stance_host_end(host, status);
}

/* ---- Starting afresh ------------------------------------------------------------------------ */

stance_status stance_clear(stance_host *host) {
    stance_status status = stance_host_begin(host, __func__);
    if (status != STANCE_OK) return status;
    Core *core = &host->core;
    for (size_t i = 0; i < core->play.roster.count; i++) {
        Entity *entity = core->play.roster.items[i];
        if (!entity) continue;
        stance_core_write_off(core, entity); /* so that on_end sees it as ended */
        stance_hooks_tell_end(host, entity, "stance_clear");
    }
    stance_runtime_clear(host->runtime);
    stance_core_clear(core);
    stance_host_forget_faults(host);
    return stance_host_end(host, STANCE_OK);
}
