#include "input/action_map.h"

#include "input/settings.h"

static const char *setting_of(const InputAction *action, Buffer *name) {
    buffer_print(name, "keys of %s", action->label.bytes);
    return buffer_text(name);
}

/* The settings may come from a later version, so an unknown key name is ignored. */
static void add_key(InputAction *action, const char *name) {
    Key key = key_named(name);
    if (key != NO_KEY) LIST_PUSH(action->keys, key);
}

static void read_keys(InputAction *action, const Buffer *settings) {
    Buffer name = {0}, value = {0};
    if (settings_get(settings, setting_of(action, &name), &value)) {
        buffer_add(&value, " ", 1);
        for (size_t i = 0; i < value.size; i++)
            if (value.bytes[i] == ' ') value.bytes[i] = '\0';
        for (const char *key = NULL; (key = names_next(&value, key));) add_key(action, key);
    } else {
        for (size_t i = 0; i < action->binding->key_count; i++)
            add_key(action, action->binding->keys[i]);
    }
    stance_buffer_free(&name);
    stance_buffer_free(&value);
}

void action_map_build(ActionMap *map, const stance_conf *conf, const Buffer *settings) {
    action_map_free(map);
    for (size_t i = 0; i < conf->binding_count; i++) {
        InputAction action = {.binding = &conf->bindings[i]};
        binding_add_label(action.binding, &action.label);
        buffer_text(&action.label);
        read_keys(&action, settings);
        LIST_PUSH(map->actions, action);
    }
}

void action_map_free(ActionMap *map) {
    for (size_t i = 0; i < map->actions.count; i++) {
        stance_buffer_free(&map->actions.items[i].label);
        LIST_FREE(NULL, map->actions.items[i].keys);
    }
    LIST_FREE(NULL, map->actions);
}

void action_set_keys(const InputAction *action, Buffer *settings, const char *keys) {
    Buffer name = {0};
    settings_set(settings, setting_of(action, &name), keys);
    stance_buffer_free(&name);
}

Key action_key(const InputAction *action, size_t index) {
    Key key = action->keys.items[index];
    bool is_own_pad = key_is_of_pad(key) && key_pad(key) == ANY_PAD;
    return is_own_pad ? key_of_pad(action->binding->player, key_pad_part(key)) : key;
}

/* ---- Labels --------------------------------------------------------------------------------- */

void binding_add_label(const stance_binding *binding, Buffer *text) {
    if (binding->player) buffer_print(text, "%d:", binding->player);
    buffer_print(text, "%s", binding->action);
}

_Static_assert((int)MAX_CONF_PLAYERS <= (int)MAX_PADS && MAX_PADS < 10,
               "a player has a pad and one digit");

static int player_in(const char *label) {
    return label[0] >= '1' && label[0] <= '9' && label[1] == ':' ? label[0] - '0' : 0;
}

const stance_binding *binding_labelled(const stance_conf *conf, const char *label) {
    for (size_t i = 0; i < conf->binding_count; i++) {
        const stance_binding *binding = &conf->bindings[i];
        if (binding->player && binding->player != player_in(label)) continue;
        if (strcmp(binding->action, binding->player ? label + 2 : label) == 0) return binding;
    }
    return NULL;
}

void binding_explain_unknown(const stance_conf *conf, const char *name, Buffer *text) {
    int player = player_in(name);
    Spelling spelling = {.wanted = player ? name + 2 : name};
    const stance_binding *nearest = NULL;
    for (size_t i = 0; i < conf->binding_count; i++) {
        const stance_binding *binding = &conf->bindings[i];
        if (strcmp(binding->action, spelling.wanted) == 0) {
            nearest = binding;
            break;
        }
        stance_spelling_offer(&spelling, binding->action);
        bool is_better = !nearest || nearest->action != spelling.best || binding->player == player;
        if (spelling.best == binding->action && is_better) nearest = binding;
    }
    buffer_print(text, "'%s' is neither an action of conf.lua nor a key", name);
    if (player > conf->player_count) {
        buffer_print(text, "; its `players` has no player %d", player);
    } else if (nearest) {
        buffer_print(text, "; did you mean '");
        binding_add_label(nearest, text);
        buffer_print(text, "'?");
    } else if (key_nearest(name)) {
        buffer_print(text, "; did you mean '%s'?", key_nearest(name));
    }
}

bool record_of_press(Record *record, const stance_conf *conf, const char *name, bool down,
                     Buffer *why) {
    if (binding_labelled(conf, name)) {
        *record = record_of_text(down ? RECORD_PRESS_ACTION : RECORD_RELEASE_ACTION, name);
    } else if (key_exists(name)) {
        *record = record_of_text(down ? RECORD_PRESS : RECORD_RELEASE, name);
    } else {
        binding_explain_unknown(conf, name, why);
        return false;
    }
    return true;
}
