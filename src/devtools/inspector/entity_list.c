#include "inspector/entity_list.h"

#include <stdlib.h>
#include <strings.h>

/* What one word finds in one machine, so that names are compared once and not for each entity. */
typedef struct Finding {
    TextId machine;
    bool in_name;
    size_t first, end; /* in the sieve's states */
} Finding;

typedef struct Sieve {
    stance_host *host;
    const char *word;
    uint64_t number; /* or 0 */
    bool frozen, held;
    Buffer lint, states, texts;
} Sieve;

static bool contains(const char *name, const char *word) {
    for (size_t size = strlen(word); *name; name++)
        if (strncasecmp(name, word, size) == 0) return true;
    return false;
}

static Finding find_in(Sieve *sieve, const char *machine) {
    const Finding *known = ITEMS(Finding, sieve->lint);
    for (size_t i = 0; i < COUNT(Finding, sieve->lint); i++)
        if (strcmp(text_at(&sieve->texts, known[i].machine), machine) == 0) return known[i];
    Finding finding = {.machine = text_keep(&sieve->texts, machine),
                       .in_name = contains(machine, sieve->word),
                       .first = COUNT(int, sieve->states)};
    const stance_state_info *state;
    for (int i = 1; (state = stance_state_at(sieve->host, machine, i)); i++)
        if (contains(state->name, sieve->word)) buffer_add(&sieve->states, &i, sizeof i);
    finding.end = COUNT(int, sieve->states);
    buffer_add(&sieve->lint, &finding, sizeof finding);
    return finding;
}

static bool passes(Sieve *sieve, stance_entity entity) {
    const stance_entity_info *info = stance_inspect(sieve->host, entity);
    if (sieve->number) return info->number == sieve->number;
    if ((sieve->frozen && info->frozen) || (sieve->held && info->held)) return true;
    Finding finding = find_in(sieve, info->machine);
    if (finding.in_name) return true;
    for (size_t i = finding.first; i < finding.end; i++) {
        const stance_activity *activity =
            stance_activity_at(sieve->host, entity, ITEMS(int, sieve->states)[i]);
        if (activity && activity->active) return true;
    }
    return false;
}

static void sift(EntityList *entity_list, stance_host *host, const char *word) {
    Sieve sieve = {.host = host,
                   .word = word,
                   .frozen = strcasecmp(word, "frozen") == 0,
                   .held = strcasecmp(word, "held") == 0};
    if (!word[strspn(word, "0123456789")]) sieve.number = strtoull(word, NULL, 10);
    stance_entity *entities = ITEMS(stance_entity, entity_list->entities);
    size_t kept = 0;
    for (size_t i = 0; i < COUNT(stance_entity, entity_list->entities); i++)
        if (passes(&sieve, entities[i])) entities[kept++] = entities[i];
    entity_list->entities.size = kept * sizeof *entities;
    stance_buffer_free(&sieve.lint);
    stance_buffer_free(&sieve.states);
    stance_buffer_free(&sieve.texts);
}

void entity_list_refresh(EntityList *entity_list, stance_host *host, const char *filter) {
    static const char between[] = " #";
    entity_list->living = stance_entities(host, NULL, NULL, 0);
    entity_list->entities.size = 0;
    stance_entities(
        host, NULL,
        buffer_extend(&entity_list->entities, entity_list->living * sizeof(stance_entity)),
        entity_list->living);
    Buffer word = {0};
    for (; *(filter += strspn(filter, between)); filter += word.size) {
        word.size = 0;
        buffer_add(&word, filter, strcspn(filter, between));
        sift(entity_list, host, buffer_text(&word));
    }
    stance_buffer_free(&word);
}

void entity_list_describe(stance_host *host, stance_entity entity, Buffer *text) {
    const char *machine = stance_inspect(host, entity)->machine, *comma = "";
    const stance_activity *activity;
    for (int i = 1; (activity = stance_activity_at(host, entity, i)); i++) {
        if (!activity->active) continue;
        const stance_state_info *next = stance_state_at(host, machine, i + 1);
        if (next && next->parent == i) continue;
        const stance_state_info *leaf = stance_state_at(host, machine, i);
        if (leaf) buffer_print(text, "%s%s", comma, leaf->name);
        comma = ", ";
    }
}
