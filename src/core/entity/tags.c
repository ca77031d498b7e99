/* Tag queries. An entity keeps a count for each tag, updated as its states enter and exit. */
#include <string.h>

#include "core.h"

bool stance_core_has_tag(const Entity *entity, Symbol tag) {
    if (!entity_is_alive(entity)) return false;
    uint32_t number = stance_index_map_get(&entity->chart->tag_numbers, tag);
    return number && entity_tag_counts(entity)[number - 1];
}

Entity *stance_core_next_tagged(const Core *core, Symbol tag, size_t *position) {
    while (*position < core->play.roster.count) {
        Entity *entity = core->play.roster.items[(*position)++];
        if (stance_core_has_tag(entity, tag)) return entity;
    }
    return NULL;
}

bool stance_core_knows_tag(const Core *core, const char *tag, Text *why) {
    Symbol symbol = stance_symbols_find(&core->symbols, tag, strlen(tag));
    for (size_t i = 0; symbol && i < core->machines.count; i++) {
        if (stance_index_map_get(&core->machines.items[i]->tag_numbers, symbol)) return true;
    }
    if (!why) return false;
    Spelling spelling = {.wanted = tag};
    for (size_t i = 0; i < core->machines.count; i++) {
        const Chart *chart = core->machines.items[i];
        for (size_t j = 0; j < chart->tags.count; j++) {
            stance_spelling_offer(&spelling, core_text(core, chart->tags.items[j]));
        }
    }
    stance_text_add(why, "no state has the tag '%s'", tag);
    stance_text_add_suggestion(why, &spelling);
    return false;
}
