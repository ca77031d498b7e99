/* The enemies' brains, which are Stance machines. Only brains.c includes stance.h. */
#ifndef VAULT_BRAINS_H
#define VAULT_BRAINS_H

#include "world.h"

bool brains_open(World *world, const char *folder);
void brains_update(double dt);
void brains_close(void);

bool brain_spawn(Enemy *enemy, const char *machine);
void brain_despawn(const Enemy *enemy);
void brain_read(Enemy *enemy);
void brain_tell(const Enemy *enemy, const char *event);
void brain_hit(const Enemy *enemy, int damage, double from);

/* For the screen: the innermost active state, and the first line of the last report or error. */
const char *brain_state(const Enemy *enemy);
typedef struct Notice {
    char text[120];
    bool is_error;
    int count; /* of all so far */
} Notice;
const Notice *brains_notice(void);

#endif
