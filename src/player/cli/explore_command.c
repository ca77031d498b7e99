/* `stance explore`: checks what was asked for against the game, and hands it to explore/. */
#include <stdio.h>

#include "app/starting_point.h"
#include "cli/tool_commands.h"
#include "disk.h"
#include "explore/exploration.h"
#include "explore/workers.h"
#include "program.h"
#include "stop_signals.h"
#include "ticks.h"

enum { DEFAULT_SECONDS = 30 };

/* ---- The goal ------------------------------------------------------------------------------- */

static bool path_ends_with(const char *path, const char *name) {
    size_t length = strlen(path), wanted = strlen(name);
    return length > wanted && path[length - wanted - 1] == '.' &&
           strcmp(path + length - wanted, name) == 0;
}

/* As in a script, a state is named by its path, or by any unambiguous suffix of it. */
static bool find_goal_state(Session *session, PlaytestSetup *setup, const char *name) {
    const char *machine = buffer_text(&setup->goal_machine);
    Spelling spelling = {.wanted = name};
    Buffer matches = {0};
    size_t count = 0;
    const stance_state_info *info;
    for (int state = 1; (info = stance_state_at(session->host, machine, state)); state++) {
        bool is_exact = strcmp(info->path, name) == 0;
        stance_spelling_offer(&spelling, info->name);
        if (!is_exact && !path_ends_with(info->path, name)) continue;
        setup->goal_state = state;
        buffer_print(&matches, "%s%s.%s", count ? " or " : "", machine, info->path);
        count = is_exact ? 1 : count + 1;
        if (is_exact) break;
    }
    if (count > 1)
        session_say(session, STANCE_ERROR, "--goal: '%s' could be %s", name, buffer_text(&matches));
    else if (count == 0 && spelling.best)
        session_say(session, STANCE_ERROR, "--goal: '%s' has no state '%s'; did you mean '%s'?",
                    machine, name, spelling.best);
    else if (count == 0)
        session_say(session, STANCE_ERROR, "--goal: '%s' has no state '%s'", machine, name);
    stance_buffer_free(&matches);
    return count == 1;
}

static bool find_goal(Session *session, PlaytestSetup *setup, const char *goal) {
    const char *dot = strchr(goal, '.');
    if (!dot)
        return session_say(session, STANCE_ERROR,
                           "--goal: '%s' must be a machine and its state, as in main.won", goal);
    buffer_add(&setup->goal_machine, goal, (size_t)(dot - goal));
    Spelling spelling = {.wanted = buffer_text(&setup->goal_machine)};
    const stance_machine_info *machine;
    for (int i = 0; (machine = stance_machine_at(session->host, i)); i++) {
        if (strcmp(machine->name, spelling.wanted) == 0)
            return find_goal_state(session, setup, dot + 1);
        stance_spelling_offer(&spelling, machine->name);
    }
    if (spelling.best)
        return session_say(session, STANCE_ERROR,
                           "--goal: there is no machine '%s'; did you mean '%s'?", spelling.wanted,
                           spelling.best);
    return session_say(session, STANCE_ERROR, "--goal: there is no machine '%s'", spelling.wanted);
}

/* ---- The start ------------------------------------------------------------------------------ */

/* Findings must play with `stance run --load`, so the end of a recording becomes a save too. */
static bool read_start(Session *session, PlaytestSetup *setup, const char *path) {
    Buffer snapshot = {0};
    const void *save;
    size_t size;
    bool is_read = starting_point_read(setup->folder, path, &snapshot);
    if (is_read && session_restore(session, snapshot.bytes, snapshot.size) &&
        stance_save(session->host, &save, &size) == STANCE_OK)
        buffer_add(&setup->start, save, size);
    else if (is_read)
        session_say(session, STANCE_ERROR, "%s: cannot start from it: %s", path,
                    stance_error(session->host));
    stance_buffer_free(&snapshot);
    return setup->start.size > 0;
}

static bool write_start(Session *session, Findings *findings, const char *source) {
    const Buffer *save = &findings->setup->start;
    Buffer *path = &findings->start_path;
    buffer_print(path, "%s/start.save", findings->folder);
    if (disk_is_same_file(buffer_text(path), source)) return true;
    const char *failure = disk_write(buffer_text(path), save->bytes, save->size);
    return !failure ||
           session_say(session, STANCE_ERROR, "%s: cannot write: %s", buffer_text(path), failure);
}

static bool require_main(Session *session, const char *folder) {
    if (session_has_main(session)) return true;
    return session_say(session, STANCE_ERROR,
                       "%s: there is no machine named 'main' to start the game with", folder);
}

/* ---- The command ---------------------------------------------------------------------------- */

static bool read_actions(Session *session, PlaytestSetup *setup) {
    if (!action_names_read(&setup->actions, stance_host_conf(session->host)))
        return session_say(session, STANCE_ERROR,
                           "conf.lua: exploring can press at most %d actions; leave some out with "
                           "explore = { ignore_actions = { ... } }",
                           MAX_EXPLORED_ACTIONS);
    if (setup->actions.count == 0)
        session_report("conf.lua has no actions to press, so the game is only left to run.");
    return true;
}

static ExplorationPlan plan_of(const Options *options, const PlaytestSetup *setup,
                               const stance_conf *conf) {
    bool has_frames = options->given & FLAG_FRAMES;
    uint64_t jobs = options->jobs ? options->jobs : (uint64_t)program_core_count();
    return (ExplorationPlan){
        .setup = setup,
        .conf = conf,
        .goal = options->goal,
        .seconds = options->given & FLAG_SECONDS ? (double)options->seconds / TICKS_PER_SECOND
                   : has_frames                  ? 0
                                                 : DEFAULT_SECONDS,
        .frames = has_frames && options->frames == 0 ? 1 : options->frames,
        .threads = jobs < MAX_WORKERS ? (int)jobs : MAX_WORKERS,
    };
}

static int explore_game(const Options *options, Session *session, PlaytestSetup *setup) {
    if (!session_load(session, options->folder)) return EXIT_FAULT;
    if (options->goal && !find_goal(session, setup, options->goal)) return EXIT_USAGE;
    if (!read_actions(session, setup) || !(options->from ? read_start(session, setup, options->from)
                                                         : require_main(session, options->folder)))
        return EXIT_FAULT;
    Findings findings = {.setup = setup, .folder = options->out ? options->out : "findings"};
    ExplorationPlan plan = plan_of(options, setup, stance_host_conf(session->host));
    bool is_well = findings_open(&findings) &&
                   (!options->from || write_start(session, &findings, options->from)) &&
                   explore(&plan, &findings, session->host);
    findings_free(&findings);
    return is_well ? 0 : EXIT_FAULT;
}

int explore_command(const Options *options) {
    if (options->given & FLAG_SECONDS && options->given & FLAG_FRAMES) {
        fputs("stance explore: give --seconds or --frames, not both\n", stderr);
        return EXIT_USAGE;
    }
    Session session;
    PlaytestSetup setup = {.folder = options->folder, .seed = options->seed};
    if (!session_open(&session, options->folder, options->seed, false)) return EXIT_FAULT;
    session.prints_aside = true;
    stop_signals_catch();
    int status = explore_game(options, &session, &setup);
    session_close(&session);
    action_names_free(&setup.actions);
    stance_buffer_free(&setup.start);
    stance_buffer_free(&setup.goal_machine);
    return status;
}
