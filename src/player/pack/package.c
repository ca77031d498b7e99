#include "pack/package.h"

#include "disk.h"
#include "pack/pack_report.h"
#include "pack/packed_program.h"
#include "pack/portable_names.h"
#include "pack/web_page.h"

const char *package_player_file(const char *system) {
    if (strcmp(system, "web") == 0) return "stance.wasm";
    return strcmp(system, "windows") == 0 ? "stance.exe" : "stance";
}

void package_add_name(Buffer *name, const char *title) {
    name_add_from_title(name, title);
    const char *text = buffer_text(name);
    if (names_collide(text, PACKED_FOLDER) || names_collide(text, "fonts") ||
        names_collide(text, "licenses"))
        buffer_print(name, "_");
}

static bool read_file(const char *folder, const char *name, Buffer *content) {
    Buffer path = {0};
    buffer_print(&path, "%s/%s", folder, name);
    const char *problem = disk_read(buffer_text(&path), content);
    if (problem) pack_error("%s: cannot read: %s", buffer_text(&path), problem);
    stance_buffer_free(&path);
    return !problem;
}

/* The file folder/name goes into the zip as `prefix` and its name. */
static bool add_file(ZipWriter *zip, const char *prefix, const char *folder, const char *name) {
    Buffer content = {0}, path = {0};
    buffer_print(&path, "%s%s", prefix, name);
    bool is_read = read_file(folder, name, &content);
    if (is_read) zip_add(zip, buffer_text(&path), &content, false);
    stance_buffer_free(&content);
    stance_buffer_free(&path);
    return is_read;
}

static bool add_files(ZipWriter *zip, const char *prefix, const char *folder, const Buffer *names) {
    for (const char *name = NULL; (name = names_next(names, name));) {
        if (!add_file(zip, prefix, folder, name)) return false;
    }
    return true;
}

static bool add_player_folder(ZipWriter *zip, const char *prefix, const Package *package,
                              const char *name) {
    Buffer folder = {0}, names = {0};
    buffer_print(&folder, "%s/%s", package->player, name);
    const char *problem = disk_list(buffer_text(&folder), &names);
    bool added = problem ? pack_error("%s: cannot read: %s", buffer_text(&folder), problem)
                         : add_files(zip, prefix, buffer_text(&folder), &names);
    stance_buffer_free(&folder);
    stance_buffer_free(&names);
    return added;
}

static bool finish(ZipWriter *zip) {
    return zip_finish(zip) || pack_error("the game is too large: a pack holds at most 2 GiB, and "
                                         "65,534 files");
}

/* ---- Linux and Windows ---------------------------------------------------------------------- */

static bool add_program(const Package *package, ZipWriter *zip) {
    bool for_windows = strcmp(package->system, "windows") == 0;
    Buffer program = {0}, name = {0};
    bool is_ready = read_file(package->player, package_player_file(package->system), &program);
    if (is_ready && for_windows && !packed_program_hide_console(&program))
        is_ready = pack_error("%s/stance.exe is no Windows program", package->player);
    if (is_ready) {
        packed_program_add_label(&program, package->title, package->tools);
        package_add_name(&name, package->title);
        if (for_windows) buffer_print(&name, ".exe");
        zip_add(zip, buffer_text(&name), &program, true);
    }
    stance_buffer_free(&program);
    stance_buffer_free(&name);
    return is_ready;
}

static bool add_desktop_parts(const Package *package, ZipWriter *zip) {
    return add_program(package, zip) &&
           add_files(zip, PACKED_FOLDER "/", package->game, package->game_files) &&
           add_player_folder(zip, "fonts/", package, "fonts");
}

/* ---- The web -------------------------------------------------------------------------------- */

/* The page unpacks two zips of its own, so the download is small on a host that compresses
 * nothing. */
static bool add_web_parts(const Package *package, ZipWriter *zip) {
    ZipWriter player = {0}, game = {0};
    Buffer pattern = {0}, page = {0};
    bool added = add_file(&player, "", package->player, "stance.wasm") &&
                 add_player_folder(&player, "fonts/", package, "fonts") && finish(&player) &&
                 add_files(&game, "", package->game, package->game_files) && finish(&game) &&
                 read_file(package->player, "index.html", &pattern);
    if (added) {
        web_page_fill(&page, buffer_text(&pattern), package, &player.bytes, &game.bytes);
        zip_add(zip, "index.html", &page, false);
        zip_add(zip, "player.zip", &player.bytes, false);
        zip_add(zip, "game.zip", &game.bytes, false);
    }
    zip_free(&player);
    zip_free(&game);
    stance_buffer_free(&pattern);
    stance_buffer_free(&page);
    return added && add_file(zip, "page/", package->player, "stance.js") &&
           add_player_folder(zip, "page/", package, "page") &&
           (!package->tools || add_player_folder(zip, "editor/", package, "editor"));
}

bool package_build(const Package *package, ZipWriter *zip) {
    bool for_web = strcmp(package->system, "web") == 0;
    return (for_web ? add_web_parts(package, zip) : add_desktop_parts(package, zip)) &&
           add_player_folder(zip, "licenses/", package, "licenses") && finish(zip);
}
