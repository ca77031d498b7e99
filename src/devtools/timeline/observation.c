#include "timeline/observation.h"

#include "seconds.h"

/* Recordings store these strings, so they must never change. */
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

void description_cache_clear(DescriptionCache *cache) {
    stance_index_map_free(&cache->known, NULL);
    stance_buffer_free(&cache->words);
}

static const char *event_of(const stance_step *step) {
    return step->cause == STANCE_CAUSE_EVENT ? step->event : NULL;
}

/* Machine and state names are hashed by address, which is stable while their chart lives. An
 * event's name may be freed and its address reused, so its text is hashed. */
static uint64_t hash_step(const stance_step *step) {
    uint64_t hash = hash_number(HASH_START + step->cause, (uintptr_t)step->machine);
    if (event_of(step)) hash = hash_text(hash, step->event);
    for (int i = 0; i < step->change_count; i++) {
        const stance_change *change = &step->changes[i];
        hash = hash_number(hash, (uintptr_t)change->path ^ (uint64_t)change->kind << 60);
    }
    return hash | 1;
}

void observation_describe_step(Buffer *words, const stance_step *step) {
    buffer_print(words, "%s", causes[step->cause]);
    if (event_of(step)) buffer_print(words, " %s", step->event);
    if (step->change_count == 0) buffer_print(words, ": no change of state");
    for (int i = 0; i < step->change_count; i++) {
        const stance_change *change = &step->changes[i];
        buffer_print(words, "%s %s %s", i ? "," : ":", changes[change->kind],
                     *change->path ? change->path : step->machine);
    }
}

static uint64_t intern_step(Buffer *words, StringTable *descriptions, const stance_step *step) {
    words->size = 0;
    buffer_print(words, "%s\n", step->machine);
    observation_describe_step(words, step);
    return string_table_intern(descriptions, buffer_text(words));
}

static uint64_t description_of(DescriptionCache *cache, StringTable *descriptions,
                               const stance_step *step) {
    /* Not cached: a reload exits the states of a chart that is about to be freed. */
    if (step->cause == STANCE_CAUSE_RELOAD) return intern_step(&cache->words, descriptions, step);
    uint64_t key = hash_step(step);
    uint32_t known = stance_index_map_get(&cache->known, key);
    if (!known) {
        known = (uint32_t)intern_step(&cache->words, descriptions, step) + 1;
        require_memory(stance_index_map_put(&cache->known, NULL, key, known));
    }
    return known - 1;
}

Observation observation_of_step(DescriptionCache *cache, StringTable *descriptions,
                                const stance_step *step) {
    return (Observation){.ticks = (int64_t)(step->time * TICKS_PER_SECOND + 0.5),
                         .entity = step->number,
                         .description = description_of(cache, descriptions, step),
                         .text = ""};
}

Observation observation_of_print(StringTable *descriptions, int64_t ticks, uint64_t entity,
                                 const char *machine, const char *text) {
    Buffer words = {0};
    buffer_print(&words, "%s\nprinted", machine);
    uint64_t description = string_table_intern(descriptions, buffer_text(&words));
    stance_buffer_free(&words);
    return (Observation){ticks, entity, description, text, strlen(text)};
}

void observation_write(Buffer *bytes, const Observation *observation) {
    enum { LONGEST_HEAD = 4 * MAX_UINT_SIZE };
    uint8_t *start = buffer_extend(bytes, LONGEST_HEAD), *at = start;
    at = put_uint(put_uint(at, (uint64_t)observation->ticks), observation->entity);
    at = put_uint(put_uint(at, observation->description), observation->size);
    bytes->size -= LONGEST_HEAD - (size_t)(at - start);
    if (observation->size) buffer_add(bytes, observation->text, observation->size + 1);
}

bool observation_read(Reader *reader, Observation *observation) {
    if (!reader_left(reader)) return false;
    observation->ticks = (int64_t)read_uint(reader);
    observation->entity = read_uint(reader);
    observation->description = read_uint(reader);
    observation->size = (size_t)read_uint(reader);
    observation->text =
        observation->size ? stance_read_bytes(reader, (uint64_t)observation->size + 1) : "";
    return !reader->fault;
}

bool observations_are_same(const Observation *a, const Observation *b) {
    return a->ticks == b->ticks && a->entity == b->entity && a->description == b->description &&
           a->size == b->size && memcmp(a->text, b->text, a->size) == 0;
}

void observation_describe(const StringTable *descriptions, const Observation *observation,
                          Buffer *text) {
    const char *machine = string_table_text(descriptions, observation->description),
               *end = strchr(machine, '\n');
    buffer_print(text, "at ");
    seconds_print(text, observation->ticks);
    buffer_print(text, " s, %.*s#%llu %s", (int)(end - machine), machine,
                 (unsigned long long)observation->entity, end + 1);
    if (observation->size) buffer_print(text, " \"%s\"", observation->text);
}
