#include "cli/pack_command.h"

#include "app/session.h"
#include "cli/tool_commands.h"
#include "disk.h"
#include "game_conf.h"
#include "pack/pack_contents.h"
#include "pack/pack_report.h"
#include "pack/package.h"
#include "program.h"
#include "system.h"

static bool has_player(Buffer *folder, const char *system) {
    buffer_print(folder, "/%s", system);
    size_t size = folder->size;
    buffer_print(folder, "/%s", package_player_file(system));
    bool found = disk_has(buffer_text(folder));
    folder->size = size;
    return found;
}

/* Where STANCE_PLAYERS says, else beside this program, else where `make install` puts them. */
static bool find_player(const char *system, Buffer *folder) {
    static const char *const places[] = {"players", "../share/stance/players"};
    char program[PATH_SIZE];
    if (program_add_variable(folder, "STANCE_PLAYERS")) {
        if (has_player(folder, system)) return true;
        return pack_error("there is no player for %s in %s, where STANCE_PLAYERS leads.\n  Build "
                          "it with `make players` in Stance's source folder.",
                          system, buffer_text(folder));
    }
    for (size_t i = 0; i < 2 && !stance_system_program_path(program); i++) {
        folder->size = 0;
        buffer_print(folder, "%.*s%s", (int)(disk_name_of(program) - program), program, places[i]);
        if (has_player(folder, system)) return true;
    }
    return pack_error("the player for %s is not built.\n  Run `make players` in Stance's source "
                      "folder, and then `make install` if this stance is an installed one.",
                      system);
}

static const char *title_of(const stance_conf *conf, const char *folder, char path[PATH_SIZE]) {
    if (conf->title && *conf->title) return conf->title;
    if (conf->identity && *conf->identity) return conf->identity;
    return disk_name_of(stance_system_resolve(folder, path) ? folder : path);
}

static bool write_pack(const Package *package, const char *path) {
    ZipWriter zip = {0};
    bool built = package_build(package, &zip);
    const char *problem = built ? disk_write(path, zip.bytes.bytes, zip.bytes.size) : NULL;
    if (problem) pack_error("%s: cannot write: %s", path, problem);
    if (built && !problem) printf("Wrote %s (%zu KB).\n", path, (zip.bytes.size + 999) / 1000);
    zip_free(&zip);
    return built && !problem;
}

static bool pack(const Options *options, const stance_conf *conf, const char *player) {
    char path[PATH_SIZE];
    Buffer files = {0}, output = {0};
    const char *title = title_of(conf, options->folder, path);
    Package package = {.system = options->target,
                       .player = player,
                       .game = options->folder,
                       .game_files = &files,
                       .title = title,
                       .identity = conf->identity && *conf->identity ? conf->identity : title,
                       .icon = conf->icon,
                       .tools = options->given & FLAG_TOOLS};
    if (options->out) {
        buffer_print(&output, "%s", options->out);
    } else {
        package_add_name(&output, title);
        buffer_print(&output, "-%s.zip", options->target);
    }
    PackSearch search = {.folder = options->folder,
                         .output = buffer_text(&output),
                         .for_windows = strcmp(options->target, "windows") == 0};
    disk_remove_stale_drafts(search.output);
    bool packed = pack_contents_find(&search, &files) && write_pack(&package, search.output);
    stance_buffer_free(&files);
    stance_buffer_free(&output);
    return packed;
}

static bool load_and_pack(const Options *options, const char *player) {
    Session session;
    if (!session_open(&session, options->folder, 0, false)) return false;
    session_set_silent(&session, true); /* the check has said it all */
    bool packed = false;
    if (!session_load(&session, options->folder)) {
        pack_error("%s", stance_error(session.host));
    } else if (!stance_state_at(session.host, "main", 0)) {
        pack_error("%s has no machine named \"main\", so it would not start", options->folder);
    } else {
        packed = pack(options, stance_host_conf(session.host), player);
    }
    session_close(&session);
    return packed;
}

int pack_command(const Options *options) {
    if (!options->target) {
        pack_error("say which system it is for: --for linux, --for windows or --for web");
        return EXIT_USAGE;
    }
    if (check_command(&(Options){.folder = options->folder}) != 0) {
        pack_error("nothing is packed until `stance check` passes");
        return EXIT_FAULT;
    }
    Buffer player = {0};
    bool packed =
        find_player(options->target, &player) && load_and_pack(options, buffer_text(&player));
    stance_buffer_free(&player);
    return packed ? 0 : EXIT_FAULT;
}
