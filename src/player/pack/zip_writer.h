/* Builds a zip in memory. It holds no time or owner, so the same files give the same bytes. */
#ifndef STANCE_ZIP_WRITER_H
#define STANCE_ZIP_WRITER_H

#include "append.h"

/* All zeroes is an empty one. */
typedef struct ZipWriter {
    Buffer bytes;
    Buffer directory;
    size_t count;
    bool is_too_large; /* for the plain format, which every system can open */
} ZipWriter;

/* `name` is UTF-8, with '/' between its parts. */
void zip_add(ZipWriter *zip, const char *name, const Buffer *content, bool is_program);

/* Completes `bytes`. False if the files were too many or too large. */
bool zip_finish(ZipWriter *zip);

void zip_free(ZipWriter *zip);

#endif
