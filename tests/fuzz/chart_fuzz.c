/* Builds a chart from arbitrary tables, and plays it if it loads; then edits it and reloads.
 *
 * Each byte of the input makes one choice in a script. Small bytes choose what a designer might
 * write, so that most scripts load, and the largest put any value in any place. */
#include <stdio.h>
#include <stdlib.h>

#include "stance.h"
#include "text.h"

enum { LONGEST_INPUT = 1024, SCRIPT_SIZE = 1 << 17, DEEPEST = 6, WILD = 250 };
enum { VERSIONS = 3, MOVES = 8, ENTITIES = 4, HEADER = VERSIONS * (MOVES + 2) };

typedef struct Buffer {
    const uint8_t *at, *end;
    Text text;
    unsigned states, state_total;
    int depth;
} Buffer;

static unsigned choose(Buffer *writer, unsigned choices) {
    return writer->at < writer->end ? *writer->at++ % choices : 0;
}

static void say(Buffer *writer, const char *text) {
    stance_text_add(&writer->text, "%s", text);
}

#define SAY_ONE_OF(writer, ...)                                                                    \
    do {                                                                                           \
        static const char *const options[] = {__VA_ARGS__};                                        \
        say(writer, options[choose(writer, sizeof options / sizeof *options)]);                    \
    } while (0)

static void write_item(Buffer *writer);
static void write_beat(Buffer *writer);
static void write_body(Buffer *writer);

/* Writes any value at all in place of the expected one, if the input says so. */
static bool went_wild(Buffer *writer) {
    if (writer->at == writer->end || *writer->at < WILD) return false;
    writer->at++;
    switch (writer->depth++ < DEEPEST ? choose(writer, 8) : 0) {
    case 1: write_item(writer); break;
    case 2: write_beat(writer); break;
    case 3: write_body(writer); break;
    default:
        SAY_ONE_OF(writer, "nil", "true", "false", "0", "-1", "0/0", "1/0", "1e300", "1e-300",
                   "math.maxinteger", "''", "'a.b'", "'*'", "'\\0'", "'main'", "print", "error",
                   "state", "state 'bare'", "machine 'main' {}", "{}", "{ nil, 1 }", "{ [{}] = 1 }",
                   "{ [2^40] = 1 }", "{ 's1', 's2' }", "ring", "shared", "trap", "_G");
    }
    writer->depth--;
    return true;
}

static void write_target(Buffer *writer) {
    if (went_wild(writer)) return;
    stance_text_add(&writer->text, "'s%u'", choose(writer, writer->state_total));
}

static void write_event(Buffer *writer) {
    if (went_wild(writer)) return;
    SAY_ONE_OF(writer, "'a'", "'b'", "'c.d'", "'c.*'", "'*'", "{ 'a', 'b' }", "'done.s0'");
}

static void write_seconds(Buffer *writer) {
    if (went_wild(writer)) return;
    SAY_ONE_OF(writer, "1", "0.25", "0.5", "3", "0", "function(self) return self.n % 3 end");
}

static void write_condition(Buffer *writer) {
    if (went_wild(writer)) return;
    stance_text_add(&writer->text, "function(self) return self.n %% %u == 1 end",
                    choose(writer, 4) + 2);
}

static void write_action(Buffer *writer) {
    if (went_wild(writer)) return;
    say(writer, "function(self) self.n = self.n + 1 ");
    if (choose(writer, 8) == 1) {
        SAY_ONE_OF(writer, "go(", "push(", "replace(");
        write_target(writer);
        say(writer, ")");
    } else {
        SAY_ONE_OF(writer, "", "", "", "", "raise 'b'", "send(self, 'a', self, 0.5)", "pop()",
                   "spawn 'main'", "despawn(self)", "broadcast('c.d', {})", "error 'oops'",
                   "set_time_scale(self, 0.5, 1)", "self.t.f = print");
    }
    say(writer, " end");
}

static void write_rule(Buffer *writer) {
    if (went_wild(writer)) return;
    unsigned form = choose(writer, 6);
    if (form == 0) {
        write_target(writer);
    } else if (form == 1) {
        write_action(writer);
    } else if (form == 2) {
        say(writer, "{ pop = true }");
    } else {
        say(writer, "{ ");
        SAY_ONE_OF(writer, "to = ", "push = ", "replace = ", "reenter = true, to = ");
        write_target(writer);
        say(writer, form == 3 ? ", guard = " : ", action = ");
        (form == 3 ? write_condition : write_action)(writer);
        say(writer, " }");
    }
}

typedef void (*Write)(Buffer *writer);

static void write_call(Buffer *writer, const char *word, Write first, Write second) {
    stance_text_add(&writer->text, "%s(", word);
    first(writer);
    if (second) {
        say(writer, ", ");
        second(writer);
    }
    say(writer, ")");
}

static void write_list(Buffer *writer, Write write) {
    for (unsigned count = writer->depth++ < DEEPEST ? choose(writer, 6) : 0; count > 0; count--) {
        write(writer);
        say(writer, ",\n");
    }
    writer->depth--;
}

static void write_beats(Buffer *writer) {
    if (went_wild(writer)) return;
    say(writer, "{ ");
    write_list(writer, write_beat);
    SAY_ONE_OF(writer, "}", "}", "times = 2 }", "times = 0 }", "wait(1), loop = true }",
               "loop = true, guard = function(self) return self.n < 5 end }");
}

static void write_beat(Buffer *writer) {
    if (went_wild(writer)) return;
    switch (choose(writer, 6)) {
    case 0: write_call(writer, "wait", write_seconds, NULL); break;
    case 1: write_call(writer, "wait_for", write_event, NULL); break;
    case 2: write_call(writer, "wait_until", write_condition, NULL); break;
    case 3: write_call(writer, "during", write_seconds, write_action); break;
    case 4: write_action(writer); break;
    default: write_beats(writer);
    }
}

static void write_field(Buffer *writer) {
    unsigned kind = choose(writer, 8);
    if (kind < 5) {
        SAY_ONE_OF(writer, "enter = ", "exit = ", "execute = ", "suspend = ", "resume = ");
        write_action(writer);
    } else if (kind == 5) {
        SAY_ONE_OF(writer, "was = ", "was = ", "initial = ");
        write_target(writer);
    } else {
        SAY_ONE_OF(writer, "parallel = ", "scene = ", "overlay = ", "parallel = ", "final = ");
        if (!went_wild(writer)) say(writer, "true");
    }
}

static void write_body(Buffer *writer) {
    if (went_wild(writer)) return;
    say(writer, "{ ");
    write_list(writer, write_item);
    for (unsigned count = choose(writer, 3); count > 0; count--) {
        write_field(writer);
        say(writer, ", ");
    }
    say(writer, "}");
}

static void write_state(Buffer *writer, bool is_history) {
    stance_text_add(&writer->text, "%s 's%u' (", is_history ? "history" : "state",
                    writer->states++);
    if (is_history) {
        SAY_ONE_OF(writer, "{}", "{ deep = true }");
    } else {
        write_body(writer);
    }
    say(writer, ")");
}

static void write_item(Buffer *writer) {
    if (went_wild(writer)) return;
    switch (choose(writer, 18)) {
    case 1:
    case 2: write_call(writer, "on", write_event, write_rule); break;
    case 3: write_call(writer, "after", write_seconds, write_rule); break;
    case 4: write_call(writer, "every", write_seconds, write_rule); break;
    case 5: write_call(writer, "when", write_condition, write_rule); break;
    case 6: write_call(writer, "done", write_rule, NULL); break;
    case 7: write_call(writer, "listen", write_event, write_action); break;
    case 8: write_call(writer, "ignore", write_event, NULL); break;
    case 9:
        write_call(writer, "defer", write_event, choose(writer, 2) ? write_seconds : NULL);
        break;
    case 10: write_call(writer, "sequence", write_beats, NULL); break;
    case 11: write_state(writer, true); break;
    default: write_state(writer, false);
    }
}

static void write_machine(Buffer *writer) {
    say(writer, "local ring, shared = {}, { ignore 'z' } ring[1] = ring\n"
                "for _ = 1, 8 do shared = { shared, shared } end\n"
                "local trap = setmetatable({}, { __index = error, __len = error })\n"
                "return machine 'main' { data = { n = 0, t = { x = ");
    write_seconds(writer);
    say(writer, " } },\n");
    write_state(writer, false);
    say(writer, ",\n");
    write_list(writer, write_item);
    write_field(writer);
    say(writer, "}");
}

/* A first pass counts the states, so that targets can name them all. */
static void write_script(char *script, const uint8_t *choices, size_t count) {
    unsigned state_total = 1;
    for (int pass = 0; pass < 2; pass++) {
        Buffer writer = {choices, choices + count, stance_text_over(script, SCRIPT_SIZE),
                         0,       state_total,     0};
        write_machine(&writer);
        state_total = writer.states;
    }
}

/* ---- Playing -------------------------------------------------------------------------------- */

static const char *list_file(void *context, size_t index) {
    (void)context;
    return index == 0 ? "main.lua" : NULL;
}

static bool read_file(void *context, const char *path, const void **bytes, size_t *size) {
    (void)path;
    *bytes = context;
    *size = strlen(context);
    return true;
}

static void require(bool holds, const char *rule, stance_host *host, const char *script) {
    if (holds) return;
    (void)fprintf(stderr, "broken rule: %s\n%s\n%s\n", rule, stance_error(host), script);
    abort();
}

/* An active state has all its regions active, or else exactly one child, and no other has any. */
static bool is_legal(stance_host *host, stance_entity entity) {
    int count = stance_machine_at(host, 0)->state_count;
    for (int state = 0; state < count; state++) {
        int children = 0;
        int active = 0;
        for (int child = state + 1; child < count; child++) {
            const stance_state_info *info = stance_state_at(host, "main", child);
            if (info->parent != state) continue;
            children += !info->history;
            active += stance_activity_at(host, entity, child)->active;
        }
        int wanted = stance_state_at(host, "main", state)->parallel ? children : children > 0;
        if (active != (stance_activity_at(host, entity, state)->active ? wanted : 0)) return false;
    }
    return true;
}

static void play(stance_host *host, const uint8_t *moves, const char *script) {
    static const char *const events[] = {"a", "b", "c.d"};
    (void)stance_spawn(host, "main", NULL, NULL, 0);
    for (int move = 0; move < MOVES; move++) {
        stance_entity entities[ENTITIES];
        size_t count = stance_entities(host, NULL, entities, ENTITIES);
        for (size_t i = 0; i < count && i < ENTITIES; i++) {
            require(is_legal(host, entities[i]), "the active states are a legal set", host, script);
        }
        (void)stance_broadcast(host, stance_event_id(host, events[moves[move] % 3]), NULL, 0);
        (void)stance_update(host, (moves[move] >> 4) * 0.125);
        if (moves[move] == UINT8_MAX) (void)stance_reenter(host);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static char script[SCRIPT_SIZE];
    uint8_t choices[LONGEST_INPUT];
    if (size <= HEADER || size > LONGEST_INPUT) return 0;
    size_t count = size - HEADER;
    memcpy(choices, data + HEADER, count);

    stance_config config = STANCE_CONFIG_INIT;
    config.context = script;
    config.list_file = list_file;
    config.read_file = read_file;
    config.max_entities = 8;
    config.max_events = 64;
    config.max_chain = 20;
    config.watchdog_seconds = 60; /* no script loops, but the machine may stall */
    stance_host *host = stance_create(&config);
    for (const uint8_t *moves = data; moves < data + HEADER; moves += MOVES + 2) {
        write_script(script, choices, count);
        stance_status status = stance_load(host, "fuzz");
        require(status == STANCE_OK || (status == STANCE_SCRIPT_ERROR &&
                                        strncmp(stance_error(host), "main.lua:", 9) == 0),
                "a chart loads, or its error has a place", host, script);
        if (stance_machine_at(host, 0)) play(host, moves, script);
        choices[moves[MOVES] % count] = moves[MOVES + 1];
    }
    stance_destroy(host);
    return 0;
}
