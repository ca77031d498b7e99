/* Input files, and the times and key names in them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "input/input_file.h"
#include "input/keys.h"
#include "seconds.h"
#include "ticks.h"

#define SECOND ((int64_t)TICKS_PER_SECOND)

static const char *const jump_keys[] = {"space"};
static const stance_binding bindings[] = {{.action = "jump", .keys = jump_keys, .key_count = 1},
                                          {.action = "up", .keys = jump_keys, .key_count = 1},
                                          {.action = "прыжок", .keys = jump_keys, .key_count = 1}};
static const stance_conf conf = {.bindings = bindings, .binding_count = 3};

/* The records in order, or the problems. */
static void assert_reads(const char *text, size_t size, const char *wanted) {
    static const char *const verbs[RECORD_KINDS] = {
        [RECORD_PRESS] = "key+",           [RECORD_RELEASE] = "key-",
        [RECORD_PRESS_ACTION] = "action+", [RECORD_RELEASE_ACTION] = "action-",
        [RECORD_TEXT] = "text:",           [RECORD_MOUSE] = "mouse"};
    Buffer bytes = {0}, found = {0};
    InputFile file = {0};
    buffer_add(&bytes, text, size);
    input_file_parse(&file, "keys.txt", &bytes, &conf, &found);
    for (const Record *record; (record = input_file_next(&file, TICKS_MAX));)
        buffer_print(&found, "%s%s;", verbs[record->kind], record->text ? record->text : "");
    assert_string_equal(buffer_text(&found), wanted);
    input_file_free(&file);
    stance_buffer_free(&bytes);
    stance_buffer_free(&found);
}

#define READS(text, wanted) assert_reads(text, sizeof(text) - 1, wanted)

static void a_name_is_an_action_else_a_key(void **state) {
    (void)state;
    READS("0 press jump\n0 press up\n0 press down\n1 release прыжок\n1 release pad2:a\n2 move 1 "
          "-2.5\n",
          "action+jump;action+up;key+down;action-прыжок;key-pad2:a;mouse;");
}

static void files_as_editors_save_them_read_alike(void **state) {
    (void)state;
    const char *wanted = "key+a;text:Zoë  世界;";
    READS("# note\n1 press a\n2 type Zoë  世界\n", wanted);
    READS("\xef\xbb\xbf# note\r\n1 press a\r\n\r\n2 type Zoë  世界\r\n", wanted);
    READS("\xef\xbb\xbf"
          "1\tpress\t\ta \t\n  2 type Zoë  世界",
          wanted);
    READS("1\xc2\xa0press a\r2 type Zoë  世界 \r", wanted);
    READS("  # caf\xe9 in Latin-1\n1 press a\n2 type Zoë  世界", wanted);
    READS("", "");
}

static void lines_are_played_by_time_and_then_as_written(void **state) {
    (void)state;
    READS("2 press c\n1 press b\n1.0 release b\n1/2 press a\n", "key+a;key+b;key-b;key+c;");
}

static void wide_encodings_are_named(void **state) {
    (void)state;
    const char *utf16 = "keys.txt:1: this file is UTF-16; save it as UTF-8";
    READS("\xff\xfe"
          "1\0 \0",
          utf16);
    READS("\xfe\xff\0"
          "1",
          utf16);
    READS("1\0 \0", utf16);
    READS("\xff\xfe\0\0"
          "1\0\0\0",
          "keys.txt:1: this file is UTF-32; save it as UTF-8");
    READS("\n1 type caf\xe9", "keys.txt:2: this line is not UTF-8 text; save the file as UTF-8");
    READS("1 press a\0b", "keys.txt:1: this line has a zero byte in it, which text never has");
}

static void every_bad_line_is_named_with_its_cure(void **state) {
    (void)state;
    READS("1 press jupm\r\n1 press a\r\n1 press Enter",
          "keys.txt:1: 'jupm' is neither an action of conf.lua nor a key; did you mean 'jump'?\n"
          "keys.txt:3: 'Enter' is neither an action of conf.lua nor a key; did you mean 'return'?");
    READS("1 relase a", "keys.txt:1: press, release, type or move must follow the time, not "
                        "'relase'; did you mean 'release'?");
    READS("0,5 press a", "keys.txt:1: a line starts with a time in seconds, such as 0.5 or 1/60, "
                         "not '0,5'; write a decimal point, not a comma");
    READS("1 press", "keys.txt:1: an action or a key must follow 'press'");
    READS("1 move 3", "keys.txt:1: two numbers must follow 'move': the mouse's x and y");
}

static int64_t ticks_of(const char *text) {
    int64_t ticks = 0;
    return seconds_parse(text, &ticks) ? ticks : -1;
}

static void times_are_exact(void **state) {
    (void)state;
    assert_int_equal(ticks_of("0.1"), 6 * ticks_of("1/60"));
    assert_int_equal(ticks_of("1/144") * 144, SECOND);
    assert_int_equal(ticks_of("1001/30000") * 30000, 1001 * SECOND);
    assert_int_equal(ticks_of("86400.001"), 86400 * SECOND + SECOND / 1000);
    assert_int_equal(ticks_of("5e-3"), ticks_of(".005"));
    const char *const bad[] = {"",    ".",   "-1", "1/0",  "1/-2",  "1/",   "1/2/3",
                               "nan", "inf", "1e", "1e99", "1e999", "0x10", "1s"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) assert_int_equal(ticks_of(bad[i]), -1);
}

static void every_key_is_found_by_its_name(void **state) {
    (void)state;
    char name[KEY_NAME_SIZE];
    for (Key key = 0; key < KEY_COUNT; key++)
        if (*key_name(key, name)) assert_int_equal(key_named(name), key);
    const char *const bad[] = {"", "A", "pad", "pad:", "pad0:a", "pad9:a", "pad1", "mouse:", "f25"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) assert_false(key_exists(bad[i]));
    assert_string_equal(key_nearest("Space"), "space");
    assert_string_equal(key_nearest("pad:strat"), "pad:start");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_an_action_else_a_key),
        cmocka_unit_test(files_as_editors_save_them_read_alike),
        cmocka_unit_test(lines_are_played_by_time_and_then_as_written),
        cmocka_unit_test(wide_encodings_are_named),
        cmocka_unit_test(every_bad_line_is_named_with_its_cure),
        cmocka_unit_test(times_are_exact),
        cmocka_unit_test(every_key_is_found_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
