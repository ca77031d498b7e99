/* The file of --input: lines such as "0.5 press jump", as records in order of time. */
#ifndef STANCE_INPUT_FILE_H
#define STANCE_INPUT_FILE_H

#include "game_conf.h"
#include "input/record.h"

typedef struct InputCue {
    int64_t ticks;
    size_t line;
    Record record;
} InputCue;

/* All zeroes is an empty one. */
typedef struct InputFile {
    Buffer text;
    LIST(InputCue) cues;
    size_t next;
} InputFile;

/* Fills an empty file; `conf` tells actions from keys. If a line cannot be read, it stays empty,
 * and `problems` gets "path:line: message" for each such line. */
bool input_file_parse(InputFile *file, const char *path, const Buffer *bytes,
                      const stance_conf *conf, Buffer *problems);

/* The next record that is due `ticks` after the start of the run, or NULL. */
const Record *input_file_next(InputFile *file, int64_t ticks);

void input_file_free(InputFile *file);

#endif
