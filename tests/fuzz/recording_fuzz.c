/* Any bytes are refused as a recording or replay without harm. The head is made valid first, or
 * nothing would get past the checksum. */
#include <stdlib.h>

#include "bindings/game_bindings.h"
#include "bindings/input_bindings.h"
#include "replay/replay.h"
#include "save/envelope.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* No timer repeats, so even a frame of a century is quick. */
static const char *const files[][2] = {
    {"conf.lua", "return { input = { jump = { 'space', 'pad:a', 'mouse:left' } } }"},
    {"main.lua", "return machine 'main' { data = { hp = 1, bag = { 0.5, { open = true } } },"
                 "  listen('*', function(_, _, event) print(event, input.axis('a', 'jump')) end),"
                 "  state 'ground' { on('input.jump', { push = 'air' }) },"
                 "  state 'air' { after(1, { pop = true }),"
                 "    enter = function() storage.seen = game.has_save('one') end } }"},
};

static const char *list_file(void *context, size_t index) {
    (void)context;
    return index < sizeof files / sizeof *files ? files[index][0] : NULL;
}

static bool read_file(void *context, const char *path, const void **bytes, size_t *size) {
    (void)context;
    const char *text = files[strcmp(path, files[0][0]) != 0][1];
    *bytes = text;
    *size = strlen(text);
    return true;
}

static void on_log(void *router, stance_level level, const char *text) {
    if (level == STANCE_PRINT) router_on_print(router, text);
}

static void replay_all(Recording *recording) {
    InputRouter router;
    Requests requests = {0};
    stance_config config = STANCE_CONFIG_INIT;
    config.context = &router;
    config.log = on_log;
    config.list_file = list_file;
    config.read_file = read_file;
    config.seed = recording->seed;
    stance_host *host = stance_create(&config);
    router_init(&router, host);
    if (!input_bindings_open(&router.controls) ||
        !game_bindings_open(&router.controls, &router.slot_names, &requests) ||
        !storage_bindings_open(host) || stance_load(host, "game") != STANCE_OK)
        abort();

    Buffer records = recording->records;
    recording->records = (Buffer){0};
    router_record_into(&router, recording);
    Replay replay = {.then = reader_of(&records, 0)};
    while (!replay_is_over(&replay) && replay_through(&replay, &router, RECORD_UPDATE))
        if (replay.then.fault) abort();
    stance_destroy(host);
    router_free(&router);
    replay_free(&replay);
    stance_buffer_free(&records);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer file = {0}, why = {0};
    Recording recording = {0};
    buffer_add(&file, data, size);
    stance_envelope_seal((uint8_t *)file.bytes, size);
    if (recording_decode(&recording, &file, &why)) {
        replay_all(&recording);
    } else if (why.size == 0) {
        abort();
    }
    recording_free(&recording);
    stance_buffer_free(&file);
    stance_buffer_free(&why);
    return 0;
}
