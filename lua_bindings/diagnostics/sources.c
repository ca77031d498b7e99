#include "diagnostics/sources.h"

#include <stdlib.h>
#include <string.h>

#include "hash.h"

static bool begins(const char *bytes, size_t size, const char *mark, size_t mark_size) {
    return size >= mark_size && memcmp(bytes, mark, mark_size) == 0;
}

/* Without a byte order mark, a wide encoding is recognized by the NULs in its first character,
 * which is ASCII. */
static const char *foreign_encoding(const char *bytes, size_t size) {
    if (begins(bytes, size, "\x1bLua", 4)) {
        return "the file is compiled Lua bytecode, which Stance never runs; use its source";
    }
    if (begins(bytes, size, "\xff\xfe\0\0", 4) || begins(bytes, size, "\0\0\xfe\xff", 4) ||
        (size >= 4 && !bytes[1] && !bytes[2] && !bytes[0] != !bytes[3])) {
        return "the file is saved as UTF-32; save it as UTF-8";
    }
    if (begins(bytes, size, "\xff\xfe", 2) || begins(bytes, size, "\xfe\xff", 2) ||
        (size >= 2 && !bytes[0] != !bytes[1])) {
        return "the file is saved as UTF-16; save it as UTF-8";
    }
    return NULL;
}

size_t stance_source_unify_line_ends(char *bytes, size_t size) {
    char *to = memchr(bytes, '\r', size);
    if (!to) return size;
    for (const char *from = to, *end = bytes + size; from < end; from++) {
        if (*from != '\r') {
            *to++ = *from;
        } else if (from + 1 == end || from[1] != '\n') {
            *to++ = '\n';
        }
    }
    return (size_t)(to - bytes);
}

bool stance_source_drop_marks(char *bytes, size_t *size) {
    size_t marks = 0;
    while (begins(bytes + marks, *size - marks, "\xef\xbb\xbf", 3)) marks += 3;
    *size -= marks;
    if (marks) memmove(bytes, bytes + marks, *size);
    return marks > 0;
}

const char *stance_source_clean(char *bytes, size_t *size) {
    stance_source_drop_marks(bytes, size);
    const char *flaw = foreign_encoding(bytes, *size);
    if (!flaw) *size = stance_source_unify_line_ends(bytes, *size);
    return flaw;
}

static bool holds(const Source *source, Symbol file, SourceKind kind, const char *text,
                  size_t size) {
    return source->file == file && source->kind == kind && source->size == size &&
           memcmp(source->text, text, size) == 0;
}

Source *stance_source_make(Core *core, Source *like, Symbol file, SourceKind kind, const char *text,
                           size_t size) {
    if (like && holds(like, file, kind, text, size)) {
        like->references++;
        return like;
    }
    Source *source = stance_memory_new(core->memory, 1, sizeof *source + size + 1);
    if (!source) return NULL;
    source->references = 1;
    source->kind = kind;
    source->file = file;
    source->path = core_text(core, file);
    source->size = size;
    memcpy(source->text, text, size);
    uint64_t path_hash = hash_bytes(HASH_START, source->path, strlen(source->path) + 1);
    source->hash = hash_bytes(path_hash, text, size);
    return source;
}

void stance_source_release(Memory *memory, Source *source) {
    if (source && --source->references == 0) {
        stance_memory_free(memory, source, 1, sizeof *source + source->size + 1);
    }
}

const char *stance_source_code(const Source *source) {
    return source->text + (source->text[0] == '#' ? strcspn(source->text, "\n") : 0);
}

bool stance_source_same(const Source *a, const Source *b) {
    return a == b || (a && b && holds(a, b->file, b->kind, b->text, b->size));
}

bool stance_sources_same(const Sources *a, const Sources *b) {
    if (a->count != b->count) return false;
    for (size_t i = 0; i < a->count; i++) {
        if (!stance_source_same(a->items[i], b->items[i])) return false;
    }
    return true;
}

bool stance_sources_copy(Memory *memory, Sources *to, const Sources *from) {
    if (!LIST_RESERVE(memory, *to, from->count)) return false;
    for (to->count = 0; to->count < from->count; to->count++) {
        to->items[to->count] = from->items[to->count];
        to->items[to->count]->references++;
    }
    return true;
}

void stance_sources_free(Memory *memory, Sources *sources) {
    for (size_t i = 0; i < sources->count; i++) stance_source_release(memory, sources->items[i]);
    LIST_FREE(memory, *sources);
}

static int compare_to_path(const void *path, const void *source) {
    return strcmp(path, (*(Source *const *)source)->path);
}

Source *stance_sources_find(const Sources *sources, const char *path) {
    if (sources->count == 0) return NULL;
    Source **found =
        bsearch(path, sources->items, sources->count, sizeof(Source *), compare_to_path);
    return found ? *found : NULL;
}

bool stance_sources_line(const Sources *sources, const char *path, uint32_t line, Text *text) {
    const Source *source = stance_sources_find(sources, path);
    if (!source_is_code(source) || line == 0) return false;
    const char *at = source->text;
    const char *end = at + source->size;
    for (; line > 1; line--) {
        at = memchr(at, '\n', (size_t)(end - at));
        if (!at || ++at == end) return false;
    }
    size_t length = strcspn(at, "\n");
    stance_text_add(text, "%.*s", (int)(length < text->capacity ? length : text->capacity), at);
    return true;
}

uint64_t stance_sources_hash(const Sources *sources) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < sources->count; i++) {
        if (source_is_code(sources->items[i])) hash = hash_add(hash, sources->items[i]->hash);
    }
    return hash;
}
