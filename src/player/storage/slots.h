/* The slots of game.save and game.load, wherever they are kept.
 *
 * In live play they are files. In a test, an exploration or the past they are copies in memory,
 * which are part of a snapshot, and no file is written. A slot with no copy is then what its file
 * held before this run first wrote it. */
#ifndef STANCE_SLOTS_H
#define STANCE_SLOTS_H

#include "storage/data_folder.h"

enum { SLOT_NAME_SIZE = 65 };

typedef struct SlotCopy {
    char name[SLOT_NAME_SIZE];
    Buffer save; /* empty if the slot was empty */
} SlotCopy;

typedef LIST(SlotCopy) SlotCopies;

/* All zeroes is a set of empty slots in memory. */
typedef struct Slots {
    DataFolder *folder; /* or NULL */
    bool uses_files;    /* requires `folder` */
    bool keeps_copies;  /* of the files that it writes, for rewinds */
    SlotCopies written, originals;
} Slots;

/* Drops all that is in memory. */
void slots_free(Slots *slots);

/* Whether `name` is a valid file name on every system, and so cannot escape the folder. */
bool slot_name_is_valid(const char *name, size_t size);

/* Replaces `names` with those of the slots that have a file, in order. See names_next. */
void slots_list_files(Slots *slots, Buffer *names);

/* The path of a slot's file, while files are used; else NULL. It lasts until the next call. */
const char *slots_path(Slots *slots, const char *name);

/* These two return NULL, or why they failed. Reading a slot that has no save is no failure. */
const char *slots_read(Slots *slots, const char *name, Buffer *save, bool *found);
const char *slots_write(Slots *slots, const char *name, const void *bytes, size_t size);

/* The copies in memory, as a part of a snapshot. */
void slots_snapshot(const Slots *slots, Buffer *bytes);
void slots_restore(Slots *slots, Reader *bytes);

#endif
