#include "explore/findings.h"

#include "disk.h"
#include "program.h"

#define REPORTED UINT32_MAX
#define SIGNATURE "# Found by stance explore. To see it:\n"

static const char *const file_names[FINDING_KINDS] = {"error", "desync", "stuck", "goal"};

static bool is_earlier_finding(const char *path) {
    size_t length = strlen(path), ending = strlen(".input");
    if (length < ending || strcmp(path + length - ending, ".input") != 0) return false;
    const char *name = disk_name_of(path);
    bool has_our_name = strcmp(name, "goal.input") == 0;
    for (int kind = 0; kind < FINDING_GOAL; kind++) {
        size_t start = strlen(file_names[kind]);
        has_our_name |= strncmp(name, file_names[kind], start) == 0 && name[start] == '-' &&
                        start + 1 + strspn(name + start + 1, "0123456789") + ending == strlen(name);
    }
    Buffer bytes = {0};
    bool is_ours =
        has_our_name && !disk_read(path, &bytes) && strstr(buffer_text(&bytes), SIGNATURE);
    stance_buffer_free(&bytes);
    return is_ours;
}

bool findings_open(Findings *findings) {
    Buffer path = {0}, names = {0};
    buffer_print(&path, "%s/goal.input", findings->folder);
    const char *failure = disk_make_folders_for(buffer_text(&path));
    if (!failure) failure = disk_check_writable(buffer_text(&path));
    if (!failure) failure = disk_list(findings->folder, &names);
    if (failure)
        fprintf(stderr, "%s: cannot write findings there: %s\n", findings->folder, failure);
    for (const char *name = NULL; !failure && (name = names_next(&names, name));) {
        path.size = 0;
        buffer_print(&path, "%s/%s", findings->folder, name);
        if (is_earlier_finding(buffer_text(&path))) disk_remove(buffer_text(&path));
    }
    stance_buffer_free(&path);
    stance_buffer_free(&names);
    return !failure;
}

void findings_free(Findings *findings) {
    stance_buffer_free(&findings->start_path);
    stance_index_map_free(&findings->sightings, NULL);
}

bool findings_should_confirm(Findings *findings, uint64_t key) {
    enum { ALWAYS_TRIED = 8 };
    uint32_t sightings = stance_index_map_get(&findings->sightings, key);
    if (sightings >= REPORTED - 1) return false;
    require_memory(stance_index_map_put(&findings->sightings, NULL, key, ++sightings));
    return sightings <= ALWAYS_TRIED || (sightings & (sightings - 1)) == 0;
}

bool findings_has_reported(const Findings *findings, uint64_t key) {
    return stance_index_map_get(&findings->sightings, key) == REPORTED;
}

void findings_mark_reported(Findings *findings, uint64_t key) {
    require_memory(stance_index_map_put(&findings->sightings, NULL, key, REPORTED));
}

void findings_show_progress(Findings *findings, const char *line) {
    fflush(stdout);
    if (findings->shows_progress) fprintf(stderr, "\r%79s\r", "");
    findings->shows_progress = line && program_has_terminal();
    if (line) fprintf(stderr, findings->shows_progress ? "%.79s" : "%s\n", line);
    fflush(stderr);
}

void add_moment(Buffer *text, size_t frames) {
    size_t hundredths =
        (frames * 100 + EXPLORED_FRAMES_PER_SECOND / 2) / EXPLORED_FRAMES_PER_SECOND;
    buffer_print(text, "%zu.%02zu s (frame %zu)", hundredths / 100, hundredths % 100, frames);
}

static void add_lines(Buffer *out, const char *prefix, const char *text) {
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\r\n");
        buffer_print(out, "%s%.*s\n", prefix, (int)length, text);
    }
}

static void add_argument(Buffer *text, const char *word) {
    buffer_print(text, strpbrk(word, " '()&;") ? " \"%s\"" : " %s", word);
}

static void add_command(const Findings *findings, const char *path, Buffer *text) {
    buffer_print(text, "stance run");
    add_argument(text, findings->setup->folder);
    buffer_print(text, " --input");
    add_argument(text, path);
    buffer_print(text, " --seed %llu", (unsigned long long)findings->setup->seed);
    if (findings->start_path.size == 0) return;
    buffer_print(text, " --load");
    add_argument(text, findings->start_path.bytes);
}

void findings_report(Findings *findings, FindingKind kind, uint64_t key, const InputTrack *track,
                     const char *text) {
    findings_mark_reported(findings, key);
    Buffer path = {0}, command = {0}, out = {0};
    buffer_print(&path, "%s/%s", findings->folder, file_names[kind]);
    findings->counts[kind]++;
    if (kind != FINDING_GOAL) buffer_print(&path, "-%zu", findings->counts[kind]);
    buffer_print(&path, ".input");
    add_command(findings, buffer_text(&path), &command);

    add_lines(&out, "# ", text);
    buffer_print(&out, SIGNATURE);
    add_lines(&out, "#   ", buffer_text(&command));
    track_print(track, &findings->setup->actions, &out);
    const char *failure = disk_write(buffer_text(&path), out.bytes, out.size);

    findings_show_progress(findings, NULL);
    out.size = 0;
    add_lines(&out, "  ", text);
    printf("%s\n%s  %s\n\n", buffer_text(&path), buffer_text(&out), buffer_text(&command));
    fflush(stdout);
    if (failure) fprintf(stderr, "%s: cannot write: %s\n", buffer_text(&path), failure);
    findings->has_failed |= failure != NULL;
    stance_buffer_free(&path);
    stance_buffer_free(&command);
    stance_buffer_free(&out);
}
