/* From SDL's events to records, with virtual gamepads. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "input/devices.h"
#include "input/record.h"

static Devices devices;
static Buffer records;

static int set_up(void **state) {
    (void)state;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    /* Pads that are really plugged in would take the first numbers. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    devices_init(&devices, &records, NULL);
    return SDL_Init(SDL_INIT_GAMECONTROLLER);
}

static int tear_down(void **state) {
    (void)state;
    devices_close(&devices);
    stance_buffer_free(&records);
    SDL_Quit();
    return 0;
}

/* Since the last such check: "+a" is a press, "-a" a release, and "a=50" a tilt in hundredths. */
static void assert_records(const char *wanted) {
    for (SDL_Event event; SDL_PollEvent(&event);) devices_take(&devices, &event);
    Buffer found = {0};
    Reader cursor = reader_of(&records, 0);
    for (Record record; record_read(&cursor, &record);) {
        const char *sign = record.kind == RECORD_PRESS || record.kind == RECORD_PRESS_AT ? "+"
                           : record.kind == RECORD_RELEASE                               ? "-"
                                                                                         : "";
        buffer_print(&found, "%s%s%s", found.size ? " " : "", sign, record.text);
        if (record.kind == RECORD_PRESS_AT) buffer_print(&found, "@%s", record.value);
        if (record.kind == RECORD_TILT)
            buffer_print(&found, "=%d", (record.amount * 100 + FULL_TILT / 2) / FULL_TILT);
    }
    assert_string_equal(buffer_text(&found), wanted);
    stance_buffer_free(&found);
    records.size = 0;
}

static void key(Uint32 type, SDL_Scancode scancode, SDL_Keycode code, bool repeat) {
    SDL_Event event = {.key = {.type = type, .repeat = repeat, .keysym = {scancode, code, 0, 0}}};
    devices_take(&devices, &event);
}

static void a_key_is_released_by_the_name_it_was_pressed_by(void **state) {
    (void)state;
    key(SDL_KEYDOWN, SDL_SCANCODE_Q, SDLK_a, false);
    key(SDL_KEYUP, SDL_SCANCODE_Q, SDLK_q, false);
    assert_records("+a@scan:q -a");
}

static void a_key_of_another_alphabet_is_named_by_its_place(void **state) {
    (void)state;
    enum { CYRILLIC_TSE = 0x446, CYRILLIC_YU = 0x44e };
    key(SDL_KEYDOWN, SDL_SCANCODE_W, CYRILLIC_TSE, false);
    key(SDL_KEYDOWN, SDL_SCANCODE_PERIOD, CYRILLIC_YU, false);
    assert_records("+w +.");
}

static void losing_the_focus_releases_all_and_a_repeat_presses_nothing(void **state) {
    (void)state;
    key(SDL_KEYDOWN, SDL_SCANCODE_A, SDLK_a, false);
    key(SDL_KEYDOWN, SDL_SCANCODE_LEFT, SDLK_LEFT, false);
    devices_take(&devices, &(SDL_Event){.window = {.type = SDL_WINDOWEVENT,
                                                   .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    key(SDL_KEYDOWN, SDL_SCANCODE_A, SDLK_a, true);
    key(SDL_KEYUP, SDL_SCANCODE_A, SDLK_a, false);
    assert_records("+a +left -a -left");
}

static void muting_releases_all_and_unmuting_presses_what_is_still_held(void **state) {
    (void)state;
    key(SDL_KEYDOWN, SDL_SCANCODE_A, SDLK_a, false);
    devices_set_muted(&devices, true);
    key(SDL_KEYUP, SDL_SCANCODE_A, SDLK_a, false);
    key(SDL_KEYDOWN, SDL_SCANCODE_B, SDLK_b, false);
    key(SDL_KEYDOWN, SDL_SCANCODE_C, SDLK_c, false);
    key(SDL_KEYUP, SDL_SCANCODE_C, SDLK_c, false);
    assert_records("+a -a");
    devices_set_muted(&devices, false);
    assert_records("+b");
}

static SDL_Joystick *plug_in(void) {
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, PAD_BUTTONS, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(device);
    assert_non_null(pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    assert_records("");
    return pad;
}

static void pull_out(SDL_Joystick *pad) {
    for (int device = SDL_NumJoysticks(); device-- > 0;)
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(device);
    SDL_JoystickClose(pad);
}

static void a_pad_keeps_its_number_and_one_pulled_out_lets_go(void **state) {
    (void)state;
    SDL_Joystick *first = plug_in(), *second = plug_in();
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, 1);
    assert_records("+pad1:a");
    pull_out(first);
    assert_records("-pad1:a");
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1);
    assert_records("+pad2:dpright");
    SDL_Joystick *third = plug_in();
    SDL_JoystickSetVirtualButton(third, SDL_CONTROLLER_BUTTON_START, 1);
    assert_records("+pad1:start");
}

static void a_pad_that_is_held_through_a_pause_is_pressed_again(void **state) {
    (void)state;
    SDL_Joystick *pad = plug_in();
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_B, 1);
    assert_records("+pad1:a +pad1:b");
    devices_set_muted(&devices, true);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_B, 0);
    assert_records("-pad1:a -pad1:b");
    devices_set_muted(&devices, false);
    assert_records("+pad1:a");
}

static void sticks_and_triggers_rise_from_a_dead_zone(void **state) {
    (void)state;
    SDL_Joystick *pad = plug_in();
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 6000);
    assert_records("");
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, FULL_TILT * 6 / 10);
    assert_records("pad1:leftx+=50");
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    assert_records("-pad1:leftx+ +pad1:leftx-");
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MAX);
    assert_records("+pad1:righty+");
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    assert_records("+pad1:triggerright");
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_key_is_released_by_the_name_it_was_pressed_by),
        TEST(a_key_of_another_alphabet_is_named_by_its_place),
        TEST(losing_the_focus_releases_all_and_a_repeat_presses_nothing),
        TEST(muting_releases_all_and_unmuting_presses_what_is_still_held),
        TEST(a_pad_keeps_its_number_and_one_pulled_out_lets_go),
        TEST(a_pad_that_is_held_through_a_pause_is_pressed_again),
        TEST(sticks_and_triggers_rise_from_a_dead_zone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
