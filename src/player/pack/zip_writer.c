#include "pack/zip_writer.h"

#include <libdeflate.h>

enum {
    LOCAL_HEADER = 0x04034b50,
    DIRECTORY_HEADER = 0x02014b50,
    DIRECTORY_END = 0x06054b50,
    VERSION = 20,
    MADE_ON_UNIX = 3 << 8, /* which makes the modes count */
    NAME_IS_UTF8 = 1 << 11,
    STORED = 0,
    DEFLATED = 8,
    FIRST_DAY_OF_2000 = 20 << 9 | 1 << 5 | 1,
    LEVEL = 6,
    MAX_FILES = 0xfffe
};

/* What a file's header and its line in the directory both say. */
static void add_description(Buffer *out, const char *name, const Buffer *content,
                            const Buffer *stored) {
    buffer_add_fixed(out, VERSION, 2);
    buffer_add_fixed(out, NAME_IS_UTF8, 2);
    buffer_add_fixed(out, stored == content ? STORED : DEFLATED, 2);
    buffer_add_fixed(out, 0, 2); /* midnight */
    buffer_add_fixed(out, FIRST_DAY_OF_2000, 2);
    buffer_add_fixed(out, libdeflate_crc32(0, content->bytes, content->size), 4);
    buffer_add_fixed(out, stored->size, 4);
    buffer_add_fixed(out, content->size, 4);
    buffer_add_fixed(out, strlen(name), 2);
    buffer_add_fixed(out, 0, 2); /* no extra field */
}

/* False if that saves nothing. */
static bool deflate_into(Buffer *deflated, const Buffer *content) {
    if (content->size == 0) return false;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    require_memory(compressor != NULL);
    void *room = buffer_extend(deflated, content->size);
    deflated->size = libdeflate_deflate_compress(compressor, content->bytes, content->size, room,
                                                 content->size - 1);
    libdeflate_free_compressor(compressor);
    return deflated->size > 0;
}

void zip_add(ZipWriter *zip, const char *name, const Buffer *content, bool is_program) {
    zip->is_too_large |=
        ++zip->count > MAX_FILES ||
        (uint64_t)zip->bytes.size + zip->directory.size + content->size > INT32_MAX;
    if (zip->is_too_large) return;
    Buffer deflated = {0}, description = {0};
    const Buffer *stored = deflate_into(&deflated, content) ? &deflated : content;
    add_description(&description, name, content, stored);

    buffer_add_fixed(&zip->directory, DIRECTORY_HEADER, 4);
    buffer_add_fixed(&zip->directory, MADE_ON_UNIX | VERSION, 2);
    buffer_add(&zip->directory, description.bytes, description.size);
    buffer_add_fixed(&zip->directory, 0, 6); /* no comment, the first disk, not text */
    buffer_add_fixed(&zip->directory, (is_program ? 0100755U : 0100644U) << 16, 4);
    buffer_add_fixed(&zip->directory, zip->bytes.size, 4);
    buffer_add(&zip->directory, name, strlen(name));

    buffer_add_fixed(&zip->bytes, LOCAL_HEADER, 4);
    buffer_add(&zip->bytes, description.bytes, description.size);
    buffer_add(&zip->bytes, name, strlen(name));
    buffer_add(&zip->bytes, stored->bytes, stored->size);
    stance_buffer_free(&deflated);
    stance_buffer_free(&description);
}

bool zip_finish(ZipWriter *zip) {
    size_t start = zip->bytes.size;
    buffer_add(&zip->bytes, zip->directory.bytes, zip->directory.size);
    buffer_add_fixed(&zip->bytes, DIRECTORY_END, 4);
    buffer_add_fixed(&zip->bytes, 0, 4); /* all is on the first disk */
    buffer_add_fixed(&zip->bytes, zip->count, 2);
    buffer_add_fixed(&zip->bytes, zip->count, 2);
    buffer_add_fixed(&zip->bytes, zip->directory.size, 4);
    buffer_add_fixed(&zip->bytes, start, 4);
    buffer_add_fixed(&zip->bytes, 0, 2); /* no comment */
    return !zip->is_too_large;
}

void zip_free(ZipWriter *zip) {
    stance_buffer_free(&zip->bytes);
    stance_buffer_free(&zip->directory);
}
