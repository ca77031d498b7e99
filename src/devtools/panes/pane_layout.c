/* How the inspector is divided: all its panes at once if there is room, else one at a time. */
#include "panes/panes.h"

#include <math.h>

#include "seconds.h"
#include "system.h"

enum { WIDE = 660, TALL = 440, HEADER = 40, FOOTER = 24 };

static const struct {
    const char *name;
    void (*view)(Inspector *inspector, Box area);
} panes[PANE_COUNT] = {
    [PANE_ENTITIES] = {"Entities", view_entities},
    [PANE_CHART] = {"Chart", view_chart},
    [PANE_STEPS] = {"Steps", view_steps},
    [PANE_FIELDS] = {"Fields", view_fields},
    [PANE_WAITS] = {"Timers", view_waits},
    [PANE_RULES] = {"Rules", view_rules},
    [PANE_SEND] = {"Send", view_send},
};

static void view_badge(Inspector *inspector, Box *row, const char *label, Color color) {
    Box badge = cut_left(row, view_button_width(inspector, label));
    badge = box_inset(badge, 0, (badge.height - 18) / 2);
    draw_list_box(&inspector->draw_list, badge, 9, panel_faded(color, 0.18), NO_COLOR);
    badge = box_inset(badge, PAD, 0);
    draw_list_text(&inspector->draw_list, &badge, STYLE_SMALL, color, label);
    cut_left(row, GAP);
}

static void view_condition(Inspector *inspector, Box row) {
    if (!inspector->entity) {
        view_badge(inspector, &row, "ended", PANEL_MUTED);
        return;
    }
    stance_entity_info info = *stance_inspect(inspector->host, inspector->entity);
    if (info.held) view_badge(inspector, &row, "held by an error", PANEL_RED);
    if (info.frozen) view_badge(inspector, &row, "frozen", PANEL_BLUE);
    if (info.time_scale != 1 && !info.frozen && !info.held) {
        view_say(inspector, "time × ");
        words_number(&inspector->scratch, info.time_scale, 3);
        view_badge(inspector, &row, buffer_text(&inspector->scratch), PANEL_AMBER);
    }
}

static void view_header(Inspector *inspector, Box row) {
    view_button_right(inspector, &row, (HitRegion){.action = ACTION_CLOSE}, "×", NO_COLOR);
    view_button_right(inspector, &row, (HitRegion){.action = ACTION_PAUSE},
                      inspector->paused ? "Play" : "Pause",
                      inspector->paused ? PANEL_AMBER : NO_COLOR);
    if (!inspector->number) {
        draw_list_text(&inspector->draw_list, &row, STYLE_TITLE, PANEL_MUTED, "No entity yet");
        return;
    }
    draw_list_text(&inspector->draw_list, &row, STYLE_TITLE, PANEL_TEXT,
                   view_say(inspector, "%s#%llu", buffer_text(&inspector->machine),
                            (unsigned long long)inspector->number));
    view_condition(inspector, row);
}

static void view_footer(Inspector *inspector, Box row) {
    const char *text = inspector->read_only ? "This is a replay: you can look, but change nothing."
                                            : "Click an entity, a state or a number.";
    Color color = VIEW_FAINT;
    if (inspector->remark.size) {
        text = buffer_text(&inspector->remark);
        color = inspector->remark_is_problem ? PANEL_RED : PANEL_AMBER;
    } else if (inspector->focus != LINE_NONE) {
        text = "The keyboard is the inspector's. Enter or Escape gives it back to the game.";
        color = PANEL_BLUE;
    }
    view_say(inspector, "%s", "");
    words_fixed(&inspector->scratch, stance_time(inspector->host), 2);
    buffer_print(&inspector->scratch, " s");
    draw_list_text_right(&inspector->draw_list, &row, STYLE_SMALL, VIEW_FAINT,
                         buffer_text(&inspector->scratch));
    draw_list_text(&inspector->draw_list, &row, STYLE_SMALL, color, text);
}

static void view_tabs(Inspector *inspector, Box area, Pane first, Pane chosen, Pane skipped) {
    Box row = cut_top(&area, BAR);
    for (Pane pane = first; pane < PANE_COUNT; pane++)
        if (pane != skipped)
            view_tab(inspector, &row, (HitRegion){.action = ACTION_TAB, .number = pane},
                     panes[pane].name, pane == chosen);
    panes[chosen].view(inspector, area);
}

static void view_wide(Inspector *inspector, Box area) {
    Box left = cut_left(&area, round(fmin(300, area.width * 0.27)));
    cut_left(&area, PAD + GAP);
    double lower = round(fmin(340, area.height * 0.345));
    view_fields(inspector, cut_bottom(&left, round(left.height * 0.52)));
    cut_top(&left, 6);
    view_entities(inspector, left);

    view_header(inspector, cut_top(&area, HEADER));
    Box below = cut_bottom(&area, lower);
    view_chart(inspector, area);
    view_tabs(inspector, cut_right(&below, round(below.width * 0.43)), PANE_WAITS,
              inspector->side_tab, PANE_COUNT);
    cut_right(&below, PAD);
    view_steps(inspector, below);
}

static void view_narrow(Inspector *inspector, Box area) {
    view_header(inspector, cut_top(&area, HEADER));
    if (area.height < TALL) {
        view_tabs(inspector, area, PANE_ENTITIES, inspector->tab, PANE_COUNT);
        return;
    }
    view_chart(inspector, cut_top(&area, round(area.height * 0.52)));
    view_tabs(inspector, area, PANE_ENTITIES,
              inspector->tab == PANE_CHART ? PANE_STEPS : inspector->tab, PANE_CHART);
}

static void view_all(Inspector *inspector, Box area) {
    Color back = PANEL_BACK;
    back.a = 1;
    draw_list_begin(&inspector->draw_list, area);
    draw_list_box(&inspector->draw_list, area, 0, back, NO_COLOR);
    draw_list_box(&inspector->draw_list, (Box){area.x, area.y, 1, area.height}, 0, PANEL_EDGE,
                  NO_COLOR);
    bool wide = area.width >= WIDE && area.height >= TALL;
    area = box_inset(area, PAD + 2, 0);
    view_footer(inspector, cut_bottom(&area, FOOTER));
    (wide ? view_wide : view_narrow)(inspector, area);
}

void inspector_lay_out(Inspector *inspector, Box area) {
    inspector_follow(inspector);
    if (inspector->still || stance_system_clock() >= inspector->next_survey)
        inspector_survey(inspector);
    double before[PANE_COUNT];
    for (Pane pane = 0; pane < PANE_COUNT; pane++) before[pane] = inspector->scrolls[pane].offset;
    view_all(inspector, area);
    /* Only the end of a well finds out that its content has shrunk from under it. */
    for (Pane pane = 0; pane < PANE_COUNT; pane++) {
        if (before[pane] == inspector->scrolls[pane].offset) continue;
        view_all(inspector, area);
        return;
    }
}
