#include "cli/headless.h"

#include <stdio.h>

#include "app/run.h"
#include "stop_signals.h"

enum { FRAMES_BETWEEN_LOOKS = 64 };

/* No reload will come to release them, so a run with no set end would never have one. */
static bool errors_hold_everything(stance_host *host) {
    LIST(stance_entity) entities = {0};
    size_t count = stance_entities(host, NULL, NULL, 0), stopped = 0;
    require_memory(LIST_RESERVE(NULL, entities, count));
    stance_entities(host, NULL, entities.items, count);
    for (; stopped < count; stopped++) {
        const stance_entity_info *info = stance_inspect(host, entities.items[stopped]);
        if (info && !info->held && !info->frozen) break;
    }
    LIST_FREE(NULL, entities);
    return stopped == count;
}

static void play_frames(Run *run) {
    bool endless = !(run->options->given & FLAG_FRAMES) && !run->options->replay;
    while (!stop_signals_heed() && !run_is_over(run)) {
        run_frame(run);
        if (run->frames % FRAMES_BETWEEN_LOOKS != 0) continue;
        if (endless && run->session.script_errors && errors_hold_everything(run->session.host))
            return;
    }
}

static bool start(Run *run) {
    if (!session_load(&run->session, run->options->folder)) return false;
    if (run_can_start(run)) return run_start(run);
    Buffer why = {0};
    run_explain_no_main(run, &why);
    session_say(&run->session, STANCE_ERROR, "%s", buffer_text(&why));
    stance_buffer_free(&why);
    return false;
}

int headless_play(const Options *options) {
    Run run;
    if (!run_open(&run, options)) return EXIT_FAULT;
    stop_signals_catch();
    if (start(&run)) {
        play_frames(&run);
        run_finish(&run);
    }
    bool failed = run.session.failed || run.session.script_errors > 0;
    run_close(&run);
    fflush(stdout);
    stop_signals_pass_on();
    return failed ? EXIT_FAULT : 0;
}
