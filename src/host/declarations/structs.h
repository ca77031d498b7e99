/* The game's structs, as stance_bind has described them. */
#ifndef STANCE_STRUCTS_H
#define STANCE_STRUCTS_H

#include "host.h"

typedef struct BoundMember {
    const char *name; /* dotted if it is nested; it lasts as long as the host */
    size_t offset, size;
    stance_c_type type;
    bool is_read_only;
} BoundMember;

typedef LIST(BoundMember) BoundMembers;

/* It never moves, and lasts as long as the host. */
struct BoundStruct {
    const char *name;
    BoundMembers members;
    LIST(Symbol) machines; /* the machines that have this struct; empty means all */
};

/* The struct's start, or NULL if the entity is NULL or has no such body. */
static inline char *struct_of(const BoundStruct *bound, const Entity *entity) {
    if (!entity) return NULL;
    for (size_t i = 0; i < bound->machines.count; i++) {
        if (bound->machines.items[i] == entity->chart->name) return entity->user;
    }
    return bound->machines.count ? NULL : entity->user;
}

void stance_structs_free(stance_host *host);

#endif
