/* How the inspector is divided: all its panes at once if there is room, else one at a time. */
#include "panes/inspector_view.h"

#include <math.h>

#include "panes/panes.h"
#include "system.h"

enum { WIDE = 660, LOWEST_WIDE = 350, TALL = 440, HEADER = 40, FOOTER = 24 };

static const struct {
    const char *name;
    void (*draw)(Inspector *inspector, Box area);
} panes[PANE_COUNT] = {
    [PANE_ENTITIES] = {"Entities", entities_pane},
    [PANE_CHART] = {"Chart", chart_pane},
    [PANE_STEPS] = {"Steps", steps_pane},
    [PANE_FIELDS] = {"Fields", fields_pane},
    [PANE_TIMERS] = {"Timers", timers_pane},
    [PANE_RULES] = {"Rules", rules_pane},
    [PANE_SEND] = {"Send", send_pane},
    [PANE_LOG] = {"Log", log_pane},
    [PANE_PROFILE] = {"Profile", profile_pane},
};

static void draw_active_traits(Inspector *inspector, Box row) {
    Buffer tags = {0};
    bool committed = false;
    for (int i = 0; i < summary_count(&inspector->summary); i++) {
        const SummaryState *state = summary_state(&inspector->summary, i);
        if (!state->activity.active) continue;
        committed |= state->committed;
        for (const char *tag = NULL; (tag = names_next(&state->tags, tag));) names_add(&tags, tag);
    }
    for (const char *tag = NULL; (tag = names_next(&tags, tag));)
        widget_badge(inspector, &row, pane_format(inspector, "#%s", tag), THEME_VIOLET);
    if (committed) widget_badge(inspector, &row, "committed", THEME_AMBER);
    stance_buffer_free(&tags);
}

static void draw_condition(Inspector *inspector, Box row) {
    if (!inspector->entity) {
        widget_badge(inspector, &row, "ended", THEME_MUTED);
        return;
    }
    stance_entity_info info = *stance_inspect(inspector->host, inspector->entity);
    if (info.held) widget_badge(inspector, &row, "held by an error", THEME_RED);
    if (info.frozen) widget_badge(inspector, &row, "frozen", THEME_BLUE);
    if (info.time_scale != 1 && !info.frozen && !info.held) {
        pane_format(inspector, "time × ");
        label_number(&inspector->scratch, info.time_scale, 3);
        widget_badge(inspector, &row, buffer_text(&inspector->scratch), THEME_AMBER);
    }
    if (info.player)
        widget_badge(inspector, &row, pane_format(inspector, "player %d", info.player),
                     THEME_GREEN);
    draw_active_traits(inspector, row);
}

static void draw_page_buttons(Inspector *inspector, Box *row) {
    const MessageLog *log = &inspector->game->messages;
    widget_button_right(inspector, row, (HitRegion){.action = ACTION_PAGE, .number = PANE_PROFILE},
                        panes[PANE_PROFILE].name,
                        inspector->page == PANE_PROFILE ? THEME_BLUE : NO_COLOR);
    size_t warnings = message_log_count_warnings(log);
    Color tint = inspector->page == PANE_LOG ? THEME_BLUE : warnings ? THEME_AMBER : NO_COLOR;
    if (log->messages.count || inspector->page == PANE_LOG)
        widget_button_right(
            inspector, row, (HitRegion){.action = ACTION_PAGE, .number = PANE_LOG},
            warnings ? pane_format(inspector, "%zu warning%s", warnings, warnings == 1 ? "" : "s")
                     : "Log",
            tint);
}

static void draw_header(Inspector *inspector, Box row) {
    if (inspector->can_close)
        widget_button_right(inspector, &row, (HitRegion){.action = ACTION_CLOSE}, "×", NO_COLOR);
    widget_button_right(inspector, &row, (HitRegion){.action = ACTION_PAUSE},
                        inspector->game->paused ? "Play" : "Pause",
                        inspector->game->paused ? THEME_AMBER : NO_COLOR);
    draw_page_buttons(inspector, &row);
    if (!inspector->number) {
        draw_list_text(&inspector->draw_list, &row, STYLE_TITLE, THEME_MUTED, "No entity yet");
        return;
    }
    draw_list_text(&inspector->draw_list, &row, STYLE_TITLE, THEME_TEXT,
                   pane_format(inspector, "%s#%llu", buffer_text(&inspector->machine),
                               (unsigned long long)inspector->number));
    draw_condition(inspector, row);
}

static void draw_footer(Inspector *inspector, Box row) {
    const char *text = inspector->game->read_only
                           ? "This is a replay: you can look, but change nothing."
                           : "Click an entity, a state or a number.";
    Color color = THEME_FAINT;
    if (inspector->page != PANE_CHART)
        text = "Click an entity, or the blue button again, to go back.";
    if (inspector->hint.size) {
        text = buffer_text(&inspector->hint);
        color = THEME_MUTED;
    }
    if (inspector->status.size) {
        text = buffer_text(&inspector->status);
        color = inspector->status_is_problem ? THEME_RED : THEME_AMBER;
    } else if (inspector->focus != TEXT_BOX_NONE) {
        text = "The keys type here until you press Enter or Escape.";
        color = THEME_BLUE;
    }
    pane_format(inspector, "%s", "");
    label_fixed(&inspector->scratch, stance_time(inspector->host), 2);
    buffer_print(&inspector->scratch, " s");
    draw_list_text_right(&inspector->draw_list, &row, STYLE_SMALL, THEME_FAINT,
                         buffer_text(&inspector->scratch));
    draw_list_text(&inspector->draw_list, &row, STYLE_SMALL, color, text);
}

static void draw_tabs(Inspector *inspector, Box area, Pane first, Pane chosen, Pane skipped) {
    Box row = cut_top(&area, BAR);
    for (Pane pane = first; pane < PANE_TAB_COUNT; pane++)
        if (pane != skipped)
            widget_tab(inspector, &row, (HitRegion){.action = ACTION_TAB, .number = pane},
                       panes[pane].name, pane == chosen);
    panes[chosen].draw(inspector, area);
}

static void draw_wide(Inspector *inspector, Box area) {
    Box left = cut_left(&area, round(fmin(300, area.width * 0.27)));
    cut_left(&area, PAD + GAP);
    double lower = round(fmin(340, area.height * 0.345));
    fields_pane(inspector, cut_bottom(&left, round(left.height * 0.52)));
    cut_top(&left, 6);
    entities_pane(inspector, left);

    draw_header(inspector, cut_top(&area, HEADER));
    if (inspector->page != PANE_CHART) {
        panes[inspector->page].draw(inspector, area);
        return;
    }
    Box below = cut_bottom(&area, lower);
    chart_pane(inspector, area);
    draw_tabs(inspector, cut_right(&below, round(below.width * 0.43)), PANE_TIMERS,
              inspector->side_tab, PANE_COUNT);
    cut_right(&below, PAD);
    steps_pane(inspector, below);
}

static void draw_narrow(Inspector *inspector, Box area) {
    draw_header(inspector, cut_top(&area, HEADER));
    if (inspector->page != PANE_CHART) {
        panes[inspector->page].draw(inspector, area);
        return;
    }
    if (area.height < TALL) {
        draw_tabs(inspector, area, PANE_ENTITIES, inspector->tab, PANE_COUNT);
        return;
    }
    chart_pane(inspector, cut_top(&area, round(area.height * 0.52)));
    draw_tabs(inspector, area, PANE_ENTITIES,
              inspector->tab == PANE_CHART ? PANE_STEPS : inspector->tab, PANE_CHART);
}

static void draw_all(Inspector *inspector, Box area) {
    inspector->hint.size = 0;
    draw_list_begin(&inspector->draw_list, area);
    draw_list_box(&inspector->draw_list, area, 0, THEME_BACK, NO_COLOR);
    bool wide = area.width >= WIDE && area.height >= LOWEST_WIDE;
    area = box_inset(area, PAD + 2, 0);
    Box footer = cut_bottom(&area, FOOTER);
    (wide ? draw_wide : draw_narrow)(inspector, area);
    draw_footer(inspector, footer);
}

void inspector_lay_out(Inspector *inspector, Box area) {
    inspector_follow(inspector, false);
    if (inspector->game->still || stance_system_clock() >= inspector->next_refresh)
        inspector_refresh(inspector);
    double before[PANE_COUNT];
    for (Pane pane = 0; pane < PANE_COUNT; pane++) before[pane] = inspector->scrolls[pane].offset;
    draw_all(inspector, area);
    /* A list learns that its content has shrunk only after layout, so redo it if a scroll moved. */
    for (Pane pane = 0; pane < PANE_COUNT; pane++) {
        if (before[pane] == inspector->scrolls[pane].offset) continue;
        draw_all(inspector, area);
        return;
    }
}
