#include "embed_fixture.h"

static const char orc_script[] =
    "local function walk(self) body.x = body.x + self.speed end\n"
    "return machine 'orc' { data = { speed = 1 },\n"
    "  on('hit', function(_, damage) body.hp = body.hp - damage end),\n"
    "  state 'walking' { execute = walk, on('input.jump', 'jumping') },\n"
    "  state 'jumping' { enter = function() print('up') end, after(1, 'walking') },\n"
    "  state 'asleep' {} }\n";

/* ---- The game ------------------------------------------------------------------------------- */

static void on_log(void *context, stance_level level, const char *text) {
    EmbedFixture *fixture = context;
    if (level == STANCE_PRINT) buffer_print(&fixture->printed, "%s\n", text);
}

static void *find_body(void *context, stance_entity entity, const char *machine) {
    EmbedFixture *fixture = context;
    (void)machine;
    return &fixture->bodies[stance_inspect(fixture->host, entity)->number % MAX_BODIES];
}

static const void *save(void *context, size_t *size) {
    const EmbedFixture *fixture = context;
    *size = sizeof fixture->bodies;
    return fixture->bodies;
}

static bool restore(void *context, const void *bytes, size_t size) {
    EmbedFixture *fixture = context;
    assert_int_equal(size, sizeof fixture->bodies);
    if (!fixture->refuses_restore) memcpy(fixture->bodies, bytes, size);
    return !fixture->refuses_restore;
}

static void step(void *context, const void *input) {
    const EmbedFixture *fixture = context;
    stance_input(fixture->host, "jump", 0, *(const bool *)input);
    stance_update(fixture->host, 1.0 / 64);
}

int embed_set_up(void **state) {
    static const stance_member members[] = {STANCE_MEMBER(TestBody, x, STANCE_C_FLOAT),
                                            STANCE_MEMBER(TestBody, hp, STANCE_C_INT)};
    EmbedFixture *fixture = *state = test_calloc(1, sizeof *fixture);
    game_folder_make(&fixture->folder);
    fixture->host = stance_create(&(stance_config){.size = sizeof(stance_config),
                                                   .context = fixture,
                                                   .log = on_log,
                                                   .on_restore = find_body,
                                                   .no_definitions = true});
    assert_int_equal(stance_bind(fixture->host, "body", members, 2), STANCE_OK);
    game_link_init(&fixture->link, NULL);
    fixture->shown = &fixture->picture.shapes;
    return 0;
}

int embed_tear_down(void **state) {
    EmbedFixture *fixture = *state;
    stance_debug_close(fixture->debug);
    stance_destroy(fixture->host);
    game_link_free(&fixture->link);
    picture_free(&fixture->picture);
    stance_buffer_free(&fixture->printed);
    game_folder_remove(&fixture->folder);
    test_free(fixture);
    return 0;
}

stance_debug_config embed_config(EmbedFixture *fixture) {
    return (stance_debug_config){.size = sizeof(stance_debug_config),
                                 .name = "test",
                                 .context = fixture,
                                 .save = save,
                                 .restore = restore,
                                 .step = step,
                                 .input = &fixture->jump,
                                 .input_size = sizeof fixture->jump};
}

EmbedFixture *embed_start(void **state, bool can_rewind) {
    EmbedFixture *fixture = *state;
    stance_debug_config config = embed_config(fixture);
    game_folder_write(&fixture->folder, "orc.lua", orc_script);
    assert_int_equal(stance_load(fixture->host, fixture->folder.path), STANCE_OK);
    fixture->bodies[1].hp = 77;
    fixture->orc = stance_spawn(fixture->host, "orc", &fixture->bodies[1], NULL, 0);
    fixture->debug = stance_debug_open(fixture->host, can_rewind ? &config : NULL);
    assert_non_null(fixture->debug);
    return fixture;
}

/* The server paces itself by the real clock, which a test need not wait for. */
static void make_server_due(DebugServer *server) {
    server->next_accept = 0;
    for (size_t i = 0; i < server->viewer_count; i++) {
        server->viewers[i]->next_picture = 0;
        server->viewers[i]->session.view.inspector.next_refresh = 0;
    }
}

int embed_run(EmbedFixture *fixture, int frames) {
    int before = fixture->live_frames;
    for (int i = 0; i < frames; i++) {
        make_server_due(&fixture->debug->server);
        if (!stance_debug_frame(fixture->debug)) continue;
        step(fixture, &fixture->jump);
        fixture->live_frames++;
    }
    return fixture->live_frames - before;
}

stance_status embed_edit(EmbedFixture *fixture, const char *old, const char *new_text) {
    const char *at = strstr(orc_script, old);
    assert_non_null(at);
    Buffer script = {0};
    buffer_print(&script, "%.*s%s%s", (int)(at - orc_script), orc_script, new_text,
                 at + strlen(old));
    game_folder_write(&fixture->folder, "orc.lua", buffer_text(&script));
    stance_buffer_free(&script);
    return stance_reload(fixture->host);
}

/* ---- The viewer ----------------------------------------------------------------------------- */

static bool is_game_busy(const stance_debug *debug) {
    for (size_t i = 0; i < debug->server.viewer_count; i++) {
        const Connection *connection = &debug->server.viewers[i]->connection;
        if (connection->read < connection->in.size || connection->out.size) return true;
    }
    return playback_is_busy(&debug->debugger.playback);
}

static void take_picture(EmbedFixture *fixture) {
    Reader message;
    if (game_link_next(&fixture->link, MESSAGE_PICTURE, &message))
        assert_true(picture_read(&fixture->picture, &message));
}

void viewer_look(EmbedFixture *fixture) {
    take_picture(fixture);
    do {
        embed_run(fixture, 1);
        take_picture(fixture);
    } while (is_game_busy(fixture->debug));
}

static double measure(void *context, stance_debug_font font, double size, const char *text) {
    (void)context, (void)font, (void)text;
    return size / 2;
}

void viewer_attach(EmbedFixture *fixture) {
    assert_true(game_link_connect(&fixture->link));
    message_write_open(&fixture->link.connection.out, (TextMeasure){measure, NULL});
    message_write_resize(&fixture->link.connection.out, VIEW_WIDTH, VIEW_HEIGHT);
    viewer_look(fixture);
}

void viewer_click_at(EmbedFixture *fixture, Point point) {
    message_write_mouse(&fixture->link.connection.out, (int)point.x, (int)point.y, true);
    message_write_mouse(&fixture->link.connection.out, (int)point.x, (int)point.y, false);
    viewer_look(fixture);
}

void viewer_click(EmbedFixture *fixture, const char *text) {
    viewer_click_at(fixture, shown_text_place(fixture->shown, text));
}

void viewer_press(EmbedFixture *fixture, stance_debug_key key) {
    message_write_key(&fixture->link.connection.out, key, false, false);
    viewer_look(fixture);
}

void viewer_enter(EmbedFixture *fixture, const char *text) {
    message_write_text(&fixture->link.connection.out, MESSAGE_TEXT, text);
    viewer_press(fixture, STANCE_DEBUG_KEY_ENTER);
}
