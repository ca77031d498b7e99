/* What the scripts cost, by machine, state and callback, with the costliest first. */
#include <math.h>

#include "panes/panes.h"

enum { INDENT = 14, COLUMN = 68, METER_COLUMN = 72, NAME_ROOM = 200 };

/* In the order in which a narrow pane hides them. */
typedef enum Column { COLUMN_LONGEST, COLUMN_EACH, COLUMN_CALLS, COLUMN_TIME, COLUMN_COUNT } Column;

typedef struct ProfileTable {
    Inspector *inspector;
    Box *content;
    double frames;
    Column first_column;
    bool has_meter;
} ProfileTable;

static const char *print_duration(Inspector *inspector, double seconds) {
    bool is_short = seconds < 0.001;
    double amount = seconds * (is_short ? 1e6 : 1e3);
    pane_format(inspector, "%s", "");
    label_fixed(&inspector->scratch, amount, amount < 10 ? 2 : amount < 100);
    buffer_print(&inspector->scratch, is_short ? " µs" : " ms");
    return buffer_text(&inspector->scratch);
}

static const char *print_cell(const ProfileTable *table, Column column, const ProfileRow *row) {
    Inspector *inspector = table->inspector;
    double calls = (double)row->calls / table->frames;
    switch (column) {
    case COLUMN_LONGEST: return print_duration(inspector, row->longest);
    case COLUMN_EACH: return print_duration(inspector, row->seconds / (double)row->calls);
    case COLUMN_TIME: return print_duration(inspector, row->seconds / table->frames);
    default: break;
    }
    pane_format(inspector, "%s", "");
    label_fixed(&inspector->scratch, calls, calls < 0.1 ? 3 : calls < 10 ? 2 : 0);
    return buffer_text(&inspector->scratch);
}

static void draw_headings(const ProfileTable *table, Box row) {
    static const char *const headings[COLUMN_COUNT] = {"Longest", "Each call", "Calls", "Time"};
    DrawList *draw_list = &table->inspector->draw_list;
    for (Column column = table->first_column; column < COLUMN_COUNT; column++) {
        Box cell = cut_right(&row, COLUMN);
        draw_list_text_right(draw_list, &cell, STYLE_HEADING, THEME_FAINT, headings[column]);
    }
    draw_list_text(draw_list, &row, STYLE_HEADING, THEME_FAINT, "In an average frame");
}

/* `depth` is 0 for a machine. Returns what is left of its line after the name. */
static Box draw_row(const ProfileTable *table, const ProfileRow *row, int depth, const char *name,
                    Color color) {
    Inspector *inspector = table->inspector;
    DrawList *draw_list = &inspector->draw_list;
    Box line = next_row(table->content, ROW);
    if (!draw_list_shows(draw_list, line)) return (Box){0};
    if (depth == 0) draw_list_box(draw_list, box_inset(line, 0, 1), 4, THEME_HOVER, NO_COLOR);
    line = box_inset(line, GAP, 0);
    for (Column column = table->first_column; column < COLUMN_COUNT; column++) {
        Box cell = cut_right(&line, COLUMN);
        draw_list_text_right(draw_list, &cell, STYLE_BODY,
                             column == COLUMN_TIME ? THEME_TEXT : THEME_MUTED,
                             print_cell(table, column, row));
    }
    if (table->has_meter)
        widget_meter(inspector, box_inset(cut_right(&line, METER_COLUMN), GAP, 0),
                     row->seconds / fmax(inspector->profile.seconds, 1e-12), color);
    cut_left(&line, depth * INDENT);
    draw_list_text(draw_list, &line, depth ? STYLE_BODY : STYLE_BOLD, color, name);
    return line;
}

static void draw_callback(const ProfileTable *table, const ProfileRow *row, int depth) {
    Box rest = draw_row(table, row, depth, row->callback, THEME_BLUE);
    if (rest.width <= 0) return;
    const char *folder_end = strrchr(row->file, '/');
    draw_list_text(
        &table->inspector->draw_list, &rest, STYLE_SMALL, THEME_FAINT,
        pane_format(table->inspector, "%s:%d", folder_end ? folder_end + 1 : row->file, row->line));
}

/* Each of these two returns the index after the rows that it drew. */
static size_t draw_state(const ProfileTable *table, size_t first) {
    const Profile *profile = &table->inspector->profile;
    const char *path = profile->rows.items[first].state;
    ProfileRow sum;
    size_t end = profile_sum(profile, first, PROFILE_STATE, &sum);
    if (*path) draw_row(table, &sum, 1, path, THEME_GREEN);
    for (size_t i = first; i < end; i++)
        draw_callback(table, &profile->rows.items[i], *path ? 2 : 1);
    return end;
}

static size_t draw_machine(const ProfileTable *table, size_t first) {
    const Profile *profile = &table->inspector->profile;
    ProfileRow sum;
    size_t end = profile_sum(profile, first, PROFILE_MACHINE, &sum);
    draw_row(table, &sum, 0, profile->rows.items[first].machine, THEME_TEXT);
    while (first < end) first = draw_state(table, first);
    return end;
}

static void draw_total(const ProfileTable *table, Box row) {
    Inspector *inspector = table->inspector;
    widget_button_right(inspector, &row, (HitRegion){.action = ACTION_RESET_PROFILE}, "Reset",
                        NO_COLOR);
    if (inspector->profile.rows.count == 0) return;
    print_duration(inspector, inspector->profile.seconds / table->frames);
    draw_list_text(&inspector->draw_list, &row, STYLE_BOLD, THEME_TEXT,
                   buffer_text(&inspector->scratch));
    draw_list_text(&inspector->draw_list, &row, STYLE_BODY, THEME_MUTED,
                   pane_format(inspector, "a frame in scripts, over %.0f frame%s", table->frames,
                               table->frames == 1 ? "" : "s"));
}

void profile_pane(Inspector *inspector, Box area) {
    Profile *profile = &inspector->profile;
    int fitting = (int)fmax(1, fmin(COLUMN_COUNT, (area.width - NAME_ROOM) / COLUMN));
    ProfileTable table = {.inspector = inspector,
                          .frames = fmax(1, (double)inspector->profiled_frames),
                          .first_column = (Column)(COLUMN_COUNT - fitting),
                          .has_meter =
                              area.width >= NAME_ROOM + COLUMN_COUNT * COLUMN + METER_COLUMN};
    draw_total(&table, cut_top(&area, BAR));
    Box headings = box_inset(cut_top(&area, ROW), 2 * GAP, 0);
    cut_right(&headings, GAP);
    draw_headings(&table, headings);

    ScrollArea list = scroll_area_begin(inspector, PANE_PROFILE, area);
    double top = list.content.y;
    table.content = &list.content;
    profile_sort(profile);
    for (size_t i = 0; i < profile->rows.count;) i = draw_machine(&table, i);
    if (profile->rows.count == 0)
        widget_hint(inspector, &list.content, "Callbacks are timed while the game plays.");
    scroll_area_end(inspector, &list, list.content.y - top);
}
