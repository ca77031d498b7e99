/* Warns of an event that is only sent, or only heard, when a nearly identical name is used on the
 * other side.
 *
 * An unmatched event alone is no mistake: the other side may be in C, or not written yet. "Nearly"
 * means one typo, far stricter than the suggestions after an error. Two such names are equal once
 * at most one letter is removed from each, so they are found by hash. */
#include "lint/linter.h"

enum { SHORTEST_NAME = 4, LONGEST_NAME = 64, MAX_COMPARED = 16 };

static const char *const PLAYER_EVENTS[] = {"key.pressed",   "key.released",   "key.text",
                                            "mouse.pressed", "mouse.released", "window.closing"};

typedef struct NameEntry {
    uint64_t name; /* in `names` */
    uint32_t next; /* the next entry with the same form, plus 1 */
} NameEntry;

/* All zeroes is an empty one. */
typedef struct NearNames {
    StringTable names;
    LIST(NameEntry) entries;
    IndexMap forms; /* to the last entry, plus 1 */
} NearNames;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Hashes `name`, ignoring case and skipping the character at `left_out` (none, if at the end). */
static uint64_t form_of(const char *name, size_t left_out) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; name[i]; i++) {
        unsigned char c = (unsigned char)name[i];
        if (i != left_out) hash = hash_add(hash, c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
    }
    return hash_number(hash, 0) | 1;
}

/* Whether a difference at `at` may be a typo. "wave1" and "wave2", or "hit_l" and "hit_r", differ
 * on purpose. */
static bool may_slip(const char *name, size_t at) {
    if (!name[at]) return true;
    bool starts_part = at == 0 || strchr("._- ", name[at - 1]);
    bool ends_part = strchr("._- ", name[at + 1]) != NULL;
    return !is_digit(name[at]) && !(starts_part && ends_part);
}

static void add_name(NearNames *index, const char *name) {
    size_t length = strlen(name), count = string_table_count(&index->names);
    if (length > LONGEST_NAME || string_table_intern(&index->names, name) < count) return;
    for (size_t at = 0; at <= length; at++) {
        if (!may_slip(name, at)) continue;
        uint64_t form = form_of(name, at);
        LIST_PUSH(index->entries, ((NameEntry){count, stance_index_map_get(&index->forms, form)}));
        require_memory(
            stance_index_map_put(&index->forms, NULL, form, (uint32_t)index->entries.count));
    }
}

/* NULL if none is near. */
static const char *find_near(const NearNames *index, const char *name) {
    if (!index->entries.items) return NULL;
    Spelling spelling = {.wanted = name};
    size_t length = strlen(name);
    for (size_t at = 0; at <= length && length <= LONGEST_NAME; at++) {
        uint32_t link =
            may_slip(name, at) ? stance_index_map_get(&index->forms, form_of(name, at)) : 0;
        for (int count = 0; link && count < MAX_COMPARED; count++) {
            const NameEntry *entry = &index->entries.items[link - 1];
            const char *other = string_table_text(&index->names, entry->name);
            bool is_long = length >= SHORTEST_NAME || strlen(other) >= SHORTEST_NAME;
            if (is_long && strcmp(other, name) != 0) stance_spelling_offer(&spelling, other);
            link = entry->next;
        }
    }
    return spelling.distance <= 1 ? spelling.best : NULL;
}

static void free_names(NearNames *index) {
    string_table_free(&index->names);
    LIST_FREE(NULL, index->entries);
    stance_index_map_free(&index->forms, NULL);
}

/* Stance sends these, and other checks know their names. */
static bool is_built_in(const char *event) {
    for (size_t i = 0; i < sizeof PLAYER_EVENTS / sizeof *PLAYER_EVENTS; i++) {
        if (strcmp(event, PLAYER_EVENTS[i]) == 0) return true;
    }
    return text_starts_with(event, "input.") || text_starts_with(event, "done.") ||
           text_starts_with(event, "ended.");
}

/* ---- Only sent ------------------------------------------------------------------------------ */

static void check_sent(Linter *linter) {
    NearNames heard = {0};
    EACH_ITEM(const Hearing, hearing, linter->hearings) {
        if (!strchr(hearing->event, '*')) add_name(&heard, hearing->event);
    }
    EACH_ITEM(const Mention, mention, linter->scan.mentions) {
        if (mention->kind != MENTION_SENT) continue;
        const char *event = linter_text(linter, mention);
        const char *near = linter_is_heard(linter, event) ? NULL : find_near(&heard, event);
        if (!near || !linter_is_certain(linter, mention)) continue;
        linter_warn(linter, mention->place, near, "nothing hears the event '%s'", event);
    }
    free_names(&heard);
}

/* ---- Only heard ----------------------------------------------------------------------------- */

/* For "cmd.atack", where some script builds names from "cmd." and "attack" is a word of the game.
 * Returns the name in `built`. */
static const char *find_built(const Linter *linter, const NearNames *words, const char *event,
                              Text *built) {
    for (size_t split = 1; split < strlen(event) && split < LONGEST_NAME; split++) {
        if (!linter_knows_part(linter, MENTION_PREFIX, ANY_FILE, event, split)) continue;
        const char *word = find_near(words, event + split);
        if (!word) continue;
        stance_text_add(built, "%.*s%s", (int)split, event, word);
        return built->data;
    }
    return NULL;
}

static void check_heard(Linter *linter) {
    NearNames sent = {0}, words = {0};
    for (size_t i = 0; i < sizeof PLAYER_EVENTS / sizeof *PLAYER_EVENTS; i++) {
        add_name(&sent, PLAYER_EVENTS[i]);
    }
    EACH_ITEM(const Mention, mention, linter->scan.mentions) {
        if (mention->kind == MENTION_SENT) add_name(&sent, linter_text(linter, mention));
        if (mention->kind == MENTION_WORD) add_name(&words, linter_text(linter, mention));
    }
    EACH_ITEM(const Hearing, hearing, linter->hearings) {
        const char *event = hearing->event;
        if (!strchr(event, '*') && linter_may_be_sent(linter, event)) add_name(&sent, event);
    }
    EACH_ITEM(const Hearing, hearing, linter->hearings) {
        const char *event = hearing->event;
        if (strchr(event, '*') || is_built_in(event) || linter_may_be_sent(linter, event)) continue;
        char buffer[MESSAGE_SIZE];
        Text built = stance_text_over(buffer, sizeof buffer);
        const char *near = find_near(&sent, event);
        if (!near) near = find_built(linter, &words, event, &built);
        if (near)
            linter_warn(linter, hearing->place, near, "no script sends the event '%s'", event);
    }
    free_names(&sent);
    free_names(&words);
}

void lint_event_spelling(Linter *linter) {
    check_sent(linter);
    check_heard(linter);
}
