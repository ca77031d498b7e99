#include "brains.h"

#include <stance.h>
#include <stdio.h>

static void report(void *context, stance_level level, const char *text);

/* ==== THE GLUE BEGINS ========================================================================= */

static stance_host *host;
static stance_key heading_key, speed_key, hp_key, alarm_key;

/* Scripts call these two. The caller's `user` is its Enemy; there is none while a file loads. */
static stance_status look(stance_call *call, void *world) {
    const Enemy *enemy = stance_call_user(call);
    if (!enemy || !world_sees_hero(world, enemy)) return STANCE_OK;
    return stance_call_return(call, stance_number(world_heading_to_hero(world, enemy)));
}

static stance_status fire(stance_call *call, void *world) {
    if (!stance_call_user(call)) return stance_call_fail(call, "only an enemy has a gun");
    world_fire(world, stance_call_user(call));
    return STANCE_OK;
}

/* A brain has reached its final state. */
static void on_end(void *world, stance_entity brain, void *enemy) {
    (void)brain;
    if (enemy) world_remove(world, enemy);
}

bool brains_open(World *world, const char *folder) {
    host = stance_create(&(stance_config){
        .size = sizeof(stance_config), .context = world, .log = report, .on_end = on_end});
    heading_key = stance_key_id(host, "heading"), speed_key = stance_key_id(host, "speed");
    hp_key = stance_key_id(host, "hp"), alarm_key = stance_key_id(host, "alarm");
    stance_define(host, "look", look, world);
    stance_define(host, "fire", fire, world);
    return stance_load(host, folder) == STANCE_OK;
}

void brains_update(double dt) {
    stance_watch(host);
    stance_update(host, dt);
}

bool brain_spawn(Enemy *enemy, const char *machine) {
    stance_field fields[] = {{"heading", stance_number(enemy->heading)}};
    return (enemy->brain = stance_spawn(host, machine, enemy, fields, 1)) != 0;
}

void brain_read(Enemy *enemy) {
    enemy->heading = stance_get_number(host, enemy->brain, heading_key, 0);
    enemy->speed = stance_get_number(host, enemy->brain, speed_key, 0);
    enemy->hp = stance_get_number(host, enemy->brain, hp_key, 0);
    enemy->alarm = stance_get_number(host, enemy->brain, alarm_key, 0);
}

void brain_tell(const Enemy *enemy, const char *event) {
    stance_send(host, enemy->brain, stance_event_id(host, event), NULL, 0);
}

void brain_hit(const Enemy *enemy, int damage, double from) {
    stance_field hit[] = {{"damage", stance_integer(damage)}, {"from", stance_number(from)}};
    stance_send(host, enemy->brain, stance_event_id(host, "hit"), hit, 2);
}

void brain_despawn(const Enemy *enemy) {
    stance_despawn(host, enemy->brain);
}

void brains_close(void) {
    stance_destroy(host);
}

/* ==== THE GLUE ENDS. The rest puts states and reports on the screen. ========================== */

static Notice notice;

static void report(void *context, stance_level level, const char *text) {
    (void)context;
    FILE *stream = level == STANCE_PRINT ? stdout : stderr;
    fprintf(stream, "%s\n", text);
    fflush(stream);
    if (level == STANCE_PRINT) return;
    size_t length = strcspn(text, "\n"), room = sizeof notice.text - sizeof "...";
    snprintf(notice.text, sizeof notice.text, "%.*s%s", (int)(length > room ? room : length), text,
             length > room ? "..." : "");
    notice.is_error = level == STANCE_ERROR;
    notice.count++;
}

const Notice *brains_notice(void) {
    return &notice;
}

const char *brain_state(const Enemy *enemy) {
    /* Parents are numbered before their children, so the last active state is a leaf. */
    int leaf = 0;
    const stance_activity *activity;
    for (int state = 0; (activity = stance_activity_at(host, enemy->brain, state)); state++)
        if (activity->active) leaf = state;
    const stance_entity_info *entity = stance_inspect(host, enemy->brain);
    const stance_state_info *info = entity ? stance_state_at(host, entity->machine, leaf) : NULL;
    return info ? info->name : "";
}
