/* Each sound here is one constant level, so what is mixed is the sum of what is playing. */
#include "player/media_fixture.h"

#include <SDL_mixer.h>

enum { SHOT = 1000, HUM = 4000, TUNE = 8000 };

typedef struct AudioCapture {
    SDL_sem *heard;
    int left, right;
} AudioCapture;

static void hear(void *context, Uint8 *stream, int size) {
    AudioCapture *ear = context;
    const Sint16 *end = (const Sint16 *)(stream + size);
    ear->left = end[-2];
    ear->right = end[-1];
    SDL_SemPost(ear->heard);
}

/* The levels at the end of the next buffer to be mixed. */
static AudioCapture listen(void) {
    AudioCapture ear = {.heard = SDL_CreateSemaphore(0)};
    Mix_SetPostMix(hear, &ear);
    int waited = SDL_SemWaitTimeout(ear.heard, 30000);
    Mix_SetPostMix(NULL, NULL);
    SDL_DestroySemaphore(ear.heard);
    assert_int_equal(waited, 0);
    return ear;
}

#define assert_level(fixture, level)                                                               \
    (assert_string_equal((fixture)->errors, ""), assert_int_equal(listen().left, level))

static MediaFixture *with_sounds(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_use_audio(fixture, "dummy");
    media_fixture_write_sound(fixture, "shot.wav", SHOT, 10);
    media_fixture_write_sound(fixture, "hum.wav", HUM, 0.001);
    media_fixture_write_sound(fixture, "tune.wav", TUNE, 0.1);
    return fixture;
}

static void sounds_play_over_each_other_until_stopped(void **state) {
    MediaFixture *fixture = with_sounds(state);
    media_fixture_enter(fixture,
                        "audio.play('shot.wav') audio.play('shot.wav', { volume = 0.5 }) "
                        "audio.play('hum.wav', { loop = true }) audio.play_music('tune.wav')");
    assert_level(fixture, SHOT + SHOT / 2 + HUM + TUNE);
    media_fixture_enter(fixture, "audio.stop('shot.wav')");
    assert_level(fixture, HUM + TUNE);
    media_fixture_enter(fixture, "audio.stop()");
    assert_level(fixture, TUNE);
    media_fixture_enter(fixture, "audio.stop_music()");
    assert_level(fixture, 0);
}

static void a_sound_that_does_not_loop_ends(void **state) {
    MediaFixture *fixture = with_sounds(state);
    media_fixture_enter(fixture,
                        "audio.play('hum.wav') audio.play_music('hum.wav', { loop = false })");
    assert_level(fixture, 0);
}

static void playing_a_loop_again_only_changes_it(void **state) {
    MediaFixture *fixture = with_sounds(state);
    media_fixture_enter(fixture, "audio.play('hum.wav', { loop = true }) "
                                 "audio.play('hum.wav', { loop = true, volume = 0.5, pan = 1 })");
    AudioCapture ear = listen();
    assert_int_equal(ear.left, 0);
    assert_int_equal(ear.right, HUM / 2);
}

static void a_crowd_of_sounds_does_not_cut_off_a_loop(void **state) {
    MediaFixture *fixture = with_sounds(state);
    media_fixture_enter(fixture, "audio.play('hum.wav', { loop = true }) "
                                 "for _ = 1, 100 do audio.play('shot.wav', { volume = 0 }) end "
                                 "audio.play('shot.wav')");
    assert_level(fixture, HUM + SHOT);
}

static void volumes_multiply_and_reach_what_is_playing(void **state) {
    MediaFixture *fixture = with_sounds(state);
    media_fixture_enter(fixture, "audio.play('hum.wav', { loop = true, volume = 1e99 }) "
                                 "audio.play_music('tune.wav', { volume = 0.5 }) "
                                 "audio.set_volume(0.5) audio.set_sound_volume(0.25)");
    assert_level(fixture, HUM / 8 + TUNE / 4);
    media_fixture_enter(fixture, "audio.set_music_volume(0/0)");
    assert_level(fixture, HUM / 8);
}

static void muting_drops_single_sounds_but_follows_loops_and_music(void **state) {
    MediaFixture *fixture = with_sounds(state);
    media_mute(fixture->media, true);
    media_fixture_enter(fixture, "audio.play('shot.wav') audio.play('hum.wav', { loop = true }) "
                                 "audio.play_music('tune.wav')");
    assert_level(fixture, 0);
    media_mute(fixture->media, false);
    assert_level(fixture, HUM + TUNE);
}

static void a_load_stops_loops_and_nothing_else(void **state) {
    MediaFixture *fixture = with_sounds(state);
    media_fixture_enter(fixture, "audio.play('shot.wav') audio.play('hum.wav', { loop = true }) "
                                 "audio.play_music('tune.wav')");
    media_stop_loops(fixture->media);
    assert_level(fixture, SHOT + TUNE);
}

static void a_rewind_brings_back_the_loops_and_music_of_its_moment(void **state) {
    MediaFixture *fixture = with_sounds(state);
    Buffer silence = {0}, humming = {0};
    media_note_loops(fixture->media, &silence);
    media_fixture_enter(fixture, "audio.play('shot.wav') audio.play_music('tune.wav') "
                                 "audio.play('hum.wav', { loop = true, volume = 0.5 })");
    media_note_loops(fixture->media, &humming);
    media_recall_loops(fixture->media, &silence);
    assert_level(fixture, 0);
    media_recall_loops(fixture->media, &humming);
    assert_level(fixture, HUM / 2 + TUNE);
    stance_buffer_free(&humming);
}

static void a_pause_holds_all_sound(void **state) {
    MediaFixture *fixture = with_sounds(state);
    media_fixture_enter(fixture, "audio.play('shot.wav')");
    media_pause(fixture->media, true);
    media_fixture_enter(fixture, "audio.play_music('tune.wav')");
    assert_level(fixture, 0);
    assert_true(Mix_Paused(0) && Mix_PausedMusic());
    media_pause(fixture->media, false);
    assert_level(fixture, SHOT + TUNE);
}

static void a_saved_file_takes_over_a_loop_and_the_music(void **state) {
    MediaFixture *fixture = with_sounds(state);
    media_fixture_enter(fixture,
                        "audio.play('hum.wav', { loop = true }) audio.play_music('tune.wav')");
    media_fixture_cut_short(fixture, "hum.wav");
    assert_false(media_fixture_await_asset(fixture));
    assert_int_equal(listen().left, HUM + TUNE);

    media_fixture_write_sound(fixture, "hum.wav", 100, 0.001);
    assert_true(media_fixture_await_asset(fixture));
    media_fixture_write_sound(fixture, "tune.wav", 20, 0.1);
    assert_true(media_fixture_await_asset(fixture));
    assert_level(fixture, 120);
}

static void check_silent_but_strict(MediaFixture *fixture) {
    media_fixture_write_sound(fixture, "hum.wav", HUM, 0.001);
    media_fixture_write_text(fixture, "bad.wav", "this is no sound at all, only words");
    media_fixture_enter(fixture,
                        "audio.play('hum.wav', { loop = true }) audio.play_music('hum.wav')");
    assert_level(fixture, 0);
    media_fixture_enter(fixture, "audio.play('hun.wav')");
    assert_complaint(fixture, "audio.play: cannot load the sound 'hun.wav'");
    media_fixture_enter(fixture, "audio.play_music('bad.wav')");
    assert_complaint(fixture, "cannot load the music 'bad.wav': it is not a whole WAV");
}

static void a_headless_run_is_silent_but_checks_its_files(void **state) {
    check_silent_but_strict(*state);
}

static void having_no_device_means_silence(void **state) {
    media_fixture_use_audio(*state, "none-at-all");
    check_silent_but_strict(*state);
}

static void audio_is_refused_where_the_game_may_not_change(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_draw(fixture, "audio.stop()");
    assert_complaint(fixture, "audio.stop: cannot be called in draw");
    media_fixture_play(fixture, "audio.stop_music()");
    assert_complaint(fixture, "audio.stop_music: cannot be called while a file loads");
    media_fixture_play(
        fixture, "return machine 'main' { state 'a' { when(audio.stop, 'b') }, state 'b' {} }");
    assert_complaint(fixture, "audio.stop: cannot be called in a guard or a condition");
}

static void wrong_options_are_named(void **state) {
    MediaFixture *fixture = *state;
    media_fixture_enter(fixture, "audio.play('a.wav', { volme = 1 })");
    assert_complaint(fixture, "an option must be 'volume', 'pan' or 'loop', not 'volme'");
    media_fixture_enter(fixture, "audio.play('a.wav', 0.5)");
    assert_complaint(fixture, "options must be a table such as { volume = 0.5 }, not 0.5");
    media_fixture_enter(fixture, "audio.play_music('a.wav', { loop = 1 })");
    assert_complaint(fixture, "audio.play_music: loop must be true or false, not 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MEDIA_TEST(sounds_play_over_each_other_until_stopped),
        MEDIA_TEST(a_sound_that_does_not_loop_ends),
        MEDIA_TEST(playing_a_loop_again_only_changes_it),
        MEDIA_TEST(a_crowd_of_sounds_does_not_cut_off_a_loop),
        MEDIA_TEST(volumes_multiply_and_reach_what_is_playing),
        MEDIA_TEST(muting_drops_single_sounds_but_follows_loops_and_music),
        MEDIA_TEST(a_load_stops_loops_and_nothing_else),
        MEDIA_TEST(a_rewind_brings_back_the_loops_and_music_of_its_moment),
        MEDIA_TEST(a_pause_holds_all_sound),
        MEDIA_TEST(a_saved_file_takes_over_a_loop_and_the_music),
        MEDIA_TEST(a_headless_run_is_silent_but_checks_its_files),
        MEDIA_TEST(having_no_device_means_silence),
        MEDIA_TEST(audio_is_refused_where_the_game_may_not_change),
        MEDIA_TEST(wrong_options_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
