/* A core with no Lua: charts come from a short notation, and all that happens goes to a log.
 *
 *     "door { shut { on knock if(get home) do(say who) to open }  open { after 2 to shut } }"
 *
 * A state is a name, its fields, and perhaps braces round its rules and children.
 *
 *     fields   parallel final scene overlay history deep  initial T  default T  was NAME
 *              enter() exit() execute() suspend() resume() draw() draw_after()
 *              committed  tags NAMES  pick best|random|varied  weight N
 *              bare (the state does not log)
 *     rules    on E  after S  every S  when()  when true  done  listen E ()  ignore E  defer E [S]
 *              then any of: if() do() to T  push T  replace T  pop  reenter  urgent
 *     beats    sequence [ ()  wait S  wait_for E  wait_until()  during S ()
 *                         times N if() [ ... ]  loop if() [ ... ] ]
 *
 * Lists of events or targets are written a|b. S and N are numbers or callbacks. A callback is
 * commands in brackets, with commas between them; commands.c lists them.
 *
 * The log has +a, -a, <a and >a for a state that enters, exits, is suspended and resumes, with any
 * payload in brackets; what callbacks say; and ! for a failure. "2:" before one of these is the
 * entity's number, left out for the first. "@1.5" is the host's time, whenever that has changed. */
#ifndef STANCE_TESTS_FIXTURE_H
#define STANCE_TESTS_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "core.h"
#include "test_random.h"

enum { MAX_MACHINES = 8, MAX_VARIABLES = 16, NAME_SIZE = 48 };

/* Text that grows. All zeroes is an empty one. */
typedef struct TestText {
    char *text;
    size_t length, capacity;
} TestText;

void test_text_add(TestText *out, const char *format, ...) PRINTF_LIKE(2, 3);
const char *test_text_get(const TestText *out);
void test_text_clear(TestText *out);
void test_text_free(TestText *out);

typedef struct Variable {
    char name[NAME_SIZE];
    double value;
} Variable;

typedef struct TestCallback {
    char *commands; /* NULL once the core has given the slot back */
    char sign;      /* that it logs before its state's name, or 0 */
} TestCallback;

typedef struct CoreFixture CoreFixture;
struct CoreFixture {
    Core core;
    Memory memory;
    TestText log;
    TestText messages; /* load problems, faults and reports, a line each */
    Ticks logged_at;
    TestCallback *callbacks; /* slot n is item n - 1 */
    size_t callback_count, callback_capacity, live_callbacks;
    Variable variables[MAX_VARIABLES];
    uint64_t ticket; /* of the last `later` */
    TestRandom pick_random;
    TestRandom allocation_random;
    unsigned refusal_odds;           /* of an allocation */
    jmp_buf *batch;                  /* where a batched call that fails goes, as Lua's do */
    size_t unwound[CALL_KIND_COUNT]; /* how many did so */

    /* For tests that go beyond the commands. Any may be NULL. */
    void *user;
    Answer (*act_randomly)(CoreFixture *fixture, Call *call,
                           unsigned salt); /* the command `random` */
    void (*observe)(CoreFixture *fixture, const Call *call, Answer answer);
    void (*forget)(CoreFixture *fixture, const Entity *entity);
};

CoreFixture *fixture_open(void);
/* Fails the test if a payload, a slot or a byte is left over. */
void fixture_close(CoreFixture *fixture);

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

/* A test, whose body gets a fresh `fixture`; and its line in a suite's list. */
#define TEST(name)                                                                                 \
    static void name##_body(CoreFixture *fixture);                                                 \
    static void name(void **state) {                                                               \
        name##_body(*state);                                                                       \
    }                                                                                              \
    static void name##_body(CoreFixture *fixture)
#define LISTED(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

/* Loads or reloads all the machines in `text`. False if it is refused; see `messages`. */
bool fixture_try_load(CoreFixture *fixture, const char *text);
void fixture_load(CoreFixture *fixture, const char *text);
Entity *fixture_spawn(CoreFixture *fixture, const char *machine);
/* Loads, spawns the first machine, and empties the log. */
Entity *fixture_start(CoreFixture *fixture, const char *text);

/* Runs commands from outside, as a game would, and delivers what they cause. */
void fixture_do(CoreFixture *fixture, const char *commands);
/* Dispatches events to the first entity, one by one: "jump land". */
void fixture_send(CoreFixture *fixture, const char *events);
void fixture_update(CoreFixture *fixture, double seconds);

/* Saves the game, and puts what it reads back in its place. */
void fixture_save_and_restore(CoreFixture *fixture);

/* By its number in spawn order. NULL once it has gone. */
Entity *fixture_entity(const CoreFixture *fixture, uint64_t number);
Symbol fixture_symbol(CoreFixture *fixture, const char *text);
/* A payload that logs as `number`, for the caller to release. 0 is nil. */
Payload fixture_payload(CoreFixture *fixture, int64_t number);
double *fixture_variable(CoreFixture *fixture, const char *name);

/* Checks the log, and empties it. */
#define assert_log(fixture, expected)                                                              \
    do {                                                                                           \
        assert_string_equal(test_text_get(&(fixture)->log), expected);                             \
        test_text_clear(&(fixture)->log);                                                          \
    } while (0)

/* Each of these checks only what is logged from then on. */
#define assert_doing(fixture, action, expected)                                                    \
    do {                                                                                           \
        test_text_clear(&(fixture)->log);                                                          \
        action;                                                                                    \
        assert_log(fixture, expected);                                                             \
    } while (0)
#define assert_sending(fixture, events, expected)                                                  \
    assert_doing(fixture, fixture_send(fixture, events), expected)
#define assert_waiting(fixture, seconds, expected)                                                 \
    assert_doing(fixture, fixture_update(fixture, seconds), expected)
#define assert_reload(fixture, text, expected)                                                     \
    assert_doing(fixture, fixture_load(fixture, text), expected)

#define assert_message(fixture, part)                                                              \
    do {                                                                                           \
        const char *messages_ = test_text_get(&(fixture)->messages);                               \
        if (!strstr(messages_, part)) fail_msg("no \"%s\" in: %s", part, messages_);               \
    } while (0)

/* ---- Between the fixture's own files --------------------------------------------------------- */

/* Takes over `commands`. */
Slot fixture_add_callback(CoreFixture *fixture, char *commands, char sign);
/* Logs a word for the entity, which may be NULL, with a payload. */
void fixture_note(CoreFixture *fixture, const Entity *entity, char sign, const char *word,
                  Payload payload);
/* `call->entity` is NULL outside callbacks. */
Answer commands_run(CoreFixture *fixture, Call *call, const char *commands);
/* Builds the next machine and moves `text` past it. NULL if it is refused. */
Chart *notation_read(CoreFixture *fixture, const char **text);

#endif
