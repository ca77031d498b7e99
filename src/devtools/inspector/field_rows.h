/* The fields of `self` or `world` as rows, after the members of any bound struct. Only the tables
 * that the user has opened are read, so cycles are harmless. */
#ifndef STANCE_FIELD_ROWS_H
#define STANCE_FIELD_ROWS_H

#include "inspector/labels.h"

enum { MAX_FIELDS_OF_A_TABLE = 500, DEEPEST_FIELD = 16 };

typedef struct FieldRow {
    int depth;
    stance_type type; /* nil for a note, such as "and 20 more" */
    TextId name, value;
    TextId exact;     /* a number with all its digits, or a boolean's opposite */
    TextId path;      /* encoded as in field_path.h */
    size_t path_size; /* 0 if no path can name it */
    uint64_t number;  /* if the value is a live entity */
    bool open;
    bool is_heading, read_only;
} FieldRow;

/* All zeroes is an empty one. */
typedef struct FieldRows {
    LIST(FieldRow) rows;
    Buffer texts;
    LIST(uint64_t) opened; /* the hashes of paths */
} FieldRows;

void field_rows_free(FieldRows *fields);
void field_rows_read(FieldRows *fields, stance_host *host, stance_entity owner);

/* Expands or collapses a table. It takes effect at the next read. */
void field_rows_toggle(FieldRows *fields, const char *path, size_t size);

#endif
