/* Re-entrancy: what the game may call while the host has called out to it. */
#include "host.h"

stance_status stance_host_refuse_inside(stance_host *host, const char *function) {
    const char *advice = strcmp(function, "stance_dispatch") == 0
                             ? "use stance_send, which queues the event"
                             : "call it after the host has returned";
    return stance_host_fail(host, STANCE_BUSY, "%s: not allowed inside a callback; %s", function,
                            advice);
}

stance_status stance_host_refuse_change(stance_host *host, const char *function) {
    if (host->read_only) {
        return stance_host_fail(host, STANCE_BUSY,
                                "%s: the game cannot be changed inside %s; call it after the host "
                                "has returned",
                                function, host->read_only);
    }
    const char *when =
        host->core.call.kind == CALL_DRAW ? "in a draw" : "in a guard or a condition";
    if (host->runtime->loading) when = "while a file loads";
    return stance_host_fail(host, STANCE_BUSY,
                            "%s: the game cannot be changed %s; do it from an action or an `enter`",
                            function, when);
}

stance_status stance_host_finish(stance_host *host, bool deliver) {
    if (host->depth) {
        host->owes_finish = true;
        return STANCE_OK;
    }
    bool queue_is_empty = !host->core.play.queue.last;
    host_occupy(host);
    stance_core_finish(&host->core, deliver && queue_is_empty);
    return stance_host_end(host, STANCE_OK);
}

Callout stance_callout_begin(stance_host *host, const char *read_only) {
    Callout callout = {.handles = host->handles.count,
                       .read_only = host->read_only,
                       .in_plain_locale = host->game_locale != NULL};
    if (callout.in_plain_locale) host_leave_plain_locale(host);
    host->depth++;
    if (read_only) host->read_only = read_only;
    return callout;
}

void stance_callout_end(stance_host *host, Callout callout) {
    if (callout.in_plain_locale) host->game_locale = stance_system_use_locale(host->plain_locale);
    host->depth--;
    host->read_only = callout.read_only;
    if (host->handles.count > callout.handles) stance_table_handles_end(host, callout.handles);
}

void stance_callout_settle(stance_host *host) {
    if (host->owes_finish && !host->depth) (void)stance_host_finish(host, true);
}
