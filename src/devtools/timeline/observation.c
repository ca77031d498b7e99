#include "timeline/observation.h"

#include "seconds.h"

/* These words are in recordings, which every later version must find unchanged. */
static const char *const causes[] = {
    [STANCE_CAUSE_SPAWN] = "on spawning", [STANCE_CAUSE_EVENT] = "on",
    [STANCE_CAUSE_TIMER] = "by a timer",  [STANCE_CAUSE_WHEN] = "by a when",
    [STANCE_CAUSE_CALL] = "by a call",    [STANCE_CAUSE_SEQUENCE] = "by a sequence",
    [STANCE_CAUSE_DESPAWN] = "on ending", [STANCE_CAUSE_RELOAD] = "by a reload",
    [STANCE_CAUSE_FORCED] = "by force",
};

static const char *const changes[] = {
    [STANCE_CHANGE_EXIT] = "exit",
    [STANCE_CHANGE_SUSPEND] = "suspend",
    [STANCE_CHANGE_ENTER] = "enter",
    [STANCE_CHANGE_RESUME] = "resume",
};

void phrase_cache_clear(PhraseCache *cache) {
    stance_index_map_free(&cache->known, NULL);
    stance_buffer_free(&cache->words);
}

static const char *event_of(const stance_step *step) {
    return step->cause == STANCE_CAUSE_EVENT ? step->event : NULL;
}

/* The names of machines and states stay in place while their chart does. An event's name may be
 * freed and its address used for another, so its letters count. */
static uint64_t hash_step(const stance_step *step) {
    uint64_t hash = hash_number(HASH_START + step->cause, (uintptr_t)step->machine);
    if (event_of(step)) hash = hash_text(hash, step->event);
    for (int i = 0; i < step->change_count; i++) {
        const stance_change *change = &step->changes[i];
        hash = hash_number(hash, (uintptr_t)change->path ^ (uint64_t)change->kind << 60);
    }
    return hash | 1;
}

void check_describe_step(Buffer *words, const stance_step *step) {
    buffer_print(words, "%s", causes[step->cause]);
    if (event_of(step)) buffer_print(words, " %s", step->event);
    if (step->change_count == 0) buffer_print(words, ": no change of state");
    for (int i = 0; i < step->change_count; i++) {
        const stance_change *change = &step->changes[i];
        buffer_print(words, "%s %s %s", i ? "," : ":", changes[change->kind],
                     *change->path ? change->path : step->machine);
    }
}

static uint64_t intern_step(Buffer *words, StringTable *phrases, const stance_step *step) {
    words->size = 0;
    buffer_print(words, "%s\n", step->machine);
    check_describe_step(words, step);
    return string_table_intern(phrases, buffer_text(words));
}

static uint64_t phrase_of(PhraseCache *cache, StringTable *phrases, const stance_step *step) {
    /* A migration exits the states of a chart that is about to be freed. */
    if (step->cause == STANCE_CAUSE_RELOAD) return intern_step(&cache->words, phrases, step);
    uint64_t key = hash_step(step);
    uint32_t known = stance_index_map_get(&cache->known, key);
    if (!known) {
        known = (uint32_t)intern_step(&cache->words, phrases, step) + 1;
        require_memory(stance_index_map_put(&cache->known, NULL, key, known));
    }
    return known - 1;
}

Check check_of_step(PhraseCache *cache, StringTable *phrases, const stance_step *step) {
    return (Check){.ticks = (int64_t)(step->time * TICKS_PER_SECOND + 0.5),
                   .entity = step->number,
                   .phrase = phrase_of(cache, phrases, step),
                   .text = ""};
}

Check check_of_print(StringTable *phrases, int64_t ticks, uint64_t entity, const char *machine,
                     const char *text) {
    Buffer words = {0};
    buffer_print(&words, "%s\nprinted", machine);
    uint64_t phrase = string_table_intern(phrases, buffer_text(&words));
    stance_buffer_free(&words);
    return (Check){ticks, entity, phrase, text, strlen(text)};
}

void check_write(Buffer *bytes, const Check *check) {
    enum { LONGEST_HEAD = 4 * MAX_UINT_SIZE };
    uint8_t *start = buffer_extend(bytes, LONGEST_HEAD), *at = start;
    at = put_uint(put_uint(at, (uint64_t)check->ticks), check->entity);
    at = put_uint(put_uint(at, check->phrase), check->size);
    bytes->size -= LONGEST_HEAD - (size_t)(at - start);
    if (check->size) buffer_add(bytes, check->text, check->size + 1);
}

bool check_read(Reader *reader, Check *check) {
    if (!reader_left(reader)) return false;
    check->ticks = (int64_t)read_uint(reader);
    check->entity = read_uint(reader);
    check->phrase = read_uint(reader);
    check->size = (size_t)read_uint(reader);
    check->text = check->size ? stance_read_bytes(reader, (uint64_t)check->size + 1) : "";
    return !reader->fault;
}

bool checks_are_same(const Check *a, const Check *b) {
    return a->ticks == b->ticks && a->entity == b->entity && a->phrase == b->phrase &&
           a->size == b->size && memcmp(a->text, b->text, a->size) == 0;
}

void check_describe(const StringTable *phrases, const Check *check, Buffer *text) {
    const char *machine = string_table_text(phrases, check->phrase), *end = strchr(machine, '\n');
    buffer_print(text, "at ");
    seconds_print(text, check->ticks);
    buffer_print(text, " s, %.*s#%llu %s", (int)(end - machine), machine,
                 (unsigned long long)check->entity, end + 1);
    if (check->size) buffer_print(text, " \"%s\"", check->text);
}
