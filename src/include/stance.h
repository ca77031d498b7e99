/* Stance: a host for state machines written in Lua. This header is the reference for C and C++.
 *
 * These rules hold for every function unless its comment says otherwise.
 *
 * Threads    A host is used by one thread at a time. Hosts share nothing.
 * Ownership  The host copies what it needs of its arguments before it returns, and owns every
 *            pointer that it hands out. You free nothing but the host itself.
 * Failure    A function that fails returns a status, 0, false or NULL, and leaves the reason in
 *            stance_error. A NULL host is such a failure too. Nothing aborts, prints or longjmps.
 * When       "Inside a callback" is any time the host has called out to you: a game function, the
 *            log, a notice, the trace or a visitor. A function marked [outside] answers
 *            STANCE_BUSY there. One marked [changes] does so while a file loads, in a guard, a
 *            condition or a draw, and in the log and the trace. The others may be called at any
 *            time, except from the allocator and the file reader, which must not call the host.
 *            Every callback must return: let no exception or longjmp leave one.
 * Growth     Enums and structs only ever gain members at their end. */
#ifndef STANCE_H
#define STANCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define STANCE_VERSION_MAJOR 0
#define STANCE_VERSION_MINOR 1
#define STANCE_VERSION_PATCH 0
#define STANCE_VERSION "0.1.0"

/* On Windows, define STANCE_DLL to use the DLL; the CMake targets and pkg-config do. */
#if defined(_WIN32) && defined(STANCE_BUILD_DLL)
#define STANCE_API __declspec(dllexport)
#elif defined(_WIN32) && defined(STANCE_DLL)
#define STANCE_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define STANCE_API __attribute__((visibility("default")))
#else
#define STANCE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct stance_host stance_host;

/* An index and a generation: never 0, and stale once its entity has ended. A despawned entity is
 * dead at once, but can be inspected and keeps its fields until its exits and on_end have run. */
typedef uint64_t stance_entity;
/* An event's name, looked up once. Never 0. */
typedef uint32_t stance_event;
/* A field's name, looked up once. Never 0. */
typedef uint32_t stance_key;
/* A handle to a Lua table. One given to a callback lasts until that returns; any other, until the
 * next call that runs scripts. After that it is stale. */
typedef uint64_t stance_table;

/* Stands for the table `world` where fields are read and written. */
#define STANCE_WORLD UINT64_MAX

typedef enum stance_status {
    STANCE_OK = 0,
    STANCE_SCRIPT_ERROR, /* a script did not load, or a callback failed */
    STANCE_BAD_ARGUMENT, /* NULL, NaN, a negative time, a value of the wrong type */
    STANCE_NOT_FOUND,    /* no machine, state or folder of that name */
    STANCE_STALE,        /* the entity has ended, or the table handle has expired */
    STANCE_BUSY,         /* not allowed inside this callback */
    STANCE_NO_MEMORY,    /* the allocator or the memory limit refused */
    STANCE_LIMIT,        /* another limit of stance_config was reached */
    STANCE_BAD_DATA      /* a save cannot be written or read */
} stance_status;

typedef enum stance_level {
    STANCE_PRINT, /* a script's print, without the newline */
    STANCE_INFO,  /* what a reload or a restore changed */
    STANCE_WARNING,
    STANCE_ERROR
} stance_level;

/* ---- Values --------------------------------------------------------------------------------- */

typedef enum stance_type {
    STANCE_NIL,
    STANCE_BOOLEAN,
    STANCE_INTEGER,
    STANCE_NUMBER,
    STANCE_STRING,
    STANCE_ENTITY, /* the `self` of an entity; 0 when read after the entity has ended */
    STANCE_TABLE,
    STANCE_FIELDS, /* only to Lua: a new table, built from fields */
    STANCE_OTHER   /* only from Lua: a function, say */
} stance_type;

struct stance_field;

/* A string from the host ends in a NUL, and lasts as long as a table handle or until its field is
 * written. */
typedef struct stance_value {
    stance_type type;
    union {
        bool boolean;
        int64_t integer;
        double number;
        struct {
            const char *text;
            size_t length;
        } string;
        stance_entity entity;
        stance_table table;
        struct {
            const struct stance_field *items;
            size_t count;
        } fields;
    } as;
} stance_value;

/* Fields become a table, in which those with a NULL name form the list part. As a payload, zero
 * fields give nil, and a single unnamed field gives that plain value. */
typedef struct stance_field {
    const char *name;
    stance_value value;
} stance_field;

/* These build values. They borrow their pointers, which must last until the value is passed on. */
static inline stance_value stance_nil(void) {
    stance_value value;
    value.type = STANCE_NIL;
    value.as.fields.items = NULL;
    value.as.fields.count = 0;
    return value;
}

static inline stance_value stance_boolean(bool boolean) {
    stance_value value = stance_nil();
    value.type = STANCE_BOOLEAN;
    value.as.boolean = boolean;
    return value;
}

static inline stance_value stance_integer(int64_t integer) {
    stance_value value = stance_nil();
    value.type = STANCE_INTEGER;
    value.as.integer = integer;
    return value;
}

static inline stance_value stance_number(double number) {
    stance_value value = stance_nil();
    value.type = STANCE_NUMBER;
    value.as.number = number;
    return value;
}

static inline stance_value stance_string(const char *text) {
    stance_value value = stance_nil();
    value.type = STANCE_STRING;
    value.as.string.text = text;
    value.as.string.length = text ? strlen(text) : 0;
    return value;
}

static inline stance_value stance_self(stance_entity entity) {
    stance_value value = stance_nil();
    value.type = STANCE_ENTITY;
    value.as.entity = entity;
    return value;
}

static inline stance_value stance_fields(const stance_field *items, size_t count) {
    stance_value value = stance_nil();
    value.type = STANCE_FIELDS;
    value.as.fields.items = items;
    value.as.fields.count = count;
    return value;
}

/* ---- The host ------------------------------------------------------------------------------- */

/* Start from STANCE_CONFIG_INIT. Zero or NULL in any field means its default. Every callback gets
 * `context`, and the texts and values that it is given last until it returns. */
typedef struct stance_config {
    size_t size;
    void *context;
    void (*log)(void *context, stance_level level, const char *text);

    /* A script called emit. `payload` is never NULL. */
    void (*on_emit)(void *context, stance_entity from, stance_event event,
                    const stance_value *payload);
    /* An entity is about to enter its first states: the place for stance_set_user. */
    void (*on_spawn)(void *context, stance_entity entity, const char *machine);
    /* An entity has ended and its exits have run: the last chance to read its fields, and the
     * place to free its `user`. That is NULL if stance_despawn ended it. */
    void (*on_end)(void *context, stance_entity entity, void *user);

    /* As realloc, except that a `new_size` of 0 frees and returns NULL. `old_size` is 0 when
     * `block` is NULL. All of the host's memory comes from here, Lua's included. */
    void *(*allocate)(void *context, void *block, size_t old_size, size_t new_size);

    /* Set both to load from packed assets; the host then never touches the disk. `list_file` gives
     * the paths ("enemies/orc.lua") for index 0, 1, ... and then NULL. `read_file` lends a file's
     * bytes. Either result must last until the next call of that function. */
    const char *(*list_file)(void *context, size_t index);
    bool (*read_file)(void *context, const char *path, const void **bytes, size_t *size);

    uint64_t seed; /* of math.random */

    size_t max_memory;      /* bytes; 512 MiB */
    size_t max_script_size; /* bytes of one file; 16 MiB */
    uint32_t max_entities;  /* 1,000,000 */
    uint32_t max_events;    /* queued, raised, delayed and deferred together; 1,000,000 */
    uint32_t max_chain;     /* steps that cause each other at once; 1,000, and at most 65,000 */
    uint32_t max_nesting;   /* of states, and of lists of beats; 64, and at most 200 */

    /* The watchdog costs scripts a few percent, or more in a game that calls stance_lua. Without
     * it, stop runaway ones with stance_interrupt. */
    bool no_watchdog;
    /* How long one callback, or the loading of one file, may run; 1 s. */
    double watchdog_seconds;

    /* Returns the `user` of an entity that stance_restore has brought back. It is called for each,
     * in spawn order, before any script runs. It may read fields, and change nothing. */
    void *(*on_restore)(void *context, stance_entity entity, const char *machine);
    /* Set it in a shipped game: the host then never writes to the scripts' folder. Otherwise a game
     * that uses stance_declare or stance_bind keeps .stance/definitions/c_game.lua there up to
     * date, from which the editor, `stance check` and `stance test` learn its names. */
    size_t no_definitions; /* true or false; a size_t so that the struct has no end padding */
} stance_config;

#define STANCE_CONFIG_INIT                                                                         \
    { sizeof(stance_config), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }

/* The library's version, as STANCE_VERSION is the header's. Static. */
STANCE_API const char *stance_version(void);

/* A NULL `config` means the defaults. Returns NULL when memory runs out, `config` is invalid or
 * another Lua in the program has displaced Stance's, and then logs the reason. */
STANCE_API stance_host *stance_create(const stance_config *config);

/* Frees everything, and runs no script and no notice. NULL is allowed. [outside] */
STANCE_API void stance_destroy(stance_host *host);

/* The last error message, or "". Never NULL. Lasts until the next failure. */
STANCE_API const char *stance_error(const stance_host *host);

/* Extra log listeners, for tools. They follow the rules of stance_add_trace. */
typedef void (*stance_log_listener)(void *context, stance_level level, const char *text);
STANCE_API stance_status stance_add_log(stance_host *host, stance_log_listener listener,
                                        void *context);
STANCE_API void stance_remove_log(stance_host *host, stance_log_listener listener, void *context);

/* Silences only the config's `log`, for example while frames are being replayed. */
STANCE_API void stance_mute_log(stance_host *host, bool muted);

/* ---- Scripts -------------------------------------------------------------------------------- */

/* Loads the game in `folder`; with a file reader, `folder` is only a name. After a failure the host
 * remembers the folder, so a reload can recover. A later load is a reload from that folder.
 * [outside] */
STANCE_API stance_status stance_load(stance_host *host, const char *folder);

/* Reloads whatever has changed, now, all or nothing. While the scripts are broken it fails, and the
 * old code plays on. A callback that fails meanwhile holds its entity, and the status is still
 * STANCE_OK. [outside] */
STANCE_API stance_status stance_reload(stance_host *host);

/* Call once a frame: reloads when edits have stayed unchanged for 30 ms. A broken edit fails only
 * the call that tried to load it. [outside] */
STANCE_API stance_status stance_watch(stance_host *host);

/* Re-enters the active leaves of the machines in the files last edited. [outside] */
STANCE_API stance_status stance_reenter(stance_host *host);

/* Counts successful loads and reloads: 0 before the first. */
STANCE_API uint64_t stance_revision(const stance_host *host);

typedef struct stance_problem_info {
    const char *text;     /* as the log got it: "file:line: message", then lines of detail */
    const char *file;     /* within the game's folder, or NULL */
    int line;             /* or 0 */
    const char *source;   /* that line of the file, or NULL */
    stance_entity entity; /* the held entity; 0 for a load error */
} stance_problem_info;

/* What is wrong now: why the scripts on disk do not load, else the earliest error that still holds
 * an entity or stops its drawing. NULL if nothing is wrong, which is not a failure. It is cheap
 * enough for every frame, and lasts until the next call of this function or of any that runs
 * scripts. */
STANCE_API const stance_problem_info *stance_problem(stance_host *host);

/* The same for one entity's error, whether or not the scripts load; with 0, for the earliest. */
STANCE_API const stance_problem_info *stance_entity_problem(stance_host *host,
                                                            stance_entity entity);

/* ---- Time ----------------------------------------------------------------------------------- */

/* Moves time on by `dt` seconds, which may be 0. If a callback fails, its entity is held, the
 * update still completes, and the status is STANCE_SCRIPT_ERROR. [outside] */
STANCE_API stance_status stance_update(stance_host *host, double dt);

/* Runs the draw callbacks. [outside] */
STANCE_API stance_status stance_draw(stance_host *host);

/* The host's clock, in seconds. */
STANCE_API double stance_time(const stance_host *host);

/* As set_time_scale in Lua. With `seconds` of 0 the scale does not expire. [changes] */
STANCE_API stance_status stance_set_time_scale(stance_host *host, stance_entity entity,
                                               double scale, double seconds);

/* Stops the script that is running, with an error that pcall cannot catch, and does nothing if
 * none is. Safe in a signal handler on the host's thread. */
STANCE_API void stance_interrupt(stance_host *host);

/* 0 while no script runs, else a number that changes with each callback. A timer that reads the
 * same one for too long has found a runaway loop. Safe in a signal handler on the host's thread. */
STANCE_API uint32_t stance_running(const stance_host *host);

/* ---- Entities ------------------------------------------------------------------------------- */

/* `fields` go into `self`, over the machine's `data`. `user` stays yours; the host only hands it
 * back. Outside a callback the entity has entered on return, and the events that this caused are
 * handled too, unless earlier ones are still queued. Inside one it enters when the step ends.
 * Returns 0 if no entity was made; one whose `enter` fails is made, and held. [changes] */
STANCE_API stance_entity stance_spawn(stance_host *host, const char *machine, void *user,
                                      const stance_field *fields, size_t count);

/* The entity is dead and its `user` forgotten at once, so you may free that. Its exits run before
 * this returns, or inside a callback when the step ends. [changes] */
STANCE_API stance_status stance_despawn(stance_host *host, stance_entity entity);

/* As stance_despawn, but the entity keeps its `user`: its exits can still call game functions, and
 * on_end then hands it back to be freed. [changes] */
STANCE_API stance_status stance_end(stance_host *host, stance_entity entity);

/* Drops all entities, events and fields of `world`, and restarts the clock and math.random. It runs
 * no script, but does call on_end, which may then change nothing. Old handles stay stale.
 * [outside] */
STANCE_API stance_status stance_clear(stance_host *host);

/* False for a stale entity, which here is not a failure. */
STANCE_API bool stance_alive(const stance_host *host, stance_entity entity);

/* Whether a state, given by name or dotted path, is active. An unknown one is a failure. */
STANCE_API bool stance_is_in(stance_host *host, stance_entity entity, const char *state);

/* The names of the innermost active states, as "running, swinging". NULL on failure. Lasts until
 * the next call of this function. */
STANCE_API const char *stance_states(stance_host *host, stance_entity entity);

/* Whether one of its active states has the tag. A tag that no machine has is a failure. */
STANCE_API bool stance_has_tag(stance_host *host, stance_entity entity, const char *tag);

/* Gives an entity to a player, from 1 to 255: it then hears and polls that player's actions and the
 * shared ones. With 0 it hears everyone's again. [changes] */
STANCE_API stance_status stance_set_player(stance_host *host, stance_entity entity, int player);

/* Releases an entity that an error holds, as a successful reload would; with 0, all of them. If it
 * fails again at once, it is held again, and the status is STANCE_SCRIPT_ERROR. [outside] */
STANCE_API stance_status stance_unhold(stance_host *host, stance_entity entity);

/* Puts an entity in a state, as a rule on its root would. Fails if the entity is held or frozen.
 * [outside] */
STANCE_API stance_status stance_force(stance_host *host, stance_entity entity, const char *state);

/* Writes up to `capacity` living entities in spawn order, and returns how many there are in all.
 * A NULL `machine` means every machine. */
STANCE_API size_t stance_entities(stance_host *host, const char *machine, stance_entity *entities,
                                  size_t capacity);

/* The living entity with this number, the 7 of "orc#7", or 0, which is not a failure. */
STANCE_API stance_entity stance_entity_numbered(const stance_host *host, uint64_t number);

/* The game's own pointer for an entity. It is not saved: on_restore supplies it again. */
STANCE_API void *stance_user(stance_host *host, stance_entity entity);
STANCE_API stance_status stance_set_user(stance_host *host, stance_entity entity, void *user);

/* ---- Events --------------------------------------------------------------------------------- */

/* Both the id and the name last as long as the host, through reloads and restores. */
STANCE_API stance_event stance_event_id(stance_host *host, const char *name);
STANCE_API const char *stance_event_name(stance_host *host, stance_event event);

/* Queues an event for the next update. [changes] */
STANCE_API stance_status stance_send(stance_host *host, stance_entity to, stance_event event,
                                     const stance_field *payload, size_t count);

/* Queues an event for every running entity, in spawn order. [changes] */
STANCE_API stance_status stance_broadcast(stance_host *host, stance_event event,
                                          const stance_field *payload, size_t count);

/* Queues an event and delivers the whole queue, so it is handled on return, unless its entity is
 * held or frozen: then it waits. [outside] */
STANCE_API stance_status stance_dispatch(stance_host *host, stance_entity to, stance_event event,
                                         const stance_field *payload, size_t count);

/* Tells the host whether an action is down. Only a change counts, so you may call it on every
 * frame. Entities then hear "input.jump" or "input.jump.released", which is handled on return, and
 * scripts can poll with input.down and input.axis. Unlike a broadcast, one press never acts twice,
 * and a release waits for a frozen entity that heard the press. `player` is 0 for a shared action;
 * any other value is also the event's payload. What is down is part of a save. [outside] */
STANCE_API stance_status stance_input(stance_host *host, const char *action, int player, bool down);

/* ---- Fields of `self` and `world` ----------------------------------------------------------- */

/* Lasts as long as the host, through reloads and restores. */
STANCE_API stance_key stance_key_id(stance_host *host, const char *name);

/* `owner` is an entity or STANCE_WORLD. No metamethod runs, and a missing field is nil. */
STANCE_API stance_status stance_get(stance_host *host, stance_entity owner, stance_key key,
                                    stance_value *value);

/* An integer or a float. Anything else is a failure, and gives `fallback`. */
STANCE_API double stance_get_number(stance_host *host, stance_entity owner, stance_key key,
                                    double fallback);

/* [changes] */
STANCE_API stance_status stance_set(stance_host *host, stance_entity owner, stance_key key,
                                    stance_value value);

/* A handle to `self` or `world`. Returns 0 on failure. */
STANCE_API stance_table stance_table_of(stance_host *host, stance_entity owner);

/* Reads a table by a key of any type: stance_string("damage"), stance_integer(1). */
STANCE_API stance_status stance_table_get(stance_host *host, stance_table table, stance_value key,
                                          stance_value *value);

/* Writes a field of a table. No metamethod runs. [changes] */
STANCE_API stance_status stance_table_set(stance_host *host, stance_table table, stance_value key,
                                          stance_value value);

/* Visits a table in the order of `pairs`, until `visit` returns false. An entity that it spawns or
 * despawns outside any step enters or exits when the last visit is over. */
STANCE_API stance_status stance_table_each(stance_host *host, stance_table table,
                                           bool (*visit)(void *context, const stance_value *key,
                                                         const stance_value *value),
                                           void *context);

/* ---- Game functions ------------------------------------------------------------------------- */

/* One call from Lua. It lasts until the game function returns. */
typedef struct stance_call stance_call;

/* Any status but STANCE_OK becomes an error in the script that called. The message is the one given
 * to stance_call_fail, else that of the last function here that failed during the call. */
typedef stance_status (*stance_function)(stance_call *call, void *context);

/* Gives scripts a global function, which outlives reloads. A name such as "level.is_wall" puts it
 * in a table, which scripts cannot change. Defining a name again replaces your function; a name of
 * Stance's own is refused. `context` stays yours, and must outlive the host. [outside] */
STANCE_API stance_status stance_define(stance_host *host, const char *name,
                                       stance_function function, void *context);

/* As stance_define, with a signature. The host checks each call against it before your function
 * runs, and describes the function to the editor and to the tools:
 *
 *     "(user, speed: number, kind?: string): boolean -- Fires, unless the gun is hot."
 *
 * `user` comes first and is no argument: it says that stance_call_user must not be NULL. The types
 * are number, integer, string, boolean, table, entity, function and any, and `?` allows nil. More
 * arguments than these are let through, as in Lua; a last `...` tells the editor that you want
 * them. The results and the comment may be left out. [outside] */
STANCE_API stance_status stance_declare(stance_host *host, const char *name, const char *signature,
                                        stance_function function, void *context);

/* The host, the entity whose callback made the call, and that entity's `user`. While a file loads
 * there is no entity. After stance_despawn there is no `user`. */
STANCE_API stance_host *stance_call_host(const stance_call *call);
STANCE_API stance_entity stance_call_entity(const stance_call *call);
STANCE_API void *stance_call_user(const stance_call *call);

/* Arguments count from 0, and one past the end is nil. */
STANCE_API size_t stance_call_count(const stance_call *call);
STANCE_API stance_value stance_call_argument(stance_call *call, size_t index);

/* An argument that must have this type. One that does not gives 0 or "", and makes the call fail
 * when it returns, with a message that names the function and what it wanted. */
STANCE_API double stance_call_number(stance_call *call, size_t index);
STANCE_API const char *stance_call_string(stance_call *call, size_t index);

/* Adds a result; call it again for more. */
STANCE_API stance_status stance_call_return(stance_call *call, stance_value value);

/* Sets the error message. Return this function's result from your game function. */
STANCE_API stance_status stance_call_fail(stance_call *call, const char *message);

/* ---- The game's structs --------------------------------------------------------------------- */

typedef enum stance_c_type {
    STANCE_C_BOOL = 1,
    STANCE_C_INT, /* or an enum */
    STANCE_C_UNSIGNED,
    STANCE_C_FLOAT,
    STANCE_C_DOUBLE,
    STANCE_C_INT8,
    STANCE_C_INT16,
    STANCE_C_INT32,
    STANCE_C_INT64,
    STANCE_C_UINT8,
    STANCE_C_UINT16,
    STANCE_C_UINT32,
    STANCE_C_UINT64,
    STANCE_C_CHARS,  /* an array that holds a string and its NUL */
    STANCE_C_STRING, /* a `const char *`, which scripts can only read; NULL is nil */
    STANCE_C_ENTITY  /* a stance_entity, which scripts see as its `self`; a stale one is nil */
} stance_c_type;

/* Add it to a type: STANCE_C_INT | STANCE_READ_ONLY. */
#define STANCE_READ_ONLY 0x100

/* Make these with the macros below. */
typedef struct stance_member {
    const char *name;
    size_t offset, size;
    unsigned type; /* a stance_c_type, and flags */
} stance_member;

/* A member may be nested. STANCE_MEMBER(Enemy, rect.x, STANCE_C_FLOAT) is `body.rect.x` to scripts,
 * and STANCE_MEMBER_AS(Enemy, rect.x, STANCE_C_FLOAT, "x") is `body.x`. */
#define STANCE_MEMBER(Struct, member, type) STANCE_MEMBER_AS(Struct, member, type, #member)
#define STANCE_MEMBER_AS(Struct, member, type, name)                                               \
    {                                                                                              \
        name, offsetof(Struct, member), sizeof(((Struct *)0)->member),                             \
            (unsigned)(type) | STANCE_SEEN_TYPE(((Struct *)0)->member)                             \
    }

/* An int and a float have the same size, but from C11 on the compiler can tell them apart. */
#define STANCE_SEEN_FLOATING 0x200U
#define STANCE_SEEN_OTHER 0x400U
#if defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define STANCE_SEEN_TYPE(member)                                                                   \
    _Generic(member, float                                                                         \
             : STANCE_SEEN_FLOATING, double                                                        \
             : STANCE_SEEN_FLOATING, default                                                       \
             : STANCE_SEEN_OTHER)
#else
#define STANCE_SEEN_TYPE(member) 0U
#endif

/* Gives scripts the struct that each entity's `user` points to, as the global `name`. In a callback
 * `body.hp` is that entity's member, and `body(other).hp` is another's. It is an error in the
 * script to write a value of the wrong type, NaN, or one that the member cannot hold; to write in a
 * guard, a condition or a draw; and to use the members of an entity with no `user`. Binding a name
 * again replaces its members. [outside] */
STANCE_API stance_status stance_bind(stance_host *host, const char *name,
                                     const stance_member *members, size_t count);

/* By default a binding assumes that every `user` points to its struct. If yours have several types,
 * call this for each machine whose entities use this struct; other entities then have no such body.
 * [outside] */
STANCE_API stance_status stance_bind_only(stance_host *host, const char *name, const char *machine);

typedef struct stance_member_info {
    const char *binding; /* "body" */
    const char *name;    /* "rect.x" */
    stance_c_type type;
    bool read_only;
} stance_member_info;

/* For tools: the members of all bindings, numbered in the order bound. NULL past the last. What it
 * returns lasts until it is called again. */
STANCE_API const stance_member_info *stance_member_at(stance_host *host, int member);

/* Reads a member as a script would. STANCE_NOT_FOUND if the entity has no such body. A string lasts
 * until the next call of this function, or until the game changes it. */
STANCE_API stance_status stance_member_get(stance_host *host, stance_entity entity, int member,
                                           stance_value *value);
/* [changes] */
STANCE_API stance_status stance_member_set(stance_host *host, stance_entity entity, int member,
                                           stance_value value);

/* ---- Saves ---------------------------------------------------------------------------------- */

/* The bytes are the host's, and last until the next save. [outside] */
STANCE_API stance_status stance_save(stance_host *host, const void **bytes, size_t *size);

/* Replaces the running game, all or nothing, and migrates it to the scripts now loaded. Handles
 * from the time of the save are valid again, with the `user` that on_restore gives. Forget all
 * others: they may now, or after later spawns, mean other entities. on_spawn and on_end are not
 * called for the entities that it swaps. A callback that fails meanwhile holds its entity, and the
 * status is still STANCE_OK. [outside] */
STANCE_API stance_status stance_restore(stance_host *host, const void *bytes, size_t size);

/* ---- Looking at charts ----------------------------------------------------------------------
 * Each function here and in the next section returns NULL past the last item, which is no failure.
 * What it returns lasts until it is called again, or until the next call that runs scripts. */

#define STANCE_NONE (-1) /* no state, no rule */

typedef struct stance_machine_info {
    const char *name;
    const char *file; /* within the game's folder */
    int state_count;
    int rule_count;
    uint64_t revision; /* changes when a reload replaces the chart, and with it these numbers */
} stance_machine_info;

typedef enum stance_pick {
    STANCE_PICK_NONE,
    STANCE_PICK_BEST,
    STANCE_PICK_RANDOM,
    STANCE_PICK_VARIED
} stance_pick;

/* States are numbered in the order written, parents first. The root is 0. */
typedef struct stance_state_info {
    const char *name;
    const char *path; /* dotted, without the root; "" for the root */
    const char *file;
    int line;
    int parent;
    const int *initial; /* the states entered by default; for a history, its default */
    int initial_count;
    int sequence_count;
    bool parallel, final, scene, overlay, history, deep;
    const char *const *tags; /* its own */
    int tag_count;
    stance_pick pick;
    bool committed, has_weight;
    bool weight_is_function; /* else it is `weight` */
    double weight;
    const char *extends; /* the name of the machine or state that it is a variant of, or NULL */
} stance_state_info;

typedef enum stance_trigger {
    STANCE_TRIGGER_ON,
    STANCE_TRIGGER_AFTER,
    STANCE_TRIGGER_EVERY,
    STANCE_TRIGGER_WHEN,
    STANCE_TRIGGER_DONE,
    STANCE_TRIGGER_LISTEN,
    STANCE_TRIGGER_IGNORE,
    STANCE_TRIGGER_DEFER
} stance_trigger;

typedef enum stance_move {
    STANCE_MOVE_NONE,
    STANCE_MOVE_TO,
    STANCE_MOVE_PUSH,
    STANCE_MOVE_REPLACE,
    STANCE_MOVE_POP
} stance_move;

typedef struct stance_rule_info {
    int state; /* the state that has the rule */
    const char *file;
    int line;
    stance_trigger trigger;
    const char *const *events;
    int event_count;
    double seconds; /* negative if there are none, or a function gives them */
    stance_move move;
    const int *targets;
    int target_count;
    bool has_guard, has_action, reenter;
    bool urgent;
} stance_rule_info;

/* Machines come in order of name. */
STANCE_API const stance_machine_info *stance_machine_at(stance_host *host, int index);
STANCE_API const stance_state_info *stance_state_at(stance_host *host, const char *machine,
                                                    int state);
STANCE_API const stance_rule_info *stance_rule_at(stance_host *host, const char *machine, int rule);

/* A rule's functions as its script spells them, such as "is_dead" or "self.hp <= 0". Each is "" if
 * the rule has none, or its text cannot be found for sure. */
typedef struct stance_rule_text {
    const char *trigger; /* the condition of a `when`, or the function for seconds */
    const char *guard;
    const char *action;
} stance_rule_text;

/* It reads the script's source, so cache the result until the machine's revision changes. */
STANCE_API const stance_rule_text *stance_rule_text_at(stance_host *host, const char *machine,
                                                       int rule);

/* ---- Looking at entities -------------------------------------------------------------------- */

typedef struct stance_entity_info {
    const char *machine;
    uint64_t number;       /* its place in spawn order, from 1: the 7 of "orc#7" */
    stance_entity spawner; /* whose callback spawned it; 0 if none did, or that one has ended */
    stance_entity owner;   /* whose scene it is in, or 0 */
    double now;            /* its clock */
    double time_scale;     /* all scales multiplied */
    bool frozen, held;
    int player; /* or 0 */
} stance_entity_info;

typedef struct stance_activity {
    bool active, suspended;
    int beneath; /* the state that this one was pushed over */
    double elapsed;
} stance_activity;

typedef enum stance_wait_kind {
    STANCE_WAIT_TIMER,
    STANCE_WAIT_SEQUENCE,
    STANCE_WAIT_DEFERRED, /* an event kept by `defer` */
    STANCE_WAIT_DELAYED,  /* an event sent with a delay; `seconds` is the time left */
    STANCE_WAIT_KEPT      /* an event that waits because the entity is frozen or held */
} stance_wait_kind;

typedef struct stance_wait {
    stance_wait_kind kind;
    int state; /* of a timer or a sequence */
    int rule;  /* of a timer */
    /* The event; or "after", "every", or the beat that a sequence is at, such as "wait_for". */
    const char *name;
    const char *event;    /* that a wait_for wants, else NULL */
    int beat, beat_count; /* a sequence's place, from 0, not counting lists */
    double elapsed;
    double seconds; /* the whole wait, or negative if it has no set end */
} stance_wait;

/* The last result of a `when` rule. */
typedef enum stance_verdict {
    STANCE_VERDICT_UNASKED, /* not evaluated since entry, or its state is inactive */
    STANCE_VERDICT_FALSE,   /* its condition or its guard */
    STANCE_VERDICT_TRUE,    /* so it was taken, or its target is active already */
    STANCE_VERDICT_WAITING, /* true, but it would leave a committed state */
    STANCE_VERDICT_LATCHED, /* true, but it has pushed, and has not been false since */
    STANCE_VERDICT_HIDDEN   /* not evaluated, because of a `when` above it */
} stance_verdict;

typedef struct stance_when {
    stance_verdict verdict;
    int hidden_by; /* a rule, or STANCE_NONE */
    int waits_on;  /* the committed state, or STANCE_NONE */
} stance_when;

/* It runs no script. NULL too for a rule that is not a `when`. */
STANCE_API const stance_when *stance_when_at(stance_host *host, stance_entity entity, int rule);
STANCE_API const stance_entity_info *stance_inspect(stance_host *host, stance_entity entity);
STANCE_API const stance_activity *stance_activity_at(stance_host *host, stance_entity entity,
                                                     int state);
/* Waits come in the order of their kinds; delayed events, soonest first. */
STANCE_API const stance_wait *stance_wait_at(stance_host *host, stance_entity entity, int index);

/* ---- The trace ------------------------------------------------------------------------------ */

typedef enum stance_cause {
    STANCE_CAUSE_SPAWN,
    STANCE_CAUSE_EVENT,
    STANCE_CAUSE_TIMER,
    STANCE_CAUSE_WHEN,
    STANCE_CAUSE_CALL, /* go, push, replace or pop */
    STANCE_CAUSE_SEQUENCE,
    STANCE_CAUSE_DESPAWN,
    STANCE_CAUSE_RELOAD, /* a migration, or stance_reenter */
    STANCE_CAUSE_FORCED  /* stance_force */
} stance_cause;

typedef enum stance_outcome {
    STANCE_OUTCOME_TAKEN, /* by a rule or a wait_for */
    STANCE_OUTCOME_NO_RULE,
    STANCE_OUTCOME_GUARD_FALSE,
    STANCE_OUTCOME_IGNORED,
    STANCE_OUTCOME_DEFERRED,
    STANCE_OUTCOME_FROZEN,
    STANCE_OUTCOME_HELD
} stance_outcome;

typedef enum stance_change_kind {
    STANCE_CHANGE_EXIT,
    STANCE_CHANGE_SUSPEND,
    STANCE_CHANGE_ENTER,
    STANCE_CHANGE_RESUME
} stance_change_kind;

typedef struct stance_change {
    stance_change_kind kind;
    int state;
    const char *path;
} stance_change;

/* A child that a `pick` considered. */
typedef struct stance_weight {
    int state;
    const char *path;
    double weight; /* 0 if it was not possible */
    bool picked;
} stance_weight;

typedef struct stance_step {
    double time; /* the host's */
    stance_entity entity;
    uint64_t number; /* as in stance_entity_info */
    const char *machine;
    stance_cause cause;
    const char *event; /* or NULL */
    stance_outcome outcome;
    int rule; /* the first one taken; else the one that ignored, deferred or had a false guard */
    const stance_change *changes; /* in the order they happened */
    int change_count;
    const int *rules; /* all that acted: listeners, then one in each region that took it */
    int rule_count;
    const stance_weight *weights; /* of each pick in turn */
    int weight_count;
    stance_value payload; /* of the event, or of the `go` */
    uint64_t sender;      /* its number; 0 if the event came from the game, or there is none */
    const char *sender_machine; /* NULL when `sender` is 0 */
} stance_step;

/* Called for each step as it ends, and for each event that caused none, but not `execute`. The step
 * lasts until the listener returns. With no listener, tracing costs nothing. */
typedef void (*stance_trace_listener)(void *context, const stance_step *step);

/* Listeners are called in the order added. Adding the same pair again does nothing. */
STANCE_API stance_status stance_add_trace(stance_host *host, stance_trace_listener listener,
                                          void *context);

/* The listener is not called again, even for the step that is being reported. An unknown pair is
 * allowed. */
STANCE_API void stance_remove_trace(stance_host *host, stance_trace_listener listener,
                                    void *context);

/* Replaces the listener that this function last set, and leaves the others. NULL removes it. */
STANCE_API stance_status stance_set_trace(stance_host *host, stance_trace_listener listener,
                                          void *context);

/* How long one callback ran, with all that it called. The strings last as long as the host. */
typedef struct stance_timing {
    const char *machine;
    const char *state;    /* its path, or "" for the machine itself */
    const char *callback; /* "execute", "enter", "guard", "condition", "action", "draw", ... */
    const char *file;     /* where the function was written, else its state */
    int line;
    double start; /* seconds by the system's clock, from some fixed moment */
    double seconds;
    uint64_t batch; /* shared by the callbacks of one stance_update, stance_draw or such call */
} stance_timing;

/* For profilers: called for each callback as it ends, by the rules of stance_add_trace. With no
 * listener, nothing is timed. */
typedef void (*stance_timing_listener)(void *context, const stance_timing *timing);
STANCE_API stance_status stance_add_timing(stance_host *host, stance_timing_listener listener,
                                           void *context);
STANCE_API void stance_remove_timing(stance_host *host, stance_timing_listener listener,
                                     void *context);

#ifdef __cplusplus
}
#endif
#endif
