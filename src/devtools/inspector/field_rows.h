/* The fields of `self` or `world` as rows. Only the tables that the user has opened are read, so a
 * cycle is as deep as they care to go. */
#ifndef STANCE_FIELD_ROWS_H
#define STANCE_FIELD_ROWS_H

#include "inspector/labels.h"

enum { MAX_FIELDS_OF_A_TABLE = 500, DEEPEST_FIELD = 16 };

typedef struct FieldRow {
    int depth;
    stance_type type; /* nil for a remark, such as "and 20 more" */
    TextId name, value;
    TextId exact;     /* a number with all its digits, or a boolean's opposite */
    TextId path;      /* its keys, as debug_command_add_key writes them */
    size_t path_size; /* 0 if no record can name it */
    uint64_t number;  /* of an entity that lives */
    bool open;
} FieldRow;

/* All zeroes is an empty one. */
typedef struct Fields {
    Buffer rows, texts;
    Buffer opened; /* of the hashes of paths */
} Fields;

void fields_free(Fields *fields);
void fields_read(Fields *fields, stance_host *host, stance_entity owner);

/* Opens a table, or closes it, from the next reading on. */
void fields_toggle(Fields *fields, const char *path, size_t size);

#endif
