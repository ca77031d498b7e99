#include "storage/slot_history.h"

#include <stdio.h>

typedef struct Shelved {
    char slot[SLOT_NAME_SIZE];
    int64_t frame;
    Buffer bytes;
} Shelved;

static size_t count_of(const Shelf *shelf) {
    return shelf->saves.size / sizeof(Shelved);
}

static Shelved *save_at(const Shelf *shelf, size_t index) {
    return (Shelved *)shelf->saves.bytes + index;
}

static void drop(Shelf *shelf, size_t index) {
    stance_buffer_free(&save_at(shelf, index)->bytes);
    shelf->saves.size -= sizeof(Shelved);
    memmove(save_at(shelf, index), save_at(shelf, index + 1),
            (count_of(shelf) - index) * sizeof(Shelved));
}

void shelf_free(Shelf *shelf) {
    shelf_cut(shelf, INT64_MIN);
    stance_buffer_free(&shelf->saves);
}

size_t shelf_memory(const Shelf *shelf) {
    size_t bytes = shelf->saves.capacity;
    for (size_t i = 0; i < count_of(shelf); i++) bytes += save_at(shelf, i)->bytes.capacity;
    return bytes;
}

void shelf_put(Shelf *shelf, const char *slot, int64_t frame, const void *bytes, size_t size) {
    Shelved save = {.frame = frame};
    snprintf(save.slot, sizeof save.slot, "%s", slot);
    buffer_add(&save.bytes, bytes, size);
    buffer_fit(&save.bytes);
    buffer_add(&shelf->saves, &save, sizeof save);
}

const Buffer *shelf_find(const Shelf *shelf, const char *slot, int64_t frame) {
    for (size_t i = count_of(shelf); i-- > 0;) {
        const Shelved *save = save_at(shelf, i);
        if (save->frame <= frame && strcmp(save->slot, slot) == 0) return &save->bytes;
    }
    return NULL;
}

void shelf_cut(Shelf *shelf, int64_t frame) {
    for (size_t i = count_of(shelf); i-- > 0;)
        if (save_at(shelf, i)->frame >= frame) drop(shelf, i);
}

void shelf_trim(Shelf *shelf, int64_t frame) {
    for (size_t i = count_of(shelf); i-- > 0;) {
        const Shelved *save = save_at(shelf, i);
        if (save->frame >= frame) continue;
        /* If no later one covers it, the slot's file still holds the same. */
        bool is_on_disk = shelf_find(shelf, save->slot, INT64_MAX) == &save->bytes;
        if (is_on_disk || shelf_find(shelf, save->slot, frame - 1) != &save->bytes) drop(shelf, i);
    }
}

void shelf_move(Shelf *shelf, Shelf *other) {
    buffer_add(&shelf->saves, other->saves.bytes, other->saves.size);
    stance_buffer_free(&other->saves);
}
