/* Machines, states, tags and files that a script names in a string, and the game does not have. */
#include <lauxlib.h>

#include "lint/linter.h"

static void check_machine(Linter *linter, Place place, const char *name) {
    if (stance_core_machine(linter->core, name, NULL)) return;
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    stance_core_machine(linter->core, name, &why);
    linter_warn(linter, place, NULL, "%s", buffer);
}

static void check_tag(Linter *linter, Place place, const char *name) {
    if (linter_knows(linter, FACT_TAG, ANY_FILE, name)) return;
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    if (!stance_core_knows_tag(linter->core, name, &why))
        linter_warn(linter, place, NULL, "%s", buffer);
}

/* ---- States --------------------------------------------------------------------------------- */

static void offer_paths(const Linter *linter, const Chart *chart, Spelling *spelling) {
    EACH_ITEM(const State, state, chart->states) {
        for (const char *path = core_text(linter->core, state->path); *path; path++) {
            stance_spelling_offer(spelling, path);
            if (!(path = strchr(path, '.'))) break;
        }
    }
}

/* With a `file`, only the machines that are written in it count. */
static void check_state(Linter *linter, Place place, const char *name, Symbol file) {
    if (linter_knows(linter, FACT_STATE, file, name)) return;
    const Core *core = linter->core;
    Spelling spelling = {.wanted = name};
    for (size_t i = 0; i < core->machines.count; i++) {
        const Chart *chart = core->machines.items[i];
        if (file != ANY_FILE && chart->file != file) continue;
        offer_paths(linter, chart, &spelling);
        if (file == ANY_FILE) continue;
        linter_warn(linter, place, spelling.best, "machine '%s' has no state '%s'",
                    core_text(core, chart->name), name);
        return;
    }
    linter_warn(linter, place, spelling.best, "no machine has a state '%s'", name);
}

/* ---- Files ---------------------------------------------------------------------------------- */

typedef struct NearestFile {
    Spelling spelling;
    char name[PATH_SIZE];
} NearestFile;

static bool offer_file(void *context, const char *name) {
    NearestFile *nearest = context;
    if (*name != '.') stance_spelling_offer(&nearest->spelling, name);
    if (nearest->spelling.best != name) return true;
    Text copy = stance_text_over(nearest->name, sizeof nearest->name);
    stance_text_add(&copy, "%s", name);
    nearest->spelling.best = nearest->name;
    return true;
}

static void check_file(Linter *linter, Place place, const char *name) {
    const char *root = linter->host->loader->folder.root;
    if (!*root || linter->host->config.read_file || strstr(name, "..")) return;
    char buffer[PATH_SIZE];
    Text path = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&path, "%s/%s", root, name);
    Stamp stamp = {0};
    stance_system_stamp(buffer, &stamp);
    if (stamp.kind != FILE_MISSING && stance_system_has_exact_case(root, name)) return;

    const char *last = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    NearestFile nearest = {.spelling.wanted = last};
    *strrchr(buffer, '/') = '\0';
    stance_system_list(buffer, offer_file, &nearest);
    path = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&path, "%.*s%s", (int)(last - name), name, nearest.name);
    linter_warn(linter, place, nearest.spelling.best ? buffer : NULL,
                "there is no file '%s' in the game's folder", name);
}

static bool has_script(const Linter *linter, const char *module, const char *ending) {
    char buffer[PATH_SIZE];
    Text path = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&path, "%s", module);
    for (char *dot = buffer; (dot = strchr(dot, '.')) != NULL;) *dot = '/';
    stance_text_add(&path, "%s", ending);
    return stance_sources_find(linter->problems.sources, buffer);
}

/* A bad `require` at the top of a file fails the load, so this finds those in callbacks. */
static void check_module(Linter *linter, Place place, const char *name) {
    lua_getfield(linter->lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    bool is_standard = lua_getfield(linter->lua, -1, name) != LUA_TNIL;
    lua_pop(linter->lua, 2);
    if (is_standard || has_script(linter, name, ".lua") || has_script(linter, name, "/init.lua"))
        return;
    linter_warn(linter, place, NULL, "there is no module '%s' in the game's folder", name);
}

/* ---- All of them ---------------------------------------------------------------------------- */

static void check_mention(Linter *linter, const Mention *mention) {
    const char *name = linter_text(linter, mention);
    Place place = mention->place;
    switch (mention->kind) {
    case MENTION_TARGET:
    case MENTION_OWN_STATE:
        check_state(linter, place, name,
                    linter_is_shared(linter, place.file) ? ANY_FILE : place.file);
        break;
    case MENTION_STATE: check_state(linter, place, name, ANY_FILE); break;
    case MENTION_MACHINE: check_machine(linter, place, name); break;
    case MENTION_TAG: check_tag(linter, place, name); break;
    case MENTION_FILE: check_file(linter, place, name); break;
    case MENTION_FONT:
        if (strchr(name, '.')) check_file(linter, place, name);
        break;
    case MENTION_MODULE: check_module(linter, place, name); break;
    default: break;
    }
}

/* The events that Stance names after a machine or a state. */
static void check_hearing(Linter *linter, const Hearing *hearing) {
    const char *event = hearing->event;
    bool is_ending = text_starts_with(event, "ended.");
    if (!is_ending && !text_starts_with(event, "done.")) return;
    if (strchr(event, '*') || linter_may_be_sent(linter, event)) return;
    if (is_ending) {
        check_machine(linter, hearing->place, strchr(event, '.') + 1);
    } else {
        check_state(linter, hearing->place, strchr(event, '.') + 1, ANY_FILE);
    }
}

void lint_unknown_names(Linter *linter) {
    EACH_ITEM(const Mention, mention, linter->scan.mentions) {
        if (!linter_is_full(linter) && linter_is_certain(linter, mention))
            check_mention(linter, mention);
    }
    EACH_ITEM(const Hearing, hearing, linter->hearings) {
        if (!linter_is_full(linter)) check_hearing(linter, hearing);
    }
}
