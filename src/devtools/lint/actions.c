/* Actions that rules or polls want, and conf.lua does not bind. */
#include "game_conf.h"
#include "lint/linter.h"
#include "stand_ins/stand_ins.h"

#define INPUT_PREFIX "input."
#define RELEASED ".released"

/* Whether `wanted`, which is what follows "input." in a rule, hears this action. */
static bool hears_action(const char *wanted, const char *action) {
    char buffer[MESSAGE_SIZE];
    Text released = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&released, "%s" RELEASED, action);
    size_t length = strlen(wanted);
    if (length && wanted[length - 1] == '*') return strncmp(wanted, buffer, length - 1) == 0;
    return strcmp(wanted, action) == 0 || strcmp(wanted, buffer) == 0;
}

static void warn_of_unbound(Linter *linter, Place place, const char *action, const char *so) {
    const stance_conf *conf = stance_host_conf(linter->host);
    Spelling spelling = {.wanted = action};
    for (size_t i = 0; i < conf->binding_count; i++) {
        stance_spelling_offer(&spelling, conf->bindings[i].action);
    }
    linter_warn(linter, place, spelling.best, "conf.lua does not bind the action '%s', so %s",
                action, so);
}

/* A name such as "2:jump" is one player's action. */
static bool is_action(const Linter *linter, const char *name) {
    const stance_conf *conf = stance_host_conf(linter->host);
    for (size_t i = 0; i < conf->binding_count; i++) {
        const stance_binding *binding = &conf->bindings[i];
        bool names_player = binding->player && name[0] == '0' + binding->player && name[1] == ':';
        if (strcmp(binding->action, names_player ? name + 2 : name) == 0) return true;
    }
    return false;
}

static bool is_action_heard(const Linter *linter, const char *action) {
    char buffer[MESSAGE_SIZE];
    Text event = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&event, INPUT_PREFIX "%s", action);
    if (linter_is_heard(linter, buffer)) return true;
    stance_text_add(&event, RELEASED);
    return linter_is_heard(linter, buffer);
}

/* Catches on("jump") written for on("input.jump"). Silent if the game uses the action anywhere,
 * since it may forward it as an event. */
static void check_bare_action(Linter *linter, Place place, const char *name) {
    if (!is_action(linter, name) || linter_knows(linter, MENTION_SENT, ANY_FILE, name) ||
        linter_knows(linter, MENTION_POLLED, ANY_FILE, name) || is_action_heard(linter, name)) {
        return;
    }
    linter_warn(linter, place, NULL,
                "no script sends '%s'; the action of that name comes as '" INPUT_PREFIX "%s'", name,
                name);
}

static bool is_sent(const Linter *linter, const char *event) {
    size_t length = strcspn(event, "*");
    if (!event[length]) return linter_knows(linter, MENTION_SENT, ANY_FILE, event);
    EACH_ITEM(const Mention, mention, linter->scan.mentions) {
        if (mention->kind == MENTION_SENT &&
            strncmp(linter_text(linter, mention), event, length) == 0) {
            return true;
        }
    }
    return false;
}

static void check_event(Linter *linter, Place place, const char *event) {
    const stance_conf *conf = stance_host_conf(linter->host);
    const char *wanted = event + strlen(INPUT_PREFIX);
    if (strcmp(wanted, "*") == 0) return;
    for (size_t i = 0; i < conf->binding_count; i++) {
        if (hears_action(wanted, conf->bindings[i].action)) return;
    }
    if (is_sent(linter, event)) return;

    char action[MESSAGE_SIZE], so[MESSAGE_SIZE];
    const char *dot = strrchr(wanted, '.');
    bool has_ending = dot && (strcmp(dot, RELEASED) == 0 || strcmp(dot, ".*") == 0);
    Text text = stance_text_over(action, sizeof action);
    stance_text_add(&text, "%.*s", (int)(has_ending ? (size_t)(dot - wanted) : strlen(wanted)),
                    wanted);
    text = stance_text_over(so, sizeof so);
    stance_text_add(&text, "'%s' never comes", event);
    warn_of_unbound(linter, place, action, so);
}

static void check_poll(Linter *linter, const Mention *poll) {
    const Player *player = &linter->host->loader->player;
    const char *name = linter_text(linter, poll);
    if (!player->is_key || player->is_key(name) || is_action(linter, name)) return;
    if (!linter_is_certain(linter, poll)) return;
    warn_of_unbound(linter, poll->place, name, "asking for it will fail");
}

void lint_actions(Linter *linter) {
    if (!linter->host->loader->player.is_present || stand_ins_has_own_input(linter->host)) return;
    EACH_ITEM(const Hearing, hearing, linter->hearings) {
        if (linter_is_full(linter)) return;
        if (text_starts_with(hearing->event, INPUT_PREFIX)) {
            check_event(linter, hearing->place, hearing->event);
        } else {
            check_bare_action(linter, hearing->place, hearing->event);
        }
    }
    EACH_ITEM(const Mention, mention, linter->scan.mentions) {
        if (mention->kind == MENTION_POLLED) check_poll(linter, mention);
    }
}
