/* Pictures and sounds as other programs write them. tests/fixtures/media/make.py made the files. */
#include "player/media_fixture.h"

#include "assets/sound_file.h"
#include "disk.h"
#include "gfx/pen.h"

#define FILES "tests/fixtures/media/"

static void a_png_of_any_depth_keeps_its_colours_and_its_clear_one(void **state) {
    static const char *const files[] = {
        FILES "grey_2.png", FILES "grey_4.png", FILES "grey_8.png",       FILES "grey_16.png",
        FILES "rgb_8.png",  FILES "rgb_16.png", FILES "grey_alpha_8.png", FILES "grey_alpha_16.png",
    };
    MediaFixture *fixture = *state;
    for (size_t i = 0; i < SDL_arraysize(files); i++) {
        char script[FIXTURE_PATH_SIZE];
        media_fixture_copy(fixture, files[i], disk_name_of(files[i]));
        SDL_snprintf(script, sizeof script, "gfx.clear(0, 0, 1) gfx.draw('%s')",
                     disk_name_of(files[i]));
        media_fixture_draw(fixture, script);
        assert_pixel(fixture, 0, 0, 0x555555);
        assert_pixel(fixture, 1, 0, BLUE);
    }
}

/* 32 by 1, white on the left, with bytes put in after its first marker and after its end. */
static void write_jpeg(MediaFixture *fixture, const char *name, const char *segment, size_t size,
                       const char *trailer) {
    Uint32 row[32];
    for (int i = 0; i < 32; i++) row[i] = i < 16 ? 0xffffffff : 0xff000000;
    media_fixture_write_image(fixture, name, row, 32);
    Buffer plain = {0}, file = {0};
    assert_null(disk_read(media_fixture_path(fixture, name), &plain));
    buffer_add(&file, plain.bytes, 2);
    buffer_add(&file, segment, size);
    buffer_add(&file, plain.bytes + 2, plain.size - 2);
    buffer_print(&file, "%s", trailer);
    media_fixture_write(fixture, name, file.bytes, file.size);
    stance_buffer_free(&plain);
    stance_buffer_free(&file);
}

static void what_follows_a_jpeg_is_no_part_of_it(void **state) {
    MediaFixture *fixture = *state;
    write_jpeg(fixture, "a.jpg", "", 0, "a video \xff\xda and more");
    media_fixture_enter(fixture, "print(gfx.get_image_size('a.jpg'))");
    assert_output(fixture, "32\t1\n");
}

static void the_end_of_a_thumbnail_does_not_hide_a_cut(void **state) {
    MediaFixture *fixture = *state;
    write_jpeg(fixture, "a.jpg", "\xff\xe2\0\6\xff\xd8\xff\xd9", 8, "");
    media_fixture_cut_short(fixture, "a.jpg");
    media_fixture_enter(fixture, "gfx.get_image_size('a.jpg')");
    assert_complaint(fixture, "'a.jpg': it is cut short");
}

static void a_photograph_is_turned_upright(void **state) {
    static const char turned_right[] = "\xff\xe1\0\x1e"
                                       "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0";
    MediaFixture *fixture = *state;
    write_jpeg(fixture, "a.jpg", turned_right, sizeof turned_right - 1, "");
    media_fixture_draw(fixture, "print(gfx.get_image_size('a.jpg')) gfx.draw('a.jpg')");
    assert_output(fixture, "1\t32\n");
    assert_in_range(media_fixture_pixel(fixture, 0, 2) >> 16, 250, 255);
    assert_in_range(media_fixture_pixel(fixture, 0, 30) >> 16, 0, 5);
}

static void a_picture_too_large_for_the_card_is_drawn_in_tiles(void **state) {
    static const char script[] = "gfx.draw('wide.png', 3, 3, 0.5, 1.7, 20)";
    MediaFixture *fixture = *state;
    Uint32 row[60];
    for (Uint32 i = 0; i < 60; i++) row[i] = 0xff000000 | (i * 77 % 256) << 16;
    media_fixture_write_image(fixture, "wide.png", row, 60);
    media_fixture_draw(fixture, script);
    int whole[FIXTURE_SIDE][FIXTURE_SIDE];
    for (int y = 0; y < FIXTURE_SIDE; y++)
        for (int x = 0; x < FIXTURE_SIDE; x++)
            whole[y][x] = media_fixture_pixel(fixture, x, y) >> 16;

    fixture->canvas->device.largest_texture = 16;
    media_fixture_frame(fixture);
    assert_int_equal(canvas_load_image(fixture->canvas, "wide.png")->texture.tile_count, 5);
    for (int y = 0; y < FIXTURE_SIDE; y++)
        for (int x = 0; x < FIXTURE_SIDE; x++)
            assert_in_range(abs((media_fixture_pixel(fixture, x, y) >> 16) - whole[y][x]), 0, 1);
}

static void a_sound_that_is_cut_anywhere_is_refused(void **state) {
    static const char *const files[] = {FILES "tone.wav", FILES "tone.ogg", FILES "tone.mp3",
                                        FILES "tone.flac"};
    MediaFixture *fixture = *state;
    for (size_t i = 0; i < SDL_arraysize(files); i++) {
        Buffer file = {0};
        assert_null(disk_read(files[i], &file));
        /* The MP3 ends in a tag of 128 bytes, which holds no sound. */
        size_t end = file.size - (strstr(files[i], ".mp3") ? 128 : 0);
        assert_false(sound_file_is_cut(&(AssetBytes){(Uint8 *)file.bytes, file.size}));
        for (size_t size = 12; size < end; size++)
            assert_true(sound_file_is_cut(&(AssetBytes){(Uint8 *)file.bytes, size}));
        stance_buffer_free(&file);

        media_fixture_copy(fixture, files[i], "whole");
        media_fixture_enter(fixture,
                            "audio.play('whole') audio.play_music('whole') print('heard')");
        assert_output(fixture, "heard\n");
        media_fixture_copy(fixture, files[i], "cut");
        media_fixture_cut_short(fixture, "cut");
        media_fixture_enter(fixture, "audio.play('cut')");
        assert_complaint(fixture, "cannot load the sound 'cut': it is cut short");
        media_fixture_enter(fixture, "audio.play_music('cut')");
        assert_complaint(fixture, "cannot load the music 'cut': it is cut short");
        media_fixture_use_audio(fixture, "dummy"); /* forgets the files */
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MEDIA_TEST(a_png_of_any_depth_keeps_its_colours_and_its_clear_one),
        MEDIA_TEST(what_follows_a_jpeg_is_no_part_of_it),
        MEDIA_TEST(the_end_of_a_thumbnail_does_not_hide_a_cut),
        MEDIA_TEST(a_photograph_is_turned_upright),
        MEDIA_TEST(a_picture_too_large_for_the_card_is_drawn_in_tiles),
        MEDIA_TEST(a_sound_that_is_cut_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
