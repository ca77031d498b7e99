/* Reads any bytes as each kind of data file. They are refused with the file and a line, or the
 * shared result equals its copy, and every part of it is the same table after a save and a restore.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stance.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const PATHS[] = {"main.lua", "a.json", "a.csv", "a.txt"};

static const char SCRIPT[] =
    "local function compare(shared, copy, visit)\n"
    "  if type(shared) ~= 'table' then return assert(shared == copy) end\n"
    "  visit(shared)\n"
    "  for key, value in pairs(shared) do compare(value, copy[key], visit) end\n"
    "  for key in pairs(copy) do assert(shared[key] ~= nil) end\n"
    "end\n"
    "local function read(visit, path, options)\n"
    "  local is_good, shared = pcall(read_data, path, options)\n"
    "  if not is_good then return assert(shared:find('^a%.%a+:%d+: '), shared) end\n"
    "  options.copy = true\n"
    "  compare(shared, read_data(path, options), visit)\n"
    "end\n"
    "local function each_part(visit)\n"
    "  for _, path in ipairs { 'a.json', 'a.csv', 'a.txt' } do read(visit, path, {}) end\n"
    "  read(visit, 'a.csv', { key = 'id' })\n"
    "  read(visit, 'a.csv', { header = false })\n"
    "end\n"
    "return machine 'main' {\n"
    "  enter = function(self) each_part(function(part) self[part] = true end) end,\n"
    "  on('check', function(self) each_part(function(part) assert(self[part]) end) end) }";

typedef struct Input {
    const uint8_t *data;
    size_t size;
} Input;

static const char *list_file(void *context, size_t index) {
    (void)context;
    return index < sizeof PATHS / sizeof *PATHS ? PATHS[index] : NULL;
}

static bool read_file(void *context, const char *path, const void **bytes, size_t *size) {
    const Input *input = context;
    bool is_script = strcmp(path, PATHS[0]) == 0;
    *bytes = is_script ? (const void *)SCRIPT : input->data;
    *size = is_script ? strlen(SCRIPT) : input->size;
    return true;
}

static void need(stance_host *host, stance_status status) {
    if (status == STANCE_OK) return;
    (void)fprintf(stderr, "%s\n", stance_error(host));
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Input input = {data, size};
    stance_config config = STANCE_CONFIG_INIT;
    config.context = &input;
    config.list_file = list_file;
    config.read_file = read_file;
    config.no_watchdog = true;
    stance_host *host = stance_create(&config);
    need(host, stance_load(host, "game"));
    stance_entity entity = stance_spawn(host, "main", NULL, NULL, 0);
    need(host, entity && !stance_inspect(host, entity)->held ? STANCE_OK : STANCE_SCRIPT_ERROR);
    const void *bytes;
    need(host, stance_save(host, &bytes, &size));
    need(host, stance_restore(host, bytes, size));
    need(host, stance_dispatch(host, entity, stance_event_id(host, "check"), NULL, 0));
    stance_destroy(host);
    return 0;
}
