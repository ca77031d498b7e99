#include "test_runner/coverage.h"

static uint64_t key_of(const char *machine, int state) {
    return hash_number(hash_text(HASH_START, machine), (uint64_t)state) | 1;
}

static bool was_entered(const Coverage *coverage, const char *machine, int state) {
    return stance_index_map_get(&coverage->entered, key_of(machine, state));
}

void coverage_add(Coverage *coverage, const stance_step *step) {
    for (int i = 0; i < step->change_count; i++) {
        const stance_change *change = &step->changes[i];
        if (change->kind == STANCE_CHANGE_ENTER &&
            !was_entered(coverage, step->machine, change->state))
            require_memory(stance_index_map_put(&coverage->entered, NULL,
                                                key_of(step->machine, change->state), 1));
    }
}

void coverage_free(Coverage *coverage) {
    stance_index_map_free(&coverage->entered, NULL);
}

/* A history is never entered. A root stands for its machine only if that has no other state. */
static void list_missed(const Coverage *coverage, stance_host *host,
                        const stance_machine_info *machine, Buffer *lines) {
    for (int i = machine->state_count > 1 ? 1 : 0; i < machine->state_count; i++) {
        const stance_state_info *state = stance_state_at(host, machine->name, i);
        if (!state || state->history || was_entered(coverage, machine->name, i)) continue;
        buffer_print(lines, "  %s:%d: %s%s%s\n", state->file, state->line, machine->name,
                     i ? "." : "", state->path);
    }
}

void coverage_describe(const Coverage *coverage, stance_host *host, Buffer *text) {
    Buffer lines = {0};
    const stance_machine_info *machine;
    for (int i = 0; (machine = stance_machine_at(host, i)); i++)
        list_missed(coverage, host, machine, &lines);
    buffer_print(text, "%s\n%s",
                 lines.size ? "States that no test entered:" : "The tests entered every state.",
                 buffer_text(&lines));
    stance_buffer_free(&lines);
}
