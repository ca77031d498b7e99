/* The list of entities. Only the rows in sight are laid out. */
#include "panes/panes.h"

static void draw_entity(Inspector *inspector, stance_entity entity, Box row) {
    DrawList *draw_list = &inspector->draw_list;
    if (!stance_alive(inspector->host, entity)) return;
    stance_entity_info info = *stance_inspect(inspector->host, entity);
    bool hovered =
        draw_list_hit_region(draw_list, (HitRegion){row, ACTION_PICK, .number = info.number});
    bool picked = entity == inspector->entity;
    if (picked || hovered)
        draw_list_box(draw_list, row, 4, picked ? color_faded(THEME_BLUE, 0.24) : THEME_HOVER,
                      NO_COLOR);
    row = box_inset(row, GAP, 0);
    draw_list_text(
        draw_list, &row, STYLE_BODY, THEME_TEXT,
        pane_format(inspector, "%s#%llu", info.machine, (unsigned long long)info.number));
    const char *states = stance_states(inspector->host, entity);
    draw_list_text_right(draw_list, &row, STYLE_SMALL,
                         info.held     ? THEME_RED
                         : info.frozen ? THEME_BLUE
                                       : THEME_MUTED,
                         info.held     ? "held"
                         : info.frozen ? "frozen"
                         : states      ? states
                                       : "");
}

void entities_pane(Inspector *inspector, Box area) {
    const EntityList *entity_list = &inspector->entity_list;
    size_t count = entity_list->entities.count;
    Box bar = box_inset(cut_top(&area, BAR + 6), 0, 3);
    cut_bottom(&bar, GAP);
    pane_format(inspector, "%zu", count);
    if (count != entity_list->living)
        buffer_print(&inspector->scratch, " of %zu", entity_list->living);
    draw_list_text_right(&inspector->draw_list, &bar, STYLE_SMALL, THEME_MUTED,
                         buffer_text(&inspector->scratch));
    widget_text_box(inspector, bar, TEXT_BOX_FILTER, "Find an entity");

    ScrollArea list = scroll_area_begin(inspector, PANE_ENTITIES, area);
    size_t first = (size_t)(inspector->scrolls[PANE_ENTITIES].offset / ROW);
    list.content.y += (double)first * ROW;
    for (size_t i = first; i < count && list.content.y < area.y + area.height; i++)
        draw_entity(inspector, entity_list->entities.items[i], next_row(&list.content, ROW));
    if (count == 0 && entity_list->living) widget_hint(inspector, &list.content, "None matches.");
    scroll_area_end(inspector, &list, (double)count * ROW);
}
