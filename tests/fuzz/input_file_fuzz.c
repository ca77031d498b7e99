/* Any bytes are an input file or are refused with a line's number, and what is read can be
 * recorded. */
#include <stdlib.h>

#include "input/input_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const keys[] = {"space"};
    static const stance_binding bindings[] = {{.action = "jump", .keys = keys, .key_count = 1},
                                              {.action = "saut é", .keys = keys, .key_count = 1}};
    static const stance_conf conf = {.bindings = bindings, .binding_count = 2};
    Buffer bytes = {0}, problems = {0}, records = {0};
    InputFile file = {0};
    buffer_add(&bytes, data, size);
    bool parsed = input_file_parse(&file, "keys", &bytes, &conf, &problems);
    if (parsed ? problems.size > 0 : strncmp(buffer_text(&problems), "keys:", 5) != 0) abort();

    size_t count = 0;
    for (const Record *record; (record = input_file_next(&file, INT64_MAX)); count++)
        record_write(&records, record);
    Reader cursor = reader_of(&records, 0);
    for (Record record; record_read(&cursor, &record);) count--;
    if (count != 0 || cursor.fault) abort();

    input_file_free(&file);
    stance_buffer_free(&bytes);
    stance_buffer_free(&problems);
    stance_buffer_free(&records);
    return 0;
}
