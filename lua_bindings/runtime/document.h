/* A parsed data file, as compact bytes from which tables are made when a script first reads them.
 * Plain tables would take ten times the file's size, and most of a large level is never looked at.
 *
 * A value is a tag and then its bytes. A value is known by its offset. The bytes are written by
 * lua_bindings/data and never stored, so their readers trust them. */
#ifndef STANCE_DOCUMENT_H
#define STANCE_DOCUMENT_H

#include "bytes.h"

enum { MAX_DOCUMENT_DEPTH = 200 };

typedef enum DocumentTag {
    DOCUMENT_NIL,
    DOCUMENT_FALSE,
    DOCUMENT_TRUE,
    DOCUMENT_INTEGER, /* as write_int */
    DOCUMENT_FLOAT,   /* as write_float */
    DOCUMENT_STRING,  /* as stance_write_text */
    DOCUMENT_SAME,    /* as write_uint, the offset of an earlier string */
    DOCUMENT_LIST,    /* a DocumentTable, then the items */
    DOCUMENT_MAP      /* a DocumentTable, then a key and a value for each field */
} DocumentTag;

typedef struct DocumentTable {
    uint32_t count;
    uint32_t end;    /* the offset past all that it holds */
    uint32_t parent; /* its own offset, for the root */
    uint32_t key;    /* its index in a list, or the offset of its key in a map */
} DocumentTable;

static inline DocumentTable document_table_at(const char *bytes, size_t offset) {
    DocumentTable table;
    memcpy(&table, bytes + offset + 1, sizeof table);
    return table;
}

#endif
