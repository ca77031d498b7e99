#include "explore/game_sample.h"

#include <math.h>

#include "hash.h"

enum { LARGEST_SAMPLED_GROUP = 8, LONGEST_SHOWN_TEXT = 40, LONGEST_SAMPLED_WAIT = 120 };

typedef struct ReadingLimits {
    int depth;
    size_t own_fields;    /* of `self` or `world` itself */
    size_t nested_fields; /* within each table that those hold */
} ReadingLimits;

typedef struct Sampler {
    GameSample *sample;
    stance_host *host;
    bool names;
    ReadingLimits limits;
    uint64_t owner, population;
    stance_entity entity;
} Sampler;

/* A walk over one table. */
typedef struct TableVisit {
    Sampler *sampler;
    uint64_t variable;
    int depth;
    size_t *room;
    size_t count;
} TableVisit;

static size_t keep_text(GameSample *sample, const char *text) {
    size_t offset = sample->texts.size;
    buffer_add(&sample->texts, text, strlen(text) + 1);
    return offset;
}

/* The reading is named after the current path. `text` may be NULL for a number. */
static void add_reading(Sampler *sampler, uint64_t variable, VariableReading reading,
                        const char *text) {
    GameSample *sample = sampler->sample;
    reading.variable = variable | 1;
    reading.owner = sampler->owner | 1;
    reading.population = sampler->population;
    reading.entity = sampler->entity;
    if (reading.kind != READING_SYMBOL && reading.kind != READING_STATE)
        memcpy(&reading.value, &reading.number, sizeof reading.value);
    if (sampler->names) {
        char words[LONGEST_SHOWN_TEXT + 8];
        Text shown = stance_text_over(words, sizeof words);
        if (text)
            stance_text_add(&shown, "%s", text);
        else
            stance_text_add_number(&shown, reading.number);
        reading.name = keep_text(sample, buffer_text(&sample->path));
        reading.text = keep_text(sample, words);
    }
    LIST_PUSH(sample->readings, reading);
}

static void add_symbol(Sampler *sampler, uint64_t variable, uint64_t value, const char *text) {
    add_reading(sampler, variable, (VariableReading){.kind = READING_SYMBOL, .value = value}, text);
}

/* ---- Fields --------------------------------------------------------------------------------- */

static void read_table(Sampler *sampler, stance_table table, uint64_t variable, int depth,
                       size_t *room);

static void read_value(const TableVisit *visit, uint64_t variable, const stance_value *value) {
    Sampler *sampler = visit->sampler;
    double number = value->type == STANCE_INTEGER  ? (double)value->as.integer
                    : value->type == STANCE_NUMBER ? value->as.number
                                                   : NAN;
    if (isfinite(number)) {
        add_reading(sampler, variable, (VariableReading){.kind = READING_NUMBER, .number = number},
                    NULL);
    } else if (value->type == STANCE_BOOLEAN) {
        add_symbol(sampler, variable, value->as.boolean, value->as.boolean ? "true" : "false");
    } else if (value->type == STANCE_STRING) {
        const char *text = value->as.string.text;
        add_symbol(sampler, variable, hash_bytes(HASH_START, text, value->as.string.length), text);
    } else if (value->type == STANCE_ENTITY) {
        const stance_entity_info *info = stance_alive(sampler->host, value->as.entity)
                                             ? stance_inspect(sampler->host, value->as.entity)
                                             : NULL;
        const char *machine = info ? info->machine : "an entity that has ended";
        add_symbol(sampler, variable, hash_text(HASH_START, machine), machine);
    } else if (value->type == STANCE_TABLE && visit->depth < sampler->limits.depth) {
        size_t room = sampler->limits.nested_fields;
        read_table(sampler, value->as.table, variable, visit->depth + 1,
                   visit->depth ? visit->room : &room);
    }
}

static bool read_field(void *context, const stance_value *key, const stance_value *value) {
    TableVisit *visit = context;
    Buffer *path = &visit->sampler->sample->path;
    size_t outer = path->size;
    uint64_t variable;
    if (key->type == STANCE_STRING) {
        variable = hash_text(visit->variable, key->as.string.text);
        if (visit->sampler->names) buffer_print(path, ".%s", key->as.string.text);
    } else if (key->type == STANCE_INTEGER) {
        variable = hash_number(visit->variable, (uint64_t)key->as.integer);
        if (visit->sampler->names) buffer_print(path, "[%lld]", (long long)key->as.integer);
    } else {
        return true;
    }
    if (*visit->room == 0) return false;
    --*visit->room;
    visit->count++;
    read_value(visit, variable, value);
    path->size = outer;
    return true;
}

static void read_table(Sampler *sampler, stance_table table, uint64_t variable, int depth,
                       size_t *room) {
    TableVisit visit = {sampler, variable, depth, room, 0};
    stance_table_each(sampler->host, table, read_field, &visit);
    if (depth == 0) return;
    if (sampler->names) buffer_print(&sampler->sample->path, "'s size");
    add_reading(sampler, hash_text(variable, "#"),
                (VariableReading){.kind = READING_NUMBER, .number = (double)visit.count}, NULL);
}

static void read_fields(Sampler *sampler, stance_entity owner) {
    size_t room = sampler->limits.own_fields;
    read_table(sampler, stance_table_of(sampler->host, owner), sampler->owner, 0, &room);
}

/* ---- Entities ------------------------------------------------------------------------------- */

static void read_states(Sampler *sampler, stance_entity entity, const char *machine, int count) {
    stance_host *host = sampler->host;
    Buffer *path = &sampler->sample->path;
    size_t outer = path->size;
    for (int state = 1; state < count; state++) {
        const stance_activity *activity = stance_activity_at(host, entity, state);
        if (!activity || !activity->active) continue;
        const stance_state_info *info = stance_state_at(host, machine, state);
        const char *name = info->name;
        int parent = info->parent;
        info = stance_state_at(host, machine, parent);
        if (info->parallel) continue;
        if (sampler->names) buffer_print(path, "'s state%s%s", parent ? " in " : "", info->path);
        add_reading(sampler, hash_number(hash_text(sampler->owner, "state"), (uint64_t)parent),
                    (VariableReading){.kind = READING_STATE, .value = (uint64_t)state}, name);
        path->size = outer;
    }
}

/* Waits are sampled too, or standing still until a slow timer fires would never look new. */
static void read_waits(Sampler *sampler, stance_entity entity) {
    if (sampler->names) buffer_print(&sampler->sample->path, "'s wait");
    const stance_wait *wait;
    for (int i = 0; (wait = stance_wait_at(sampler->host, entity, i)); i++) {
        if (wait->kind != STANCE_WAIT_TIMER && wait->kind != STANCE_WAIT_SEQUENCE) break;
        if (wait->kind == STANCE_WAIT_TIMER && wait->seconds <= 1) continue;
        uint64_t variable = hash_number(hash_text(sampler->owner, "wait"), (uint64_t)wait->state);
        int place = wait->kind == STANCE_WAIT_TIMER ? -1 - wait->rule : wait->beat;
        double seconds = wait->seconds > 1 ? floor(fmin(wait->elapsed, LONGEST_SAMPLED_WAIT)) : 0;
        add_reading(sampler, hash_number(variable, (uint64_t)place),
                    (VariableReading){.kind = READING_WAIT, .number = seconds}, NULL);
    }
}

static void read_machine(Sampler *sampler, stance_machine_info machine, bool whole_crowds) {
    GameSample *sample = sampler->sample;
    size_t count = stance_entities(sampler->host, machine.name, NULL, 0);
    uint64_t id = hash_text(HASH_START, machine.name) | 1;
    sampler->owner = id;
    sampler->population = sampler->entity = 0;
    sample->path.size = 0;
    if (sampler->names) buffer_print(&sample->path, "the number of %s", machine.name);
    add_reading(sampler, id, (VariableReading){.kind = READING_COUNT, .number = (double)count},
                NULL);
    if (count == 0 || (count > LARGEST_SAMPLED_GROUP && !whole_crowds)) return;

    require_memory(LIST_RESERVE(NULL, sample->entities, count));
    stance_entities(sampler->host, machine.name, sample->entities.items, count);
    sampler->population = id;
    for (size_t i = 0; i < count; i++) {
        sampler->owner = hash_number(id, i + 1);
        sampler->entity = sample->entities.items[i];
        sample->path.size = 0;
        if (sampler->names) buffer_print(&sample->path, "%s", machine.name);
        if (sampler->names && i) buffer_print(&sample->path, "[%zu]", i + 1);
        read_fields(sampler, sample->entities.items[i]);
        read_states(sampler, sample->entities.items[i], machine.name, machine.state_count);
        read_waits(sampler, sample->entities.items[i]);
    }
}

void game_sample_take(GameSample *sample, stance_host *host, Detail detail) {
    Sampler sampler = {
        .sample = sample,
        .host = host,
        .names = detail != DETAIL_QUICK,
        .limits =
            detail == DETAIL_FULL ? (ReadingLimits){6, 10000, 2000} : (ReadingLimits){3, 128, 32},
        .owner = hash_text(HASH_START, "the world"),
    };
    sample->readings.count = sample->texts.size = sample->path.size = 0;
    buffer_print(&sample->path, "world");
    read_fields(&sampler, STANCE_WORLD);
    const stance_machine_info *machine;
    for (int i = 0; (machine = stance_machine_at(host, i)); i++)
        read_machine(&sampler, *machine, detail == DETAIL_FULL);
}

void game_sample_free(GameSample *sample) {
    LIST_FREE(NULL, sample->readings);
    LIST_FREE(NULL, sample->entities);
    stance_buffer_free(&sample->texts);
    stance_buffer_free(&sample->path);
}
