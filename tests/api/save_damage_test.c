/* A save that is damaged, or cannot be read for want of memory, leaves the game untouched. */
#include "save/envelope.h"
#include "saved.h"

enum { VERSION_AT = 8, HEADER_SIZE = 32 };

/* Of the fixture in use. */
static int version;

static Saved read_fixture(void) {
    return saved_from_file(version == 1 ? SAVED_FIXTURE : SAVED_FIXTURE_2);
}

/* Starts the fixture's game, and plays it to another moment than the fixture's. */
static Saved play_a_while(Game *game) {
    saved_write_fixture_game(game, version);
    assert_ok(game, game_load(game));
    game->main = game_spawn(game, "main");
    assert_ok(game, stance_update(game->host, 0.75));
    assert_ok(game, stance_set_user(game->host, game->main, game));
    game_forget_logs(game);
    return saved_game(game);
}

/* The fixture's moment, in the newest format. */
static Saved fixture_saved_anew(Game *game) {
    saved_write_fixture_game(game, version);
    assert_ok(game, game_load(game));
    Saved old = read_fixture();
    assert_ok(game, stance_restore(game->host, old.bytes, old.size));
    saved_free(old);
    return saved_game(game);
}

static void assert_untouched(Game *game, Saved before) {
    assert_true(saved_matches(game, before));
    assert_ptr_equal(stance_user(game->host, game->main), game);
    assert_printed(game, "");
}

static void assert_refused(Game *game, Saved saved, const char *words) {
    assert_fails(game, stance_restore(game->host, saved.bytes, saved.size), STANCE_BAD_DATA, words);
    saved_free(saved);
}

static void each_kind_of_bad_file_has_its_own_message(void **state) {
    Game *game = *state;
    Saved before = play_a_while(game);
    assert_refused(game, saved_copy("", 0), "the save is empty");
    assert_refused(game, saved_copy("not a save\n", 11), "this is not a Stance save");
    assert_refused(game, saved_copy(before.bytes, 100), "the save is truncated: it has 100 of its");

    Saved newer = saved_game(game);
    newer.bytes[VERSION_AT] = 200;
    assert_refused(game, newer, "from a newer Stance: its format is version 200");
    Saved corrupt = saved_game(game);
    corrupt.bytes[HEADER_SIZE] ^= 1;
    assert_refused(game, corrupt, "the save is corrupt: its checksum is wrong");
    assert_untouched(game, before);
    saved_free(before);
}

static void every_truncation_is_refused_even_under_a_right_checksum(void **state) {
    Game *game = *state;
    Saved before = play_a_while(game);
    Saved whole = read_fixture();
    for (size_t size = 1; size < whole.size; size++) {
        assert_refused(game, saved_copy(whole.bytes, size), "truncated");
        Saved sealed = saved_copy(whole.bytes, size);
        bool has_header = stance_envelope_seal(sealed.bytes, size);
        assert_refused(game, sealed, has_header ? "corrupt" : "truncated");
    }
    assert_untouched(game, before);
    saved_free(whole);
    saved_free(before);
}

static void every_flipped_bit_is_refused(void **state) {
    Game *game = *state;
    Saved before = play_a_while(game);
    Saved whole = read_fixture();
    for (size_t bit = 0; bit < whole.size * 8; bit++) {
        Saved flipped = saved_copy(whole.bytes, whole.size);
        flipped.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_refused(game, flipped, "save");
    }
    assert_untouched(game, before);
    saved_free(whole);
    saved_free(before);
}

static void a_changed_byte_under_a_right_checksum_is_refused_or_plays_on(void **state) {
    static const uint8_t changes[] = {0x01, 0x02, 0x04, 0x80};
    Game *game = *state;
    Saved before = play_a_while(game);
    Saved whole = read_fixture();
    for (size_t i = HEADER_SIZE * sizeof changes; i < whole.size * sizeof changes; i++) {
        Saved changed = saved_copy(whole.bytes, whole.size);
        changed.bytes[i / sizeof changes] ^= changes[i % sizeof changes];
        stance_envelope_seal(changed.bytes, changed.size);
        stance_status status = stance_restore(game->host, changed.bytes, changed.size);
        saved_free(changed);
        if (status == STANCE_OK || status == STANCE_SCRIPT_ERROR) {
            stance_update(game->host, 5);
            Saved later = saved_game(game);
            assert_int_not_equal(stance_restore(game->host, later.bytes, later.size),
                                 STANCE_BAD_DATA);
            saved_free(later);
            assert_ok(game, stance_restore(game->host, before.bytes, before.size));
        }
        assert_true(saved_matches(game, before));
        game_forget_logs(game);
    }
    saved_free(whole);
    saved_free(before);
}

static void any_allocation_of_a_save_may_fail(void **state) {
    Game *game = *state;
    Saved whole = fixture_saved_anew(game);
    stance_status status = STANCE_NO_MEMORY;
    for (size_t granted = 0; status == STANCE_NO_MEMORY; granted++) {
        game_restart(game);
        assert_ok(game, game_load(game));
        assert_ok(game, stance_restore(game->host, whole.bytes, whole.size));
        const void *bytes = NULL;
        size_t size = 0;
        game_refuse_memory(game, granted, 2);
        status = stance_save(game->host, &bytes, &size);
        game_grant_memory(game);
        Saved first = saved_copy(status == STANCE_OK ? bytes : "", size);
        assert_true(saved_matches(game, status == STANCE_OK ? first : whole));
        saved_free(first);
    }
    assert_ok(game, status);
    saved_free(whole);
}

static void any_allocation_of_a_restore_may_fail(void **state) {
    Game *game = *state;
    Saved whole = fixture_saved_anew(game);
    bool was_refused = true;
    for (size_t granted = 0; was_refused; granted++) {
        game_restart(game);
        Saved before = play_a_while(game);
        size_t refusals = game->memory.refusals;
        game_refuse_memory(game, granted, 2);
        stance_status status = stance_restore(game->host, whole.bytes, whole.size);
        game_grant_memory(game);
        was_refused = game->memory.refusals > refusals;
        if (status == STANCE_OK) {
            assert_true(saved_matches(game, whole));
        } else {
            assert_fails(game, status, STANCE_NO_MEMORY, "memory");
            assert_untouched(game, before);
        }
        saved_free(before);
    }
    saved_free(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_kind_of_bad_file_has_its_own_message),
        GAME_TEST(every_truncation_is_refused_even_under_a_right_checksum),
        GAME_TEST(every_flipped_bit_is_refused),
        GAME_TEST(a_changed_byte_under_a_right_checksum_is_refused_or_plays_on),
        GAME_TEST(any_allocation_of_a_save_may_fail),
        GAME_TEST(any_allocation_of_a_restore_may_fail),
    };
    int failed = 0;
    for (version = 1; version <= 2; version++) failed += cmocka_run_group_tests(tests, NULL, NULL);
    return failed;
}
