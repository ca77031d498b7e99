#include "app/profile_file.h"

#include <errno.h>
#include <inttypes.h>

#include "disk.h"

enum { FLUSH_SIZE = 64 << 10 };

/* ---- Slices --------------------------------------------------------------------------------- */

/* Rounded down, so that the parts of a slice never add up to more than it. */
static uint64_t nanoseconds(double seconds) {
    return (uint64_t)(seconds * 1e9);
}

static void add_microseconds(Buffer *text, const char *field, uint64_t nanos) {
    buffer_print(text, ",\"%s\":%" PRIu64 ".%03u", field, nanos / 1000, (unsigned)(nanos % 1000));
}

/* Leaves the slice's JSON arguments open, for the caller to finish. */
static void begin_slice(Buffer *text, const char *category, const char *name, uint64_t start,
                        uint64_t length) {
    buffer_print(text, ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"cat\":\"%s\",\"name\":\"", category);
    buffer_add_json(text, name);
    buffer_print(text, "\"");
    add_microseconds(text, "ts", start);
    add_microseconds(text, "dur", length);
    buffer_print(text, ",\"args\":{");
}

static void add_row(Buffer *text, const char *category, const char *name, uint64_t start,
                    const ProfileRow *row) {
    begin_slice(text, category, name, start, nanoseconds(row->seconds));
    buffer_print(text, "\"calls\":%" PRIu64, row->calls);
    add_microseconds(text, "longest_us", nanoseconds(row->longest));
}

static void add_callbacks(ProfileFile *profile, size_t first, size_t end, uint64_t start) {
    Buffer *text = &profile->text;
    for (size_t i = first; i < end; i++) {
        const ProfileRow *row = &profile->costs.rows.items[i];
        add_row(text, "callback", row->callback, start, row);
        buffer_print(text, ",\"place\":\"");
        buffer_add_json(text, row->file);
        buffer_print(text, ":%d\"}}", row->line);
        start += nanoseconds(row->seconds);
    }
}

/* Adds a slice for each machine, or each state, in these rows. A machine's own callbacks get no
 * state slice. */
static void add_groups(ProfileFile *profile, ProfileLevel level, size_t first, size_t end,
                       uint64_t start) {
    bool is_machine = level == PROFILE_MACHINE;
    while (first < end) {
        ProfileRow sum;
        size_t next = profile_sum(&profile->costs, first, level, &sum);
        const char *name = is_machine ? sum.machine : sum.state;
        if (*name) {
            add_row(&profile->text, is_machine ? "machine" : "state", name, start, &sum);
            buffer_print(&profile->text, "}}");
        }
        if (is_machine) {
            add_groups(profile, PROFILE_STATE, first, next, start);
        } else {
            add_callbacks(profile, first, next, start);
        }
        start += nanoseconds(sum.seconds);
        first = next;
    }
}

static void end_batch(ProfileFile *profile) {
    if (!profile->costs.rows.count) return;
    uint64_t start = nanoseconds(profile->start - profile->origin);
    uint64_t length = nanoseconds(profile->end - profile->start);
    begin_slice(&profile->text, "frame", profile->is_drawing ? "draw" : "play", start, length);
    buffer_print(&profile->text, "\"game_ms\":%" PRIu64 "}}",
                 (uint64_t)(profile->game_time * 1e3 + 0.5));
    profile_sort(&profile->costs);
    add_groups(profile, PROFILE_MACHINE, 0, profile->costs.rows.count, start);
    profile_reset(&profile->costs);
}

/* ---- The file ------------------------------------------------------------------------------- */

static bool complain(const ProfileFile *profile) {
    return session_say(profile->session, STANCE_ERROR, "%s: cannot write the profile: %s",
                       profile->path, strerror(errno));
}

static void flush(ProfileFile *profile) {
    size_t size = profile->text.size;
    profile->text.size = 0;
    if (fwrite(profile->text.bytes, 1, size, profile->file) == size && fflush(profile->file) == 0)
        return;
    complain(profile);
    fclose(profile->file);
    profile->file = NULL;
}

static void on_timing(void *context, const stance_timing *timing) {
    ProfileFile *profile = context;
    if (!profile->file) return;
    if (!profile->batch) profile->origin = timing->start;
    if (timing->batch != profile->batch) {
        end_batch(profile);
        if (profile->text.size >= FLUSH_SIZE) flush(profile);
        profile->batch = timing->batch;
        profile->start = timing->start;
        profile->is_drawing = strcmp(timing->callback, "draw") == 0;
    }
    profile->end = timing->start + timing->seconds;
    profile->game_time = stance_time(profile->session->host);
    profile_add(&profile->costs, timing);
}

/* The format lets the list stay unclosed, so the file of a run that was killed opens too. */
bool profile_file_open(ProfileFile *profile, Session *session, const char *path) {
    *profile = (ProfileFile){.session = session, .path = path, .file = disk_open_stream(path)};
    if (!profile->file) return complain(profile);
    buffer_print(&profile->text, "[{\"ph\":\"M\",\"pid\":1,\"tid\":1,\"name\":\"thread_name\","
                                 "\"args\":{\"name\":\"Stance\"}}");
    require_memory(stance_add_timing(session->host, on_timing, profile) == STANCE_OK);
    return true;
}

void profile_file_close(ProfileFile *profile) {
    if (profile->session) stance_remove_timing(profile->session->host, on_timing, profile);
    if (profile->file) {
        end_batch(profile);
        buffer_print(&profile->text, "\n]\n");
        flush(profile);
    }
    if (profile->file && fclose(profile->file) != 0) complain(profile);
    profile_close(&profile->costs);
    stance_buffer_free(&profile->text);
    *profile = (ProfileFile){0};
}
