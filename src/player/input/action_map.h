/* The actions of conf.lua with their current keys, from conf.lua or from the settings.
 *
 * Outside conf.lua an action goes by its label: "jump" if it is shared, "2:jump" if a player's. */
#ifndef STANCE_ACTION_MAP_H
#define STANCE_ACTION_MAP_H

#include "append.h"
#include "game_conf.h"
#include "input/keys.h"
#include "input/record.h"

typedef struct InputAction {
    const stance_binding *binding;
    Buffer label;   /* a string */
    LIST(Key) keys; /* as written, so "pad:a" is not yet a player's own pad */
} InputAction;

/* All zeroes is an empty one. Its actions are in the order of the bindings. */
typedef struct ActionMap {
    LIST(InputAction) actions;
} ActionMap;

void action_map_build(ActionMap *map, const stance_conf *conf, const Buffer *settings);
void action_map_free(ActionMap *map);

/* Rebinds an action to `keys`, separated by spaces. NULL restores the keys of conf.lua. */
void action_set_keys(const InputAction *action, Buffer *settings, const char *keys);

/* The key that one of an action's keys stands for: a player's "pad:" is that player's pad. */
Key action_key(const InputAction *action, size_t index);

void binding_add_label(const stance_binding *binding, Buffer *text);

/* NULL if no action has this label. */
const stance_binding *binding_labelled(const stance_conf *conf, const char *label);

/* Adds "'x' is neither an action of conf.lua nor a key", with the nearest spelling. */
void binding_explain_unknown(const stance_conf *conf, const char *name, Buffer *text);

/* Makes a record that borrows `name`, which is an action's label, else a key. If it is neither, the
 * error goes in `why`. */
bool record_of_press(Record *record, const stance_conf *conf, const char *name, bool down,
                     Buffer *why);

#endif
