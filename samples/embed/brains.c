#include "world.h"

#include <stdio.h>

stance_host *brains;

static const stance_member BODY[] = {
    STANCE_MEMBER(Enemy, heading, STANCE_C_DOUBLE), STANCE_MEMBER(Enemy, speed, STANCE_C_DOUBLE),
    STANCE_MEMBER(Enemy, alarm, STANCE_C_DOUBLE), STANCE_MEMBER(Enemy, hp, STANCE_C_INT)};

static stance_status look(stance_call *call, void *world) {
    const Enemy *enemy = stance_call_user(call);
    if (!world_sees_hero(world, enemy)) return STANCE_OK;
    return stance_call_return(call, stance_number(world_heading_to_hero(world, enemy)));
}

static stance_status fire(stance_call *call, void *world) {
    world_fire(world, stance_call_user(call));
    return STANCE_OK;
}

static void on_end(void *world, stance_entity brain, void *enemy) {
    if (enemy) world_remove(world, enemy);
}

static void *on_restore(void *context, stance_entity brain, const char *machine) {
    World *world = context;
    for (int i = 0; i < world->enemy_count; i++)
        if (world->enemies[i].brain == brain) return &world->enemies[i];
    return NULL;
}

static void report(void *world, stance_level level, const char *text) {
    fprintf(stderr, "%s\n", text);
}

bool brains_open(World *world, const char *folder) {
    stance_config config = {.size = sizeof config, .context = world, .log = report};
    config.on_end = on_end;
    config.on_restore = on_restore;
    brains = stance_create(&config);
    stance_bind(brains, "body", BODY, sizeof BODY / sizeof *BODY);
    stance_declare(brains, "look", "(user): number? -- The hero's heading, if seen.", look, world);
    stance_declare(brains, "fire", "(user) -- Fires one shot straight ahead.", fire, world);
    return stance_load(brains, folder) == STANCE_OK;
}
