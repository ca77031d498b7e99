#include "inspector/entity_list.h"

#include <stdlib.h>

/* What one word matches in one machine, so that names are compared once and not for each entity. */
typedef struct MachineMatch {
    TextId machine;
    bool in_name;
    size_t first, end; /* in the filter's states */
} MachineMatch;

typedef struct WordFilter {
    stance_host *host;
    const char *word; /* in lower case */
    uint64_t number;  /* or 0 */
    bool frozen, held;
    LIST(MachineMatch) matches;
    LIST(int) states;
    Buffer texts;
} WordFilter;

/* Unlike tolower, this ignores the locale. */
static char small_letter(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static bool contains(const char *name, const char *word) {
    for (; *name; name++) {
        size_t same = 0;
        while (word[same] && small_letter(name[same]) == word[same]) same++;
        if (!word[same]) return true;
    }
    return false;
}

static bool state_matches(const stance_state_info *state, const char *word) {
    for (int i = 0; i < state->tag_count; i++)
        if (contains(state->tags[i], word)) return true;
    return contains(state->name, word);
}

static MachineMatch match_machine(WordFilter *filter, const char *machine) {
    for (size_t i = 0; i < filter->matches.count; i++)
        if (strcmp(pool_text(&filter->texts, filter->matches.items[i].machine), machine) == 0)
            return filter->matches.items[i];
    MachineMatch match = {.machine = pool_add(&filter->texts, machine),
                          .in_name = contains(machine, filter->word),
                          .first = filter->states.count};
    const stance_state_info *state;
    for (int i = 0; (state = stance_state_at(filter->host, machine, i)); i++)
        if (state_matches(state, filter->word)) LIST_PUSH(filter->states, i);
    match.end = filter->states.count;
    LIST_PUSH(filter->matches, match);
    return match;
}

static bool passes(WordFilter *filter, stance_entity entity) {
    const stance_entity_info *info = stance_inspect(filter->host, entity);
    if (filter->number) return info->number == filter->number;
    if ((filter->frozen && info->frozen) || (filter->held && info->held)) return true;
    MachineMatch match = match_machine(filter, info->machine);
    if (match.in_name) return true;
    for (size_t i = match.first; i < match.end; i++) {
        const stance_activity *activity =
            stance_activity_at(filter->host, entity, filter->states.items[i]);
        if (activity && activity->active) return true;
    }
    return false;
}

static void filter_by(EntityList *entity_list, stance_host *host, const char *word) {
    WordFilter filter = {.host = host,
                         .word = word,
                         .frozen = strcmp(word, "frozen") == 0,
                         .held = strcmp(word, "held") == 0};
    if (!word[strspn(word, "0123456789")]) filter.number = strtoull(word, NULL, 10);
    stance_entity *entities = entity_list->entities.items;
    size_t kept = 0;
    for (size_t i = 0; i < entity_list->entities.count; i++)
        if (passes(&filter, entities[i])) entities[kept++] = entities[i];
    entity_list->entities.count = kept;
    LIST_FREE(NULL, filter.matches);
    LIST_FREE(NULL, filter.states);
    stance_buffer_free(&filter.texts);
}

void entity_list_free(EntityList *entity_list) {
    LIST_FREE(NULL, entity_list->entities);
}

void entity_list_refresh(EntityList *entity_list, stance_host *host, const char *filter) {
    static const char between[] = " #";
    size_t living = stance_entities(host, NULL, NULL, 0);
    require_memory(LIST_RESERVE(NULL, entity_list->entities, living));
    stance_entities(host, NULL, entity_list->entities.items, living);
    entity_list->entities.count = entity_list->living = living;
    Buffer word = {0};
    for (; *(filter += strspn(filter, between)); filter += word.size) {
        word.size = 0;
        buffer_add(&word, filter, strcspn(filter, between));
        for (size_t i = 0; i < word.size; i++) word.bytes[i] = small_letter(word.bytes[i]);
        filter_by(entity_list, host, buffer_text(&word));
    }
    stance_buffer_free(&word);
}
