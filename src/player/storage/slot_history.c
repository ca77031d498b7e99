#include "storage/slot_history.h"

#include <stdio.h>

typedef struct SlotVersion {
    char slot[SLOT_NAME_SIZE];
    int64_t frame;
    Buffer bytes;
} SlotVersion;

static size_t count_of(const SlotHistory *slot_history) {
    return slot_history->saves.size / sizeof(SlotVersion);
}

static SlotVersion *save_at(const SlotHistory *slot_history, size_t index) {
    return (SlotVersion *)slot_history->saves.bytes + index;
}

static void drop(SlotHistory *slot_history, size_t index) {
    stance_buffer_free(&save_at(slot_history, index)->bytes);
    slot_history->saves.size -= sizeof(SlotVersion);
    memmove(save_at(slot_history, index), save_at(slot_history, index + 1),
            (count_of(slot_history) - index) * sizeof(SlotVersion));
}

void slot_history_free(SlotHistory *slot_history) {
    slot_history_cut(slot_history, INT64_MIN);
    stance_buffer_free(&slot_history->saves);
}

size_t slot_history_memory(const SlotHistory *slot_history) {
    size_t bytes = slot_history->saves.capacity;
    for (size_t i = 0; i < count_of(slot_history); i++)
        bytes += save_at(slot_history, i)->bytes.capacity;
    return bytes;
}

void slot_history_put(SlotHistory *slot_history, const char *slot, int64_t frame, const void *bytes,
                      size_t size) {
    SlotVersion save = {.frame = frame};
    snprintf(save.slot, sizeof save.slot, "%s", slot);
    buffer_add(&save.bytes, bytes, size);
    buffer_fit(&save.bytes);
    buffer_add(&slot_history->saves, &save, sizeof save);
}

const Buffer *slot_history_find(const SlotHistory *slot_history, const char *slot, int64_t frame) {
    for (size_t i = count_of(slot_history); i-- > 0;) {
        const SlotVersion *save = save_at(slot_history, i);
        if (save->frame <= frame && strcmp(save->slot, slot) == 0) return &save->bytes;
    }
    return NULL;
}

void slot_history_cut(SlotHistory *slot_history, int64_t frame) {
    for (size_t i = count_of(slot_history); i-- > 0;)
        if (save_at(slot_history, i)->frame >= frame) drop(slot_history, i);
}

void slot_history_trim(SlotHistory *slot_history, int64_t frame) {
    for (size_t i = count_of(slot_history); i-- > 0;) {
        const SlotVersion *save = save_at(slot_history, i);
        if (save->frame >= frame) continue;
        /* If no later one covers it, the slot's file still holds the same. */
        bool is_on_disk = slot_history_find(slot_history, save->slot, INT64_MAX) == &save->bytes;
        if (is_on_disk || slot_history_find(slot_history, save->slot, frame - 1) != &save->bytes)
            drop(slot_history, i);
    }
}

void slot_history_move(SlotHistory *slot_history, SlotHistory *other) {
    buffer_add(&slot_history->saves, other->saves.bytes, other->saves.size);
    stance_buffer_free(&other->saves);
}
