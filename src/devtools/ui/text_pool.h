/* Many strings in one buffer, each known by where it starts. */
#ifndef STANCE_TEXT_POOL_H
#define STANCE_TEXT_POOL_H

#include "append.h"

/* 0 is "". */
typedef size_t TextId;

/* What is added to `pool` between these two is one string. */
static inline void pool_end(Buffer *pool) {
    buffer_add_byte(pool, 0);
}

static inline TextId pool_begin(Buffer *pool) {
    if (pool->size == 0) pool_end(pool);
    return pool->size;
}

static inline TextId pool_add_bytes(Buffer *pool, const char *bytes, size_t size) {
    TextId id = pool_begin(pool);
    buffer_add(pool, bytes, size);
    pool_end(pool);
    return id;
}

static inline TextId pool_add(Buffer *pool, const char *text) {
    return pool_add_bytes(pool, text, strlen(text));
}

static inline const char *pool_text(const Buffer *pool, TextId id) {
    return id ? pool->bytes + id : "";
}

#endif
