/* The fixed time step, against a clock that the test makes up. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "window/pacer.h"

/* How many frames are played when the loop turns so often, so far apart. */
static int frames_in(int turns, double gap, double frame) {
    Pacer pacer;
    int frames = 0;
    pacer_restart(&pacer, 0, frame);
    assert_true(pacer_take(&pacer, frame));
    for (int turn = 1; turn <= turns; turn++) {
        pacer_count(&pacer, turn * gap, frame);
        while (pacer_take(&pacer, frame)) frames++;
    }
    return frames;
}

static void the_game_keeps_its_speed_on_any_screen(void **state) {
    (void)state;
    assert_in_range(frames_in(1440, 1.0 / 144, 1.0 / 60), 599, 600);
    assert_in_range(frames_in(150, 1.0 / 15, 1.0 / 60), 599, 600);
    assert_in_range(frames_in(600, 1.0 / 60, 2), 4, 5);
}

static void a_stall_is_dropped_not_made_up(void **state) {
    (void)state;
    assert_int_equal(frames_in(1, 30, 1.0 / 64), 1);
    assert_in_range(frames_in(10, 0.2, 1.0 / 64), 10, 80);
}

static void the_wait_ends_when_a_frame_is_owed(void **state) {
    (void)state;
    Pacer pacer = {.last = 8, .owed = 0.25};
    assert_true(pacer_wait(&pacer, 8.25, 1) == 0.5);
    assert_true(pacer_wait(&pacer, 9, 1) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_keeps_its_speed_on_any_screen),
        cmocka_unit_test(a_stall_is_dropped_not_made_up),
        cmocka_unit_test(the_wait_ends_when_a_frame_is_owed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
