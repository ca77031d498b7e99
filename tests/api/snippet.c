#include "snippet.h"

#include <stdio.h>

void snippet_run(Game *game, const char *code) {
    char script[4096];
    int length = snprintf(script, sizeof script,
                          "return machine 'main' { enter = function(self) %s\nend }", code);
    assert_in_range(length, 0, sizeof script - 1);
    game_restart(game);
    game_write(game, "main.lua", script);
    assert_ok(game, game_load(game));
    game->main = stance_spawn(game->host, "main", NULL, NULL, 0);
    assert_true(game->main);
}

void assert_snippet_prints(Game *game, const char *code, const char *printed) {
    snippet_run(game, code);
    assert_string_equal(game_log(game, STANCE_ERROR), "");
    assert_printed(game, printed);
}

void assert_snippet_fails(Game *game, const char *code, const char *words) {
    snippet_run(game, code);
    const char *errors = game_log(game, STANCE_ERROR);
    if (!strstr(errors, words)) fail_msg("%s\nshould fail with: %s\nnot: %s", code, words, errors);
    assert_log_count(game, STANCE_ERROR, 1);
}

void assert_snippets_fail(Game *game, const Snippet *snippets, size_t count) {
    for (size_t index = 0; index < count; index++) {
        assert_snippet_fails(game, snippets[index].code, snippets[index].expected);
    }
}
