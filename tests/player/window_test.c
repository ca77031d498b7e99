/* The window's loop, turned by hand as a browser turns it, on SDL's dummy screen. */
#include "player/timeline_fixture.h"

#include <stdlib.h>

#include "window/window.h"

static const char game[] =
    "local function note(name) return function(self, at) self[name] = at.x end end\n"
    "local function key(self, press)\n"
    "  self.keys = self.keys + 1\n"
    "  if press.key == 'f' then game.set_fullscreen(true) end\n"
    "  if press.key == 'e' then error('oops') end\n"
    "end\n"
    "return machine 'main' {\n"
    "  data = { frames = 0, keys = 0, touched = 0 },\n"
    "  execute = function(self) self.frames = self.frames + 1 end,\n"
    "  listen('key.pressed', key), listen('touch.pressed', note 'touched'),\n"
    "  state 'playing' { on('input.jump', 'naming') },\n"
    "  state 'naming' { on('key.text', function() end), on('input.jump', 'playing') } }\n";

static Window *window;

static int set_up(void **state) {
    fixture_set_up(state);
    fixture_write_script(*state, game);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("XDG_RUNTIME_DIR", ((TimelineFixture *)*state)->folder, 1);
    return 0;
}

static int tear_down(void **state) {
    if (window) window_close(window);
    window = NULL;
    return fixture_tear_down(state);
}

static void open_window(TimelineFixture *fixture) {
    if (window) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
        assert_false(window_frame(window));
        assert_int_equal(window_close(window), 0);
    }
    window = window_open(&fixture->options);
    assert_non_null(window);
}

static SDL_Window *screen(void) {
    enum { MAX_ID = 100 };
    SDL_Window *found = NULL;
    for (Uint32 id = 1; !found && id < MAX_ID; id++) found = SDL_GetWindowFromID(id);
    return found;
}

static int64_t field(const char *name) {
    stance_host *host = window_host(window);
    stance_entity main = 0;
    stance_entities(host, "main", &main, 1);
    return (int64_t)stance_get_number(host, main, stance_key_id(host, name), -1);
}

/* Long enough for a frame to be due, if the game plays. */
static void turn_loop(void) {
    assert_true(window_frame(window));
    SDL_Delay(20);
    assert_true(window_frame(window));
}

static void tap(SDL_Keycode code, Uint16 modifiers) {
    SDL_Keysym symbol = {SDL_GetScancodeFromKey(code), code, modifiers, 0};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = symbol}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = symbol}});
    turn_loop();
}

static bool is_fullscreen(void) {
    return SDL_GetWindowFlags(screen()) & SDL_WINDOW_FULLSCREEN;
}

static void text_input_is_on_only_while_the_game_listens_for_text(void **state) {
    open_window(*state);
    assert_false(SDL_IsTextInputActive());
    tap(SDLK_SPACE, 0);
    assert_true(SDL_IsTextInputActive());
    tap(SDLK_F6, 0);
    assert_false(SDL_IsTextInputActive());
    tap(SDLK_F6, 0);
    assert_true(SDL_IsTextInputActive());
    tap(SDLK_SPACE, 0);
    assert_false(SDL_IsTextInputActive());
}

static void alt_enter_switches_unheard_by_the_game_and_the_choice_lasts(void **state) {
    open_window(*state);
    assert_false(is_fullscreen());
    tap(SDLK_RETURN, KMOD_LALT);
    assert_true(is_fullscreen());
    assert_int_equal(field("keys"), 0);
    open_window(*state);
    assert_true(is_fullscreen());
    tap(SDLK_F6, 0);
    tap(SDLK_RETURN, KMOD_RALT);
    assert_false(is_fullscreen());
    open_window(*state);
    assert_false(is_fullscreen());
}

static void a_call_switches_the_screen_and_a_rewind_does_not(void **state) {
    open_window(*state);
    turn_loop();
    tap(SDLK_f, 0);
    assert_true(is_fullscreen());
    tap(SDLK_F6, 0);
    tap(SDLK_HOME, 0);
    assert_int_equal(field("frames"), 0);
    assert_true(is_fullscreen());
    tap(SDLK_F10, 0);
    assert_true(is_fullscreen());
}

static void a_touch_arrives_in_the_games_units(void **state) {
    fixture_write_file(*state, "conf.lua", "return { width = 400, height = 300 }");
    open_window(*state);
    SDL_PushEvent(&(SDL_Event){
        .tfinger = {
            .type = SDL_FINGERDOWN, .windowID = SDL_GetWindowID(screen()), .x = 0.25F, .y = 0.5F}});
    turn_loop();
    assert_int_equal(field("touched"), 100);
}

static void a_shipped_game_has_no_tools_and_leaves_a_recording_of_its_error(void **state) {
    TimelineFixture *fixture = *state;
    fixture->options.is_shipped = true;
    open_window(fixture);
    fixture_write_file(fixture, "other.lua", "return {}");
    tap(SDLK_F6, 0);
    for (int i = 0; i < 5; i++) turn_loop();
    assert_int_equal(field("keys"), 1);
    assert_int_equal(stance_revision(window_host(window)), 1);
    tap(SDLK_e, 0);
    tap(SDLK_c, KMOD_LCTRL);
    char *shown = SDL_GetClipboardText();
    assert_non_null(strstr(shown, "last-error.recording"));
    assert_null(strstr(shown, "main.lua"));
    SDL_free(shown);

    Options replay = {.given = FLAG_HEADLESS, .folder = fixture->folder};
    replay.replay = fixture_path_of(fixture, "stance/past/last-error.recording");
    assert_true(run_open(&fixture->run, &replay));
    assert_true(session_load(&fixture->run.session, fixture->folder) && run_start(&fixture->run));
    while (!run_is_over(&fixture->run)) run_frame(&fixture->run);
    assert_true(fixture_has_failed(fixture));
    assert_false(fixture->run.replay.differs);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(text_input_is_on_only_while_the_game_listens_for_text),
        TEST(alt_enter_switches_unheard_by_the_game_and_the_choice_lasts),
        TEST(a_call_switches_the_screen_and_a_rewind_does_not),
        TEST(a_touch_arrives_in_the_games_units),
        TEST(a_shipped_game_has_no_tools_and_leaves_a_recording_of_its_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
