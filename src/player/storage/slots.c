#include "storage/slots.h"

#include "disk.h"

#define SLOT_FOLDER "saves/"
#define SLOT_ENDING ".save"

bool slot_name_is_valid(const char *name, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)name[i];
        if (byte < ' ' || byte == 0x7f || strchr("/\\:*?\"<>|", byte)) return false;
    }
    return size > 0 && size < SLOT_NAME_SIZE && name[0] != '.';
}

/* ---- Copies --------------------------------------------------------------------------------- */

static void free_copies(SlotCopies *copies) {
    for (size_t i = 0; i < copies->count; i++) stance_buffer_free(&copies->items[i].save);
    LIST_FREE(NULL, *copies);
}

void slots_free(Slots *slots) {
    free_copies(&slots->written);
    free_copies(&slots->originals);
}

static SlotCopy *find_copy(const SlotCopies *copies, const char *name) {
    for (size_t i = 0; i < copies->count; i++)
        if (strcmp(copies->items[i].name, name) == 0) return &copies->items[i];
    return NULL;
}

/* Returns the slot's copy, emptied. */
static Buffer *start_copy(SlotCopies *copies, const char *name) {
    if (!find_copy(copies, name)) {
        SlotCopy added = {0};
        memcpy(added.name, name, strlen(name) + 1);
        LIST_PUSH(*copies, added);
    }
    Buffer *save = &find_copy(copies, name)->save;
    save->size = 0;
    return save;
}

void slots_snapshot(const Slots *slots, Buffer *bytes) {
    buffer_add_varint(bytes, slots->written.count);
    for (size_t i = 0; i < slots->written.count; i++) {
        const SlotCopy *copy = &slots->written.items[i];
        stance_write_text(bytes, copy->name, strlen(copy->name) + 1);
        stance_write_text(bytes, copy->save.bytes, copy->save.size);
    }
    require_memory(!bytes->no_memory);
}

void slots_restore(Slots *slots, Reader *bytes) {
    free_copies(&slots->written);
    for (uint64_t count = read_uint(bytes); count > 0; count--) {
        size_t size;
        Buffer *copy = start_copy(&slots->written, stance_read_text(bytes, &size));
        const char *save = stance_read_text(bytes, &size);
        buffer_add(copy, save, size);
    }
}

/* ---- Files ---------------------------------------------------------------------------------- */

static const char *path_of(Slots *slots, const char *name) {
    return data_folder_path(slots->folder, SLOT_FOLDER "%s" SLOT_ENDING, name);
}

const char *slots_path(Slots *slots, const char *name) {
    return slots->uses_files ? path_of(slots, name) : NULL;
}

void slots_list_files(Slots *slots, Buffer *names) {
    Buffer files = {0};
    const char *folder = data_folder_path(slots->folder, SLOT_FOLDER);
    names->size = 0;
    if (!data_folder_may_have(slots->folder, folder)) return;
    disk_remove_stale_drafts(folder);
    disk_list(folder, &files);
    for (const char *file = NULL; (file = names_next(&files, file));) {
        const char *ending = strrchr(file, '.');
        if (!ending || strcmp(ending, SLOT_ENDING) != 0) continue;
        int size = (int)(ending - file);
        if (slot_name_is_valid(file, (size_t)size)) buffer_print(names, "%.*s%c", size, file, '\0');
    }
    stance_buffer_free(&files);
}

static const char *read_file(Slots *slots, const char *name, Buffer *save, bool *found) {
    save->size = 0;
    *found = slots->folder && data_folder_may_have(slots->folder, path_of(slots, name));
    const char *problem = *found ? disk_read(path_of(slots, name), save) : NULL;
    if (problem) save->size = 0;
    return problem;
}

static const char *write_file(Slots *slots, const char *name, const void *bytes, size_t size) {
    bool found;
    if (slots->keeps_copies && !find_copy(&slots->originals, name))
        read_file(slots, name, start_copy(&slots->originals, name), &found);
    const char *path = path_of(slots, name), *problem = data_folder_prepare(slots->folder, path);
    return problem ? problem : disk_write(path, bytes, size);
}

/* ---- Either --------------------------------------------------------------------------------- */

const char *slots_read(Slots *slots, const char *name, Buffer *save, bool *found) {
    const SlotCopy *copy = find_copy(&slots->written, name);
    if (!copy) copy = find_copy(&slots->originals, name);
    if (slots->uses_files || !copy) return read_file(slots, name, save, found);
    save->size = 0;
    buffer_add(save, copy->save.bytes, copy->save.size);
    *found = save->size > 0;
    return NULL;
}

const char *slots_write(Slots *slots, const char *name, const void *bytes, size_t size) {
    const char *problem = slots->uses_files ? write_file(slots, name, bytes, size) : NULL;
    if (!problem && (!slots->uses_files || slots->keeps_copies))
        buffer_add(start_copy(&slots->written, name), bytes, size);
    return problem;
}
