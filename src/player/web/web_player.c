/* What the page in page/ calls. The browser owns the loop, and gives the window a turn before each
 * picture, so no thread is needed. */
#include "window/window.h"

#ifdef __EMSCRIPTEN__

#include <SDL.h>
#include <emscripten.h>

#include "cli/commands.h"

enum { MAX_WORDS = 16 };

static Options options;
static Window *window;

EM_JS(void, tell_page_of_end, (int status), { Module.onEnd(status); })

static void take_turn(void) {
    if (window_frame(window)) return;
    emscripten_cancel_main_loop();
    int status = window_close(window);
    window = NULL;
    tell_page_of_end(status);
}

/* `flags` has a word on each line. False if the game cannot start. */
EMSCRIPTEN_KEEPALIVE bool web_play(const char *name, bool tools, const char *flags) {
    /* The options point into these for as long as the page lives. */
    static Buffer title, text;
    buffer_print(&title, "%s", name);
    buffer_print(&text, "%s", flags);
    char *words[MAX_WORDS] = {(char *)buffer_text(&title)}, *rest = (char *)buffer_text(&text);
    int count = 1;
    while (count < MAX_WORDS && (words[count] = strtok(count == 1 ? rest : NULL, "\n"))) count++;
    /* Beside an editor, the game hears only the keys that are pressed in it. */
    if (tools) SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
    if (!commands_parse_packed(&options, "/game", words[0], tools, count, words)) return false;
    /* SDL asks for the loop's timing as it makes its renderer, so the loop comes first. */
    emscripten_set_main_loop(take_turn, 0, false);
    window = window_open(&options);
    if (!window) emscripten_cancel_main_loop();
    return window != NULL;
}

EMSCRIPTEN_KEEPALIVE void web_flush(void) {
    if (window) window_flush(window);
}

/* SDL does this itself only when the whole page loses the focus. */
EMSCRIPTEN_KEEPALIVE void web_release_keys(void) {
    if (window) SDL_ResetKeyboard();
}

/* What is wrong now, as the lines "file", "line" and then the message; or "". */
EMSCRIPTEN_KEEPALIVE const char *web_problem(void) {
    static Buffer text;
    const stance_problem_info *problem = window ? stance_problem(window_host(window)) : NULL;
    text.size = 0;
    if (problem)
        buffer_print(&text, "%s\n%d\n%s", problem->file ? problem->file : "", problem->line,
                     problem->text);
    return buffer_text(&text);
}

#endif
