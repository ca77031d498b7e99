/* Error messages and the log. Reporting an error never allocates. */
#include "host.h"

static void copy_words(char into[FAULT_SIZE], const char *words) {
    Text text = stance_text_over(into, FAULT_SIZE);
    stance_text_add(&text, "%s", words);
}

const char *stance_error(const stance_host *host) {
    return host ? host->error : "the host is NULL; stance_create tells the log why it fails";
}

stance_status stance_host_fail(stance_host *host, stance_status status, const char *format, ...) {
    char words[FAULT_SIZE]; /* an argument may be the last error itself */
    Text text = stance_text_over(words, sizeof words);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&text, format, arguments);
    va_end(arguments);
    copy_words(host->error, words);
    host->error_count++;
    return status;
}

stance_status stance_host_fail_null(stance_host *host, const char *function, const char *argument) {
    return stance_host_fail(host, STANCE_BAD_ARGUMENT, "%s: `%s` must not be NULL", function,
                            argument);
}

stance_status stance_host_fail_memory(stance_host *host, const char *function) {
    if (!host->memory.over_limit) {
        return stance_host_fail(host, STANCE_NO_MEMORY, "%s: out of memory", function);
    }
    return stance_host_fail(host, STANCE_NO_MEMORY,
                            "%s: out of memory; the limit is %zu bytes (`max_memory`)", function,
                            host->config.max_memory);
}

stance_status stance_host_fail_entity(stance_host *host, const char *function, stance_entity id) {
    const char *why = "the entity has ended; ask stance_alive first, or forget it in on_end";
    if (id == 0) why = "the entity is 0, which is what a failed stance_spawn returns";
    if (id == STANCE_WORLD) why = "STANCE_WORLD is no entity; it only has fields";
    return stance_host_fail(host, STANCE_STALE, "%s: %s", function, why);
}

stance_status stance_host_fail_result(stance_host *host, const char *function, Result result) {
    if (result == RESULT_NO_MEMORY) return stance_host_fail_memory(host, function);
    return stance_host_fail(host, STANCE_LIMIT, "%s: %s", function, host->core.refusal);
}

stance_status stance_host_check_player(stance_host *host, const char *function, int player) {
    if (player >= 0 && player <= MAX_PLAYER) return STANCE_OK;
    return stance_host_fail(host, STANCE_BAD_ARGUMENT,
                            "%s: `player` must be from 1 to %d, or 0 for none, not %d", function,
                            MAX_PLAYER, player);
}

void stance_host_explain_no_user(const stance_host *host, const Entity *entity, const char *body,
                                 Text *why) {
    if (!entity) {
        stance_text_add(why, "there is no %s %s; use it in an entity's callback", body,
                        host->runtime->loading ? "while a file loads" : "here");
        return;
    }
    const char *cause = "the game gave it no `user`; one that a script spawns gets it in on_spawn, "
                        "and a restored one in on_restore";
    if (!entity_is_alive(entity)) cause = "stance_despawn took its `user`, which stance_end keeps";
    if (entity->user) cause = "stance_bind_only does not name its machine";
    stance_text_add(why, "%s#%llu has no %s: %s", core_text(&host->core, entity->chart->name),
                    (unsigned long long)entity->number, body, cause);
}

stance_status stance_host_protect(stance_host *host, const char *function,
                                  void (*work)(lua_State *lua, void *context), void *context) {
    if (stance_runtime_protect(host->runtime, work, context)) return STANCE_OK;
    const Fault *fault = &host->runtime->fault;
    if (fault->no_memory) return stance_host_fail_memory(host, function);
    return stance_host_fail(host, STANCE_BAD_ARGUMENT, "%s: %s", function, fault->text);
}

stance_status stance_add_log(stance_host *host, stance_log_listener listener, void *context) {
    if (!host) return STANCE_BAD_ARGUMENT;
    if (!listener) return stance_host_fail_null(host, __func__, "listener");
    Listener added = {(AnyFunction)listener, context, false};
    if (stance_listeners_put(&host->log_listeners, &host->memory, added)) return STANCE_OK;
    return stance_host_fail_memory(host, __func__);
}

void stance_remove_log(stance_host *host, stance_log_listener listener, void *context) {
    Listener removed = {(AnyFunction)listener, context, false};
    if (host) stance_listeners_remove(&host->log_listeners, removed);
}

void stance_mute_log(stance_host *host, bool muted) {
    if (host) host->log_is_muted = muted;
}

typedef struct LogLine {
    stance_level level;
    const char *text;
} LogLine;

static void tell_line(Listener listener, const void *news) {
    const LogLine *line = news;
    ((stance_log_listener)listener.function)(listener.context, line->level, line->text);
}

void stance_host_log(stance_host *host, stance_level level, const char *text) {
    bool game_listens = host->config.log && !host->log_is_muted;
    if (!game_listens && !host->log_listeners.list.count) return;
    /* The log callback may call functions that fail and overwrite both messages, so copy them. */
    char error[FAULT_SIZE], fault[FAULT_SIZE];
    memcpy(error, host->error, strlen(host->error) + 1);
    bool is_fault = host->runtime && text == host->runtime->fault.text;
    if (is_fault) copy_words(fault, text);
    const char *steady = is_fault ? fault : text;
    size_t error_count = host->error_count;

    Callout callout = stance_callout_begin(host, "the log");
    LogLine line = {level, text == host->error ? error : steady};
    if (game_listens) host->config.log(host->config.context, level, line.text);
    stance_listeners_call(&host->log_listeners, tell_line, &line);
    stance_callout_end(host, callout);

    if (host->error_count == error_count) return;
    host->error_count = error_count;
    copy_words(host->error, error);
    if (is_fault) copy_words(host->runtime->fault.text, fault);
}

void stance_host_keep_fault(const stance_host *host, KeptFault *kept, const char *text, Place place,
                            const Sources *sources) {
    copy_words(kept->text, text);
    kept->view = (stance_problem_info){.text = kept->text};
    if (!place.file) return;
    kept->view.file = core_text(&host->core, place.file);
    kept->view.line = (int)place.line;
    Text line = stance_text_over(kept->source, sizeof kept->source);
    if (stance_sources_line(sources, kept->view.file, place.line, &line)) {
        kept->view.source = kept->source;
    }
}

void stance_host_on_fault(void *context, const Fault *fault, bool repeated) {
    stance_host *host = context;
    if (!host->faulted) copy_words(host->first_fault, fault->text);
    host->faulted = true;
    if (!host->play_fault.view.text) {
        stance_host_keep_fault(host, &host->play_fault, fault->text, fault->place, host->playing);
    }
    stance_host_note_entity_fault(host, fault);
    stance_host_fail(host, STANCE_SCRIPT_ERROR, "%s", fault->text);
    if (!repeated) stance_host_log(host, STANCE_ERROR, host->error);
}

void stance_host_forget_faults(stance_host *host) {
    host->play_fault.view = (stance_problem_info){0};
    EntityFaults *faults = &host->entity_faults;
    faults->list.count = faults->texts.count = faults->first = 0;
    faults->has_unlisted = true; /* a restored save may contain held entities */
    stance_runtime_forget_faults(host->runtime);
}
