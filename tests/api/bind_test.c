/* The game's structs, as scripts and tools see them. */
#include <limits.h>

#include "game.h"

typedef struct Enemy {
    float x;
    double weight;
    int hp, team;
    bool awake;
    int8_t mood;
    uint8_t ammo;
    uint16_t tile;
    unsigned score;
    int64_t born;
    uint64_t mask;
    struct {
        int16_t x, y;
        struct {
            float w;
        } size;
    } rect;
    float speed[2];
    char name[4];
    const char *kind;
    stance_entity target;
} Enemy;

static const stance_member BODY[] = {
    STANCE_MEMBER(Enemy, x, STANCE_C_FLOAT),
    STANCE_MEMBER(Enemy, hp, STANCE_C_INT),
    STANCE_MEMBER(Enemy, team, STANCE_C_INT | STANCE_READ_ONLY),
    STANCE_MEMBER(Enemy, name, STANCE_C_CHARS),
    STANCE_MEMBER(Enemy, weight, STANCE_C_DOUBLE),
    STANCE_MEMBER(Enemy, awake, STANCE_C_BOOL),
    STANCE_MEMBER(Enemy, mood, STANCE_C_INT8),
    STANCE_MEMBER(Enemy, ammo, STANCE_C_UINT8),
    STANCE_MEMBER(Enemy, tile, STANCE_C_UINT16),
    STANCE_MEMBER(Enemy, score, STANCE_C_UNSIGNED),
    STANCE_MEMBER(Enemy, born, STANCE_C_INT64),
    STANCE_MEMBER(Enemy, mask, STANCE_C_UINT64),
    STANCE_MEMBER(Enemy, rect.x, STANCE_C_INT16),
    STANCE_MEMBER(Enemy, rect.y, STANCE_C_INT16),
    STANCE_MEMBER(Enemy, rect.size.w, STANCE_C_FLOAT),
    STANCE_MEMBER_AS(Enemy, speed[1], STANCE_C_FLOAT, "fall"),
    STANCE_MEMBER(Enemy, kind, STANCE_C_STRING),
    STANCE_MEMBER(Enemy, target, STANCE_C_ENTITY),
};
enum { BODY_COUNT = sizeof BODY / sizeof *BODY, X = 0, HP, TEAM, NAME };

/* Loads a machine that runs `code` on the event "go", and spawns it with that body. */
static void prepare(Game *game, Enemy *enemy, const char *code) {
    game_restart(game);
    assert_ok(game, stance_bind(game->host, "body", BODY, BODY_COUNT));
    game_write(game, "main.lua",
               LUA(return machine "main" {
        on("go", function(self, other) CODE end),
    }));
    game_edit(game, "main.lua", "CODE", code);
    assert_ok(game, game_load(game));
    game->main = stance_spawn(game->host, "main", enemy, NULL, 0);
}

static stance_status run(Game *game, Enemy *enemy, const char *code) {
    prepare(game, enemy, code);
    return game_dispatch(game, game->main, "go");
}

static stance_status show(Game *game, stance_entity other) {
    stance_field payload = {NULL, stance_self(other)};
    return stance_dispatch(game->host, game->main, stance_event_id(game->host, "go"), &payload, 1);
}

static void scripts_read_each_type(void **state) {
    Game *game = *state;
    Enemy enemy = {.x = 1.5F, .hp = -3, .awake = true, .mood = -128, .ammo = 255, .tile = 65535};
    enemy.score = UINT_MAX;
    enemy.born = INT64_MIN;
    enemy.mask = UINT64_MAX;
    enemy.rect.y = -7;
    enemy.rect.size.w = 2;
    enemy.speed[1] = 9;
    memcpy(enemy.name, "grim", sizeof enemy.name); /* with no room for a NUL */
    enemy.kind = "orc";
    assert_ok(
        game,
        run(game, &enemy,
            LUA(
        print(body.x, body.hp, body.awake, body.mood, body.ammo, body.tile, body.score);
        print(body.born == math.mininteger, body.mask > 0, body.rect.y, body.rect.size.w);
        print(body.fall, body.name, body.kind, body.target))));
    assert_printed(game, "1.5\t-3\ttrue\t-128\t255\t65535\t4294967295\n"
                         "true\ttrue\t-7\t2.0\n9.0\tgrim\torc\tnil\n");
}

static void scripts_write_each_type_and_nothing_beside_it(void **state) {
    Game *game = *state;
    Enemy enemy = {.name = "abc", .team = 4, .tile = 9};
    assert_ok(game, run(game, &enemy,
                        LUA(
        body.x = 2; body.hp = 7.0; body.awake = true; body.mood = -1; body.weight = math.huge;
        body.rect.x = -2; body.rect.size.w = 0.5; body.fall = 3; body.name = "z";
        body.mask = math.maxinteger; body.target = self; print(body.target))));
    assert_printed(game, "main#1\n");
    assert_true(enemy.x == 2 && enemy.hp == 7 && enemy.awake && enemy.mood == -1);
    assert_true(enemy.weight > 1e308 && enemy.rect.x == -2 && enemy.rect.size.w == 0.5F);
    assert_true(enemy.speed[1] == 3 && enemy.mask == INT64_MAX && enemy.target == game->main);
    assert_memory_equal(enemy.name, "z\0\0", sizeof enemy.name);
    assert_true(enemy.team == 4 && enemy.ammo == 0 && enemy.tile == 9 && enemy.rect.y == 0);
}

static void a_wrong_write_is_an_error_and_changes_nothing(void **state) {
    Game *game = *state;
    static const char *const cases[][2] = {
        {"body.hp = 2.5", "body.hp must be a whole number from -2147483648 to 2147483647, not 2.5"},
        {"body.hp = 1 << 31", "not 2147483648"},
        {"body.hp = '3'", "not a string"},
        {"body.hp = nil", "not nil"},
        {"body.born = 2^63", "body.born must be a whole number"},
        {"body.ammo = -1", "from 0 to 255, not -1"},
        {"body.mask = -1", "from 0 to"},
        {"body.x = 0/0", "not NaN"},
        {"body.x = 1e39", "a number that a float can hold"},
        {"body.awake = 1", "must be true or false, not 1"},
        {"body.name = 'four'", "at most 3 bytes"},
        {"body.name = 'a\\0'", "none of them zero"},
        {"body.target = {}", "an entity or nil, not a table"},
        {"body.team = 1", "body.team is read-only"},
        {"body.kind = 'elf'", "body.kind is read-only"},
        {"body.rect = {}", "'rect' is a struct; set its members, such as body.rect.x"},
        {"body.amo = 1", "body has no member 'amo'; did you mean 'ammo'?"},
        {"print(body.rect.sise)", "no member 'rect.sise'; did you mean 'size'?"},
        {"print(body[nil])", "body has no member 'nil'"},
        {"print(body(3).x)", "body: 3 is no entity"},
        {"print(body().x)", "body: nil is no entity"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        static const unsigned char zeroes[sizeof(Enemy)];
        Enemy enemy;
        memset(&enemy, 0, sizeof enemy);
        assert_fails(game, run(game, &enemy, cases[i][0]), STANCE_SCRIPT_ERROR, cases[i][1]);
        assert_error_has(game, "main.lua:1: ");
        assert_memory_equal(&enemy, zeroes, sizeof enemy);
    }
}

static void a_kept_body_follows_its_entity_and_never_outlives_it(void **state) {
    Game *game = *state;
    Enemy first = {0}, second = {0}, moved = {0};
    prepare(game, &first,
            LUA(
        world.kept = world.kept or body(other).rect; world.kept.x = world.kept.x + 5));
    stance_entity other = stance_spawn(game->host, "main", &second, NULL, 0);
    assert_ok(game, show(game, other));
    assert_ok(game, stance_set_user(game->host, other, &moved));
    assert_ok(game, show(game, other));
    assert_true(first.rect.x == 0 && second.rect.x == 5 && moved.rect.x == 5);
    assert_ok(game, stance_despawn(game->host, other));
    assert_fails(game, show(game, game->main), STANCE_SCRIPT_ERROR,
                 "body.rect.x: the entity has ended");
}

static void where_there_is_no_body_the_error_says_why(void **state) {
    Game *game = *state;
    assert_fails(game, run(game, NULL, "print(body.x)"), STANCE_SCRIPT_ERROR,
                 "body.x: main#1 has no body: the game gave it no `user`");
    game_write(game, "main.lua", "local x = body.x");
    assert_fails(game, stance_reload(game->host), STANCE_SCRIPT_ERROR,
                 "there is no body while a file loads");
}

static void a_guard_may_read_but_not_write(void **state) {
    Game *game = *state;
    Enemy enemy = {.hp = 1};
    prepare(game, &enemy, "");
    game_write(game, "main.lua",
               LUA(return machine "main" {
        on("go", { guard = function() body.hp = body.hp + 1 end, action = print }),
    }));
    assert_ok(game, stance_reload(game->host));
    assert_fails(game, game_dispatch(game, game->main, "go"), STANCE_SCRIPT_ERROR,
                 "body.hp: the game cannot be changed in a guard");
    assert_int_equal(enemy.hp, 1);
}

static void a_binding_can_be_kept_to_some_machines(void **state) {
    Game *game = *state;
    Enemy enemy = {.hp = 2};
    prepare(game, &enemy, "print(body.hp)");
    assert_fails(game, stance_bind_only(game->host, "door", "gate"), STANCE_NOT_FOUND, "'door'");
    assert_ok(game, stance_bind_only(game->host, "body", "orc"));
    stance_value value;
    assert_fails(game, stance_member_get(game->host, game->main, HP, &value), STANCE_NOT_FOUND,
                 "stance_bind_only does not name its machine");
    assert_ok(game, stance_bind_only(game->host, "body", "main"));
    assert_ok(game, game_dispatch(game, game->main, "go"));
    assert_printed(game, "2\n");
}

static void binding_again_reaches_a_script_that_keeps_the_name(void **state) {
    Game *game = *state;
    Enemy enemy = {.hp = 1, .team = 2};
    prepare(game, &enemy, "world.kept = world.kept or body; print(world.kept.hp)");
    assert_ok(game, game_dispatch(game, game->main, "go"));
    const stance_member renamed = STANCE_MEMBER_AS(Enemy, team, STANCE_C_INT, "hp");
    assert_ok(game, stance_bind(game->host, "body", &renamed, 1));
    assert_ok(game, game_dispatch(game, game->main, "go"));
    assert_printed(game, "1\n2\n");
    assert_null(stance_member_at(game->host, 1));
}

static void a_wrong_description_is_refused(void **state) {
    Game *game = *state;
    const struct {
        stance_member member;
        const char *words;
    } cases[] = {
        {STANCE_MEMBER(Enemy, weight, STANCE_C_FLOAT), "'weight' of 'body' is not of the size"},
        {STANCE_MEMBER(Enemy, hp, STANCE_C_FLOAT), "one is floating-point"},
        {STANCE_MEMBER(Enemy, weight, STANCE_C_INT64), "one is floating-point"},
        {STANCE_MEMBER(Enemy, speed[0], STANCE_C_FLOAT), "STANCE_MEMBER_AS"},
        {STANCE_MEMBER(Enemy, hp, 0), "has no stance_c_type"},
        {STANCE_MEMBER_AS(Enemy, hp, STANCE_C_INT, "x"), "shares its name"},
        {STANCE_MEMBER_AS(Enemy, hp, STANCE_C_INT, "x.y"), "shares its name"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const stance_member members[] = {BODY[X], cases[i].member};
        assert_fails(game, stance_bind(game->host, "body", members, 2), STANCE_BAD_ARGUMENT,
                     cases[i].words);
    }
    assert_fails(game, stance_bind(game->host, "spawn", BODY, 1), STANCE_BAD_ARGUMENT, "already");
    assert_fails(game, stance_bind(game->host, "body", NULL, 1), STANCE_BAD_ARGUMENT, "no members");
    assert_null(stance_member_at(game->host, 0));
}

static void tools_list_read_and_write_members(void **state) {
    Game *game = *state;
    Enemy enemy = {.hp = 3, .name = {'f', 'u', 'l', 'l'}};
    prepare(game, &enemy, "");
    stance_host *host = game->host;
    const stance_member_info *team = stance_member_at(host, TEAM);
    assert_string_equal(team->binding, "body");
    assert_string_equal(team->name, "team");
    assert_true(team->read_only && team->type == STANCE_C_INT);
    assert_null(stance_member_at(host, BODY_COUNT));

    stance_value value;
    assert_ok(game, stance_member_get(host, game->main, NAME, &value));
    assert_string_equal(value.as.string.text, "full");
    assert_ok(game, stance_member_set(host, game->main, HP, stance_number(8)));
    assert_int_equal(enemy.hp, 8);
    assert_fails(game, stance_member_set(host, game->main, HP, stance_number(0.5)),
                 STANCE_BAD_ARGUMENT, "body.hp must be a whole number");
    assert_fails(game, stance_member_set(host, game->main, TEAM, stance_integer(1)),
                 STANCE_BAD_ARGUMENT, "read-only");
    assert_fails(game, stance_member_get(host, game->main, -1, &value), STANCE_BAD_ARGUMENT, "-1");
}

static void binding_survives_each_failed_allocation(void **state) {
    Game *game = *state;
    for (size_t granted = 0;; granted++) {
        game_restart(game);
        game_refuse_memory(game, granted, SIZE_MAX);
        stance_status status = stance_bind(game->host, "body", BODY, BODY_COUNT);
        game_grant_memory(game);
        if (status == STANCE_OK) return;
        assert_int_equal(status, STANCE_NO_MEMORY);
        assert_null(stance_member_at(game->host, 0));
        assert_ok(game, stance_bind(game->host, "body", BODY, BODY_COUNT));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(scripts_read_each_type),
        GAME_TEST(scripts_write_each_type_and_nothing_beside_it),
        GAME_TEST(a_wrong_write_is_an_error_and_changes_nothing),
        GAME_TEST(a_kept_body_follows_its_entity_and_never_outlives_it),
        GAME_TEST(where_there_is_no_body_the_error_says_why),
        GAME_TEST(a_guard_may_read_but_not_write),
        GAME_TEST(a_binding_can_be_kept_to_some_machines),
        GAME_TEST(binding_again_reaches_a_script_that_keeps_the_name),
        GAME_TEST(a_wrong_description_is_refused),
        GAME_TEST(tools_list_read_and_write_members),
        GAME_TEST(binding_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
