/* What a callback of the fixture can do. WHO is `self` or an entity's number, P a payload's number.
 *
 *     say WORD          logs it, with the payload, or the number of an `execute` or `during`
 *     elapsed  now      log these, in seconds
 *     entry             logs the payload with which its state was entered
 *     fail               only V (goes on only if the variable is not 0)
 *     set V N  add V N  get V (answers with it)  not V  in T  has TAG  past S (of elapsed)
 *     go T [P]  push T [P]  replace T [P]  pop [P]
 *     raise E [P]  send WHO E [P]  broadcast E [P]  later WHO E S [P]  cancel (the last `later`)
 *     spawn MACHINE [WHO]  despawn WHO  scale WHO N [S]
 *     random N            calls the fixture's `act_randomly`
 *
 * A command that the core refuses fails the callback, as it would in a script. */
#include <stdlib.h>

#include "fixture.h"

enum { MAX_WORDS = 5 };

typedef struct Command {
    CoreFixture *fixture;
    Core *core;
    Call *call;
    char words[MAX_WORDS][NAME_SIZE];
} Command;

static bool is(const Command *command, const char *verb) {
    return strcmp(command->words[0], verb) == 0;
}

static double number_at(const Command *command, int word) {
    return strtod(command->words[word], NULL);
}

static Ticks ticks_at(const Command *command, int word) {
    Ticks ticks = TICKS_NEVER;
    if (*command->words[word]) assert_true(ticks_from_seconds(number_at(command, word), &ticks));
    return ticks;
}

static Entity *entity_at(const Command *command, int word) {
    if (strcmp(command->words[word], "self") == 0) return command->call->entity;
    return fixture_entity(command->fixture, (uint64_t)number_at(command, word));
}

static Symbol symbol_at(const Command *command, int word) {
    return fixture_symbol(command->fixture, command->words[word]);
}

static StateId state_at(const Command *command, int word) {
    const Call *call = command->call;
    StateId state = stance_chart_find(command->core, call->entity->chart, call->state,
                                      symbol_at(command, word), NULL);
    assert_int_not_equal(state, NO_STATE);
    return state;
}

static void say_number(const Command *command, const char *word, double number) {
    fixture_note(command->fixture, command->call->entity, 0, word, 0);
    test_text_add(&command->fixture->log, "(%.12g)", number);
}

static double elapsed(const Command *command) {
    const Call *call = command->call;
    return ticks_to_seconds(stance_core_elapsed(command->core, call->entity, call->state));
}

static bool says(const Command *command) {
    const Call *call = command->call;
    if (is(command, "elapsed")) {
        say_number(command, "elapsed", elapsed(command));
    } else if (is(command, "now")) {
        say_number(command, "now", ticks_to_seconds(stance_core_now(command->core, call->entity)));
    } else if (is(command, "entry")) {
        fixture_note(command->fixture, call->entity, 0, "entry", core_entered_with(command->core));
    } else if (!is(command, "say")) {
        return false;
    } else if (call->kind == CALL_EXECUTE || call->kind == CALL_DURING) {
        say_number(command, command->words[1], call->number);
    } else {
        fixture_note(command->fixture, call->entity, 0, command->words[1], call->payload);
    }
    return true;
}

static bool computes(const Command *command, double *value) {
    const char *name = command->words[1];
    if (is(command, "set")) {
        *fixture_variable(command->fixture, name) = number_at(command, 2);
    } else if (is(command, "add")) {
        *fixture_variable(command->fixture, name) += number_at(command, 2);
    } else if (is(command, "get") || is(command, "only")) {
        *value = *fixture_variable(command->fixture, name);
    } else if (is(command, "not")) {
        *value = *fixture_variable(command->fixture, name) == 0;
    } else if (is(command, "in")) {
        *value = entity_is_in(command->call->entity, state_at(command, 1));
    } else if (is(command, "has")) {
        *value = stance_core_has_tag(command->call->entity, symbol_at(command, 1));
    } else if (is(command, "past")) {
        *value = elapsed(command) >= number_at(command, 1);
    } else {
        return false;
    }
    return true;
}

static Result move(const Command *command, Move kind, Payload payload) {
    StateId target = kind == MOVE_POP ? NO_STATE : state_at(command, 1);
    return stance_core_move(command->core, kind, target, payload, (Place){0});
}

static Result change_game(const Command *command, Payload payload) {
    Core *core = command->core;
    if (is(command, "go")) return move(command, MOVE_TO, payload);
    if (is(command, "push")) return move(command, MOVE_PUSH, payload);
    if (is(command, "replace")) return move(command, MOVE_REPLACE, payload);
    if (is(command, "pop")) return move(command, MOVE_POP, payload);
    if (is(command, "raise")) return stance_core_raise(core, symbol_at(command, 1), payload);
    if (is(command, "broadcast")) {
        return stance_core_broadcast(core, symbol_at(command, 1), payload);
    }
    Entity *entity = entity_at(command, is(command, "spawn") ? 2 : 1);
    if (is(command, "send")) return stance_core_send(core, entity, symbol_at(command, 2), payload);
    if (is(command, "later")) {
        return stance_core_send_later(core, entity, symbol_at(command, 2), payload,
                                      ticks_at(command, 3), &command->fixture->ticket);
    }
    if (is(command, "scale")) {
        return stance_core_scale_time(core, entity, number_at(command, 2), ticks_at(command, 3));
    }
    if (is(command, "spawn")) {
        Chart *chart = stance_core_machine(core, command->words[1], NULL);
        assert_non_null(chart);
        return stance_core_spawn(core, chart, entity, &entity);
    }
    if (is(command, "cancel")) {
        stance_core_cancel(core, command->fixture->ticket);
    } else {
        assert_string_equal(command->words[0], "despawn");
        stance_core_despawn(core, entity);
    }
    return RESULT_OK;
}

static bool changes_game(const Command *command) {
    int word = is(command, "pop") ? 1 : is(command, "send") ? 3 : is(command, "later") ? 4 : 2;
    Payload payload = fixture_payload(command->fixture, (int64_t)number_at(command, word));
    Result result = change_game(command, payload);
    payload_release(&command->core->payloads, payload);
    if (result != RESULT_OK)
        test_text_add(&command->fixture->messages, "%s\n", command->core->refusal);
    return result == RESULT_OK;
}

/* Returns what follows the command. */
static const char *read_command(Command *command, const char *text) {
    for (int word = 0; *(text += strspn(text, " ")) && *text != ','; word++) {
        size_t length = strcspn(text, " ,");
        assert_true(word < MAX_WORDS && length < NAME_SIZE);
        memcpy(command->words[word], text, length);
        text += length;
    }
    return *text ? text + 1 : text;
}

Answer commands_run(CoreFixture *fixture, Call *call, const char *commands) {
    double value = 1;
    while (*commands) {
        Command command = {.fixture = fixture, .core = &fixture->core, .call = call};
        commands = read_command(&command, commands);
        if (is(&command, "random")) {
            return fixture->act_randomly(fixture, call, (unsigned)number_at(&command, 1));
        }
        if (is(&command, "fail")) return ANSWER_FAILED;
        if (!says(&command) && !computes(&command, &value) && !changes_game(&command)) {
            return ANSWER_FAILED;
        }
        if (is(&command, "only") && value == 0) break;
    }
    if (call_kind(call->kind)->result >= RETURNS_NUMBER) call->number = value;
    return value != 0 ? ANSWER_TRUE : ANSWER_FALSE;
}
