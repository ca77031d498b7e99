/* Tracks the errors that still hold an entity, which are the game's current problems. */
#include "host.h"

/* Thousands of entities may fail the same way. Past this many bytes, messages are not stored. */
enum { MAX_TEXTS_SIZE = 1 << 18 };

static bool has_failed(const Entity *entity) {
    return entity_is_alive(entity) && (entity->flags & (ENTITY_HELD | ENTITY_DRAW_FAILED));
}

/* The first fault whose entity has not ended or been released since. NULL if there is none. */
static const EntityFault *first_standing(stance_host *host) {
    EntityFaults *faults = &host->entity_faults;
    for (; faults->first < faults->list.count; faults->first++) {
        const EntityFault *fault = &faults->list.items[faults->first];
        if (has_failed(core_entity(&host->core, fault->entity))) return fault;
    }
    faults->list.count = faults->texts.count = faults->first = 0;
    return NULL;
}

void stance_host_note_entity_fault(stance_host *host, const Fault *fault) {
    EntityFaults *faults = &host->entity_faults;
    (void)first_standing(host);
    size_t size = strlen(fault->text) + 1, start = faults->texts.count;
    EntityFault noted = {.entity = fault->entity, .place = fault->place, .text = start};
    if (!noted.entity || start + size > MAX_TEXTS_SIZE ||
        !LIST_RESERVE(&host->memory, faults->texts, start + size) ||
        !LIST_APPEND(&host->memory, faults->list, noted)) {
        faults->has_unlisted = true;
        return;
    }
    memcpy(faults->texts.items + start, fault->text, size);
    faults->texts.count += size;
}

static const Entity *find_unlisted(stance_host *host) {
    const Simulation *play = &host->core.play;
    for (size_t i = 0; host->entity_faults.has_unlisted && i < play->roster.count; i++) {
        if (has_failed(play->roster.items[i])) return play->roster.items[i];
    }
    host->entity_faults.has_unlisted = false;
    return NULL;
}

static void describe_unlisted(const stance_host *host, const Entity *entity, Text *text) {
    const char *machine = core_text(&host->core, entity->chart->name);
    stance_text_add(text, "%s#%llu is held: ", machine, (unsigned long long)entity->number);
    if (entity->chart->flags & CHART_OUTLINE) {
        stance_text_add(text, "no script defines the machine '%s'", machine);
    } else if (host->play_fault.view.text) {
        stance_text_add(text, "one of its callbacks failed. The first error was:\n%s",
                        host->play_fault.text);
    } else {
        stance_text_add(text, "one of its callbacks had failed when the game was saved");
    }
}

/* The latest, since an entity may have been released and have failed again. */
static const EntityFault *fault_of(const stance_host *host, stance_entity entity) {
    const EntityFaults *faults = &host->entity_faults;
    for (size_t i = faults->list.count; i > faults->first; i--) {
        if (faults->list.items[i - 1].entity == entity) return &faults->list.items[i - 1];
    }
    return NULL;
}

static const Entity *first_failed(stance_host *host) {
    const EntityFault *fault = first_standing(host);
    return fault ? core_entity(&host->core, fault->entity) : find_unlisted(host);
}

const stance_problem_info *stance_entity_problem(stance_host *host, stance_entity entity) {
    if (!host) return NULL;
    const Entity *found = entity ? host_entity(host, __func__, entity) : first_failed(host);
    if (!has_failed(found)) return NULL;
    EntityFaults *faults = &host->entity_faults;
    KeptFault *shown = &faults->shown;
    const EntityFault *fault = fault_of(host, entity_id(found));
    if (fault) {
        stance_host_keep_fault(host, shown, faults->texts.items + fault->text, fault->place,
                               host->playing);
    } else {
        Text text = stance_text_over(shown->text, sizeof shown->text);
        describe_unlisted(host, found, &text);
        shown->view = (stance_problem_info){.text = shown->text};
    }
    shown->view.entity = entity_id(found);
    return &shown->view;
}
