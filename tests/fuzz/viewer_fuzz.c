/* Any bytes from a viewer leave the game sound, and playing in the present once that viewer has
 * gone. The pictures that they lead to can be read, and so can any bytes in place of a picture.
 *
 * The first byte says whether the viewer has said hello and opened the tools already. */
#include <stdlib.h>

#include "embed/debug_state.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAX_MESSAGES_READ = 64 };

static const char script[] =
    "return machine 'orc' { data = { hp = 3, awake = true, bag = { 1, { 2 } } },\n"
    "  on('hit', function(self, hit) self.hp = self.hp - hit.damage end),\n"
    "  when(function(self) return self.hp <= 0 end, 'dead'),\n"
    "  state 'idle' { on('input.*', { push = 'stunned' }), after(0.1, 'attack'), defer('x') },\n"
    "  state 'attack' { pick = 'random', after(0.1, 'idle'), state 'jab' { weight = 1 },\n"
    "    state 'slam' { weight = 2, committed = true, sequence { wait_for('go') } } },\n"
    "  state 'stunned' { after(0.1, { pop = true }) }, state 'dead' { final = true } }\n";

static void need(bool holds) {
    if (!holds) abort();
}

static const char *list_file(void *context, size_t index) {
    (void)context;
    return index == 0 ? "orc.lua" : NULL;
}

static bool read_file(void *context, const char *path, const void **bytes, size_t *size) {
    (void)context;
    *bytes = script;
    *size = sizeof script - 1;
    return strcmp(path, "orc.lua") == 0;
}

static void drop_log(void *context, stance_level level, const char *text) {
    (void)context, (void)level, (void)text;
}

static const void *save(void *host, size_t *size) {
    *size = 0;
    return host;
}

static bool restore(void *host, const void *bytes, size_t size) {
    (void)host, (void)bytes;
    return size == 0;
}

static void step(void *host, const void *input) {
    (void)input;
    stance_update(host, 1.0 / 32);
}

static bool run_frame(stance_debug *debug) {
    bool plays = stance_debug_frame(debug);
    if (plays) step(debug->game.host, NULL);
    return plays;
}

static stance_debug *start_game(void) {
    stance_host *host = stance_create(&(stance_config){.size = sizeof(stance_config),
                                                       .log = drop_log,
                                                       .list_file = list_file,
                                                       .read_file = read_file,
                                                       .no_watchdog = true});
    need(stance_load(host, "game") == STANCE_OK && stance_spawn(host, "orc", NULL, NULL, 0) &&
         stance_spawn(host, "orc", NULL, NULL, 0));
    stance_debug *debug = stance_debug_open(
        host, &(stance_debug_config){sizeof(stance_debug_config), .context = host, .save = save,
                                     .restore = restore, .step = step, .no_attach = true});
    for (int i = 0; i < 10; i++) need(run_frame(debug));
    return debug;
}

static double measure(void *context, stance_debug_font font, double size, const char *text) {
    (void)context, (void)font, (void)text;
    return size / 2;
}

static void check_picture(ViewerSession *session) {
    Connection viewer = {.max_message = MAX_GAME_MESSAGE};
    Picture picture = {0};
    viewer_session_picture(session, &viewer.in);
    for (Reader message; connection_next(&viewer, &message);)
        need(read_uint(&message) == MESSAGE_PICTURE && picture_read(&picture, &message));
    picture_free(&picture);
    connection_close(&viewer);
}

static void serve(stance_debug *debug, Connection *connection) {
    ViewerSession session = {.debugger = &debug->debugger};
    Reader message;
    for (int i = 0; i < MAX_MESSAGES_READ && connection_next(connection, &message); i++) {
        debug_end_live_frame(debug);
        if (!viewer_session_read(&session, message, &connection->out)) break;
        run_frame(debug);
        debug_end_live_frame(debug);
        check_picture(&session);
    }
    viewer_session_close(&session);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    Connection connection = {.max_message = MAX_VIEWER_MESSAGE};
    if (data[0] & 1) {
        message_write_hello(&connection.in);
        message_write_open(&connection.in, (TextMeasure){measure, NULL});
        message_write_resize(&connection.in, 1040, 780);
    }
    buffer_add(&connection.in, data + 1, size - 1);
    stance_debug *debug = start_game();
    stance_host *host = debug->game.host;
    serve(debug, &connection);
    need(run_frame(debug) && !debug->game.timeline.away);
    connection_close(&connection);
    stance_debug_close(debug);
    stance_destroy(host);

    Picture picture = {0};
    Reader message = reader_over(data + 1, size - 1);
    (void)picture_read(&picture, &message);
    picture_free(&picture);
    return 0;
}
