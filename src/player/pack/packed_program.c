#include "pack/packed_program.h"

#include <SDL.h>

#include "utf8.h"

void packed_program_add_label(Buffer *program, const char *name, bool tools) {
    PackLabel label = {.has_tools = (char)tools};
    size_t length = SDL_min(strlen(name), sizeof label.name - 1);
    while (length > 0 && utf8_is_continuation(name[length])) length--;
    memcpy(label.name, name, length);
    memcpy(label.mark, LABEL_MARK, sizeof label.mark);
    buffer_add(program, &label, sizeof label);
}

bool packed_program_hide_console(Buffer *program) {
    enum { HEADER_OFFSET_AT = 0x3c, SUBSYSTEM_IN_HEADER = 92, WINDOWED = 2 };
    Reader reader = reader_of(program, HEADER_OFFSET_AT);
    uint64_t header = stance_read_fixed(&reader, 4);
    if (reader.fault || header + SUBSYSTEM_IN_HEADER >= program->size ||
        memcmp(program->bytes + header, "PE\0", 4) != 0)
        return false;
    program->bytes[header + SUBSYSTEM_IN_HEADER] = WINDOWED;
    return true;
}

bool packed_program_read_label(const char *program, PackLabel *label) {
    SDL_RWops *file = SDL_RWFromFile(program, "rb");
    if (!file) return false;
    bool is_read = SDL_RWseek(file, -(Sint64)sizeof *label, RW_SEEK_END) >= 0 &&
                   SDL_RWread(file, label, sizeof *label, 1) == 1;
    SDL_RWclose(file);
    label->name[sizeof label->name - 1] = '\0';
    return is_read && memcmp(label->mark, LABEL_MARK, sizeof label->mark) == 0;
}
