/* Repairs the checksum of any bytes, restores them over their version's fixture, and plays on. A
 * refusal must leave the game as it was, and whatever was taken in must save and restore again. */
#include <stdio.h>
#include <stdlib.h>

#include "api/presses.h"
#include "save/envelope.h"
#include "save/plain_data.h"
#include "stance_lua.h"

#include <lua.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct Copy {
    uint8_t *bytes;
    size_t size;
} Copy;

static void need(stance_host *host, bool holds, const char *what) {
    if (holds) return;
    (void)fprintf(stderr, "%s: %s\n", what, stance_error(host));
    abort();
}

static Copy copy_of(const void *bytes, size_t size) {
    Copy copy = {malloc(size ? size : 1), size};
    need(NULL, copy.bytes != NULL, "no memory");
    if (size) memcpy(copy.bytes, bytes, size);
    return copy;
}

/* A fuzzer runs in a folder of its own, somewhere below the project's root. */
static bool load_fixture(stance_host *host, int version) {
    char path[FILENAME_MAX];
    (void)snprintf(path, sizeof path, "tests/fixtures/save_v%d/game", version);
    for (int levels = 0; levels < 8; levels++) {
        if (stance_load(host, path) == STANCE_OK) return true;
        memmove(path + 3, path, strlen(path) + 1);
        memcpy(path, (char[]){'.', '.', '/'}, 3);
    }
    return false;
}

static stance_host *new_host(int version, Copy *start) {
    stance_config config = STANCE_CONFIG_INIT;
    config.max_memory = (size_t)64 << 20;
    config.max_entities = 1000;
    config.watchdog_seconds = 60; /* no script loops, but the machine may stall */
    stance_host *host = stance_create(&config);
    need(host, load_fixture(host, version) && stance_spawn(host, "main", NULL, NULL, 0), "no game");
    const void *bytes;
    size_t size;
    need(host, stance_save(host, &bytes, &size) == STANCE_OK, "no first save");
    *start = copy_of(bytes, size);
    return host;
}

static void play_on(stance_host *host) {
    stance_press release = {.event = stance_event_id(host, "input.fire.released"),
                            .button = stance_event_id(host, "fire")};
    stance_update(host, 0.4);
    stance_draw(host);
    stance_host_release(host, &release, 1);
    stance_broadcast(host, stance_event_id(host, "show"), NULL, 0);
    stance_update(host, 3);

    const void *bytes;
    size_t size;
    if (stance_save(host, &bytes, &size) != STANCE_OK) return;
    /* Only counters that started at their very limit can pass it. */
    bool reopens = stance_restore(host, bytes, size) != STANCE_BAD_DATA ||
                   strstr(stance_error(host), "a counter is out of range");
    need(host, reopens, "a save that it wrote is refused");
    stance_entity first;
    if (stance_entities(host, NULL, &first, 1)) stance_despawn(host, first);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static stance_host *hosts[2];
    static Copy starts[2];
    int newer = size > WORD_SIZE && data[WORD_SIZE] > 1;
    if (!hosts[newer]) hosts[newer] = new_host(1 + newer, &starts[newer]);
    stance_host *host = hosts[newer];
    Copy start = starts[newer];

    Copy file = copy_of(data, size);
    stance_envelope_seal(file.bytes, file.size);
    if (stance_plain_data_decode(host, stance_lua(host), file.bytes, file.size) == STANCE_OK) {
        lua_pop(stance_lua(host), 1);
    }
    stance_status status = stance_restore(host, file.bytes, file.size);
    free(file.bytes);
    if (status == STANCE_OK || status == STANCE_SCRIPT_ERROR) {
        play_on(host);
        need(host, stance_restore(host, start.bytes, start.size) == STANCE_OK, "no way back");
    }
    const void *bytes;
    need(host, stance_save(host, &bytes, &size) == STANCE_OK, "cannot save");
    need(host, size == start.size && memcmp(bytes, start.bytes, size) == 0, "the game has changed");
    return 0;
}
