#include "saved.h"

#include <stdio.h>
#include <stdlib.h>

Saved saved_copy(const void *bytes, size_t size) {
    Saved saved = {malloc(size ? size : 1), size};
    assert_non_null(saved.bytes);
    memcpy(saved.bytes, bytes, size);
    return saved;
}

Saved saved_from_file(const char *path) {
    char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_msg("cannot open %s; tests run from the project's root", path);
        return (Saved){0};
    }
    size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);
    assert_in_range(size, 1, sizeof bytes - 1);
    return saved_copy(bytes, size);
}

Saved saved_game(Game *game) {
    const void *bytes;
    size_t size;
    assert_ok(game, stance_save(game->host, &bytes, &size));
    return saved_copy(bytes, size);
}

void saved_free(Saved saved) {
    free(saved.bytes);
}

bool saved_matches(Game *game, Saved saved) {
    Saved now = saved_game(game);
    bool same = now.size == saved.size && memcmp(now.bytes, saved.bytes, now.size) == 0;
    saved_free(now);
    return same;
}

void saved_reopen(Game *game) {
    Saved saved = saved_game(game);
    game_restart(game);
    assert_ok(game, game_load(game));
    assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
    saved_free(saved);
}

void saved_write_fixture_game(Game *game, int version) {
    static const char *const files[][7] = {
        {"faulty.lua", "ghost.lua", "guard.lua", "items.lua", "main.lua", "wisp.lua"},
        {"foes.csv", "hero.lua", "main.lua", "map.json", "things.lua"}};
    for (const char *const *name = files[version - 1]; *name; name++) {
        char path[GAME_PATH_SIZE];
        (void)snprintf(path, sizeof path, "tests/fixtures/save_v%d/game/%s", version, *name);
        Saved file = saved_from_file(path);
        game_write_bytes(game, *name, file.bytes, file.size);
        saved_free(file);
    }
}
