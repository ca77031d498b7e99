/* The program is `stance`, unless `stance pack` has labelled it as one game's. */
#include <SDL.h>

#include "cli/commands.h"
#include "disk.h"
#include "pack/packed_program.h"
#include "program.h"
#include "system.h"

/* Windows lets people start a program from inside its zip, and they have no console to read. */
static int explain_missing_folder(const char *name, bool has_flags) {
    const char *text = "The folder " PACKED_FOLDER " is not beside this program.\n"
                       "Unpack the whole zip, and start the game from there.";
    fprintf(stderr, "%s: %s\n", name, text);
    if (!has_flags && strcmp(SDL_GetPlatform(), "Windows") == 0)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, name, text, NULL);
    return EXIT_FAULT;
}

static int play_packed(const char *program, const PackLabel *label, int count, char **words) {
    Buffer path = {0};
    buffer_print(&path, "%.*s" PACKED_FOLDER, (int)(disk_name_of(program) - program), program);
    const char *folder = buffer_text(&path);
    int status = disk_has(folder)
                     ? commands_play_packed(folder, label->name, label->has_tools, count, words)
                     : explain_missing_folder(label->name, count > 1);
    stance_buffer_free(&path);
    return status;
}

int main(int argc, char **argv) {
    program_start(&argc, &argv);
    char program[PATH_SIZE];
    PackLabel label;
    bool is_packed =
        !stance_system_program_path(program) && packed_program_read_label(program, &label);
    return is_packed ? play_packed(program, &label, argc, argv) : commands_main(argc, argv);
}
