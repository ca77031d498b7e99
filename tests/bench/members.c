/* A member of a bound struct, beside the game function that it replaces. */
#include <stdio.h>

#include "bench.h"

enum { ACCESSES = 20000 };

typedef struct BenchBody {
    float x;
} BenchBody;

static stance_status get_x(stance_call *call, void *context) {
    (void)context;
    const BenchBody *body = stance_call_user(call);
    return stance_call_return(call, stance_number(body->x));
}

static stance_status set_x(stance_call *call, void *context) {
    (void)context;
    BenchBody *body = stance_call_user(call);
    body->x = (float)stance_call_number(call, 0);
    return STANCE_OK;
}

void bench_members(void) {
    static const stance_member members[] = {STANCE_MEMBER(BenchBody, x, STANCE_C_FLOAT)};
    static const char *const events[] = {"read a member", "call a getter", "write a member",
                                         "call a setter"};
    enum { EVENTS = sizeof events / sizeof *events };
    BenchFixture fixture = {.host = stance_create(&(stance_config){.size = sizeof(stance_config),
                                                                   .no_definitions = true})};
    fixture_check(&fixture, stance_bind(fixture.host, "body", members, 1));
    fixture_check(&fixture, stance_define(fixture.host, "get_x", get_x, NULL));
    fixture_check(&fixture, stance_define(fixture.host, "set_x", set_x, NULL));
    fixture_check(&fixture, stance_load(fixture.host, "tests/bench/members"));
    BenchBody body = {0};
    stance_entity entity = stance_spawn(fixture.host, "main", &body, NULL, 0);

    double least[EVENTS] = {0};
    for (int run = 0; run < RUNS; run++)
        for (int i = 0; i < EVENTS; i++)
            keep_least(&least[i], fixture_time_event(&fixture, entity, events[i], ACCESSES));
    require(body.x == ACCESSES, "the struct was not written");
    printf("| A script's use of a C struct | ns |\n| --- | --- |\n");
    for (int i = 0; i < EVENTS; i++)
        printf("| %s | %.0f |\n", events[i], least[i] * 1e9 / ACCESSES);
    fixture_close(&fixture);
}
