#include "app/trace_file.h"

#include <errno.h>
#include <math.h>

#include "api/exact_time.h"
#include "disk.h"
#include "seconds.h"

enum { FLUSH_SIZE = 64 << 10 };

static const char *const causes[] = {
    [STANCE_CAUSE_SPAWN] = "spawn",     [STANCE_CAUSE_EVENT] = "event",
    [STANCE_CAUSE_TIMER] = "timer",     [STANCE_CAUSE_WHEN] = "when",
    [STANCE_CAUSE_CALL] = "call",       [STANCE_CAUSE_SEQUENCE] = "sequence",
    [STANCE_CAUSE_DESPAWN] = "despawn", [STANCE_CAUSE_RELOAD] = "reload",
    [STANCE_CAUSE_FORCED] = "forced",
};

static const char *const outcomes[] = {
    [STANCE_OUTCOME_TAKEN] = "taken",
    [STANCE_OUTCOME_NO_RULE] = "no_rule",
    [STANCE_OUTCOME_GUARD_FALSE] = "guard_false",
    [STANCE_OUTCOME_IGNORED] = "ignored",
    [STANCE_OUTCOME_DEFERRED] = "deferred",
    [STANCE_OUTCOME_FROZEN] = "frozen",
    [STANCE_OUTCOME_HELD] = "held",
};

/* ---- A line --------------------------------------------------------------------------------- */

static void add_changes(Buffer *line, const char *field, const stance_step *step,
                        stance_change_kind kind) {
    const char *separator = "";
    buffer_print(line, ",\"%s\":[", field);
    for (int i = 0; i < step->change_count; i++) {
        const stance_change *change = &step->changes[i];
        if (change->kind != kind || !*change->path) continue;
        buffer_print(line, "%s\"", separator);
        buffer_add_json(line, change->path);
        buffer_print(line, "\"");
        separator = ",";
    }
    buffer_print(line, "]");
}

/* JSON has no infinity. */
static void add_weights(Buffer *line, const stance_step *step) {
    for (int i = 0; i < step->weight_count; i++) {
        char digits[32];
        Text number = stance_text_over(digits, sizeof digits);
        stance_text_add_number(&number, fmin(step->weights[i].weight, 1e308));
        buffer_print(line, "%s\"", i ? "," : ",\"weights\":{");
        buffer_add_json(line, step->weights[i].path);
        buffer_print(line, "\":%s%s", digits, i + 1 == step->weight_count ? "}" : "");
    }
}

static void add_step(Buffer *line, stance_host *host, const stance_step *step) {
    buffer_print(line, "{\"time\":");
    seconds_print(line, stance_host_ticks(host));
    buffer_print(line, ",\"entity\":%llu,\"machine\":\"", (unsigned long long)step->number);
    buffer_add_json(line, step->machine);
    buffer_print(line, "\",\"cause\":\"%s", causes[step->cause]);
    if (step->cause == STANCE_CAUSE_EVENT && step->event) {
        buffer_print(line, "\",\"event\":\"");
        buffer_add_json(line, step->event);
    }
    buffer_print(line, "\",\"outcome\":\"%s", outcomes[step->outcome]);
    const stance_rule_info *rule = stance_rule_at(host, step->machine, step->rule);
    if (rule) {
        buffer_print(line, "\",\"rule\":\"");
        buffer_add_json(line, rule->file);
        buffer_print(line, ":%d", rule->line);
    }
    buffer_print(line, "\"");
    add_changes(line, "exits", step, STANCE_CHANGE_EXIT);
    add_changes(line, "suspends", step, STANCE_CHANGE_SUSPEND);
    add_changes(line, "entries", step, STANCE_CHANGE_ENTER);
    add_changes(line, "resumes", step, STANCE_CHANGE_RESUME);
    add_weights(line, step);
    buffer_print(line, "}\n");
}

/* ---- The file ------------------------------------------------------------------------------- */

static bool complain(const TraceFile *trace) {
    return session_say(trace->session, STANCE_ERROR, "%s: cannot write the trace: %s", trace->path,
                       strerror(errno));
}

static void on_step(void *context, const stance_step *step) {
    TraceFile *trace = context;
    if (!trace->file || trace->session->silent) return;
    add_step(&trace->lines, trace->session->host, step);
    if (trace->lines.size >= FLUSH_SIZE) trace_file_flush(trace);
}

bool trace_file_open(TraceFile *trace, Session *session, const char *path) {
    *trace = (TraceFile){.session = session, .path = path, .file = disk_open_stream(path)};
    if (!trace->file) return complain(trace);
    require_memory(stance_add_trace(session->host, on_step, trace) == STANCE_OK);
    return true;
}

void trace_file_flush(TraceFile *trace) {
    size_t size = trace->lines.size;
    trace->lines.size = 0;
    if (!trace->file || size == 0) return;
    fflush(stdout); /* it may be the same stream, with half of a line written */
    if (fwrite(trace->lines.bytes, 1, size, trace->file) == size && fflush(trace->file) == 0)
        return;
    complain(trace);
    fclose(trace->file);
    trace->file = NULL;
}

void trace_file_close(TraceFile *trace) {
    trace_file_flush(trace);
    if (trace->file && fclose(trace->file) != 0) complain(trace);
    trace->file = NULL;
    stance_buffer_free(&trace->lines);
}
