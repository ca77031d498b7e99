/* What only Windows does to files. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

#include "disk.h"
#include "windows/win32.h"

static char folder[] = "stance-XXXXXX", outer[PATH_SIZE];

static int enter_new_folder(void **state) {
    (void)state;
    char temporary[MAX_PATH];
    return !getcwd(outer, sizeof outer) || !GetTempPathA(sizeof temporary, temporary) ||
           chdir(temporary) || !mkdtemp(folder) || chdir(folder);
}

/* This fails if a test has left a draft behind. */
static int remove_folder(void **state) {
    (void)state;
    return chdir("..") || rmdir(folder) || chdir(outer);
}

static void assert_holds(const char *path, const char *text) {
    Buffer bytes = {0};
    assert_null(disk_read(path, &bytes));
    assert_string_equal(buffer_text(&bytes), text);
    stance_buffer_free(&bytes);
}

static void a_path_may_be_long_and_have_any_letters_and_either_slash(void **state) {
    (void)state;
    Buffer path = {0};
    for (int i = 0; i < 30; i++) buffer_print(&path, "龍 and 🐉 folder%c", "/\\"[i % 2]);
    buffer_print(&path, "Zoë");
    assert_null(disk_make_folders_for(buffer_text(&path)));
    assert_null(disk_write(buffer_text(&path), "a\nb\r\n\x1az", 7));
    assert_holds(buffer_text(&path), "a\nb\r\n\x1az");

    char real[PATH_SIZE];
    assert_null(stance_system_resolve(buffer_text(&path), real));
    assert_null(strpbrk(real, "\\?"));
    assert_non_null(strstr(real, "/龍 and 🐉 folder/Zoë"));
    while (path.size > 0) {
        const char *text = buffer_text(&path);
        assert_null(disk_remove(text));
        path.size = (size_t)(disk_name_of(text) - text);
        if (path.size > 0) path.size--;
    }
    stance_buffer_free(&path);
}

static void a_file_that_another_program_holds_stays_whole(void **state) {
    (void)state;
    assert_null(disk_write("save", "old", 3));
    HANDLE held = CreateFileW(L"save", GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    assert_non_null(disk_write("save", "new", 3));
    assert_holds("save", "old");
    CloseHandle(held);
    assert_null(disk_write("save", "new", 3));
    assert_holds("save", "new");
    assert_null(disk_remove("save"));
}

static void a_name_that_only_windows_would_find_is_not_exact(void **state) {
    (void)state;
    assert_null(stance_system_write("art/hero.png", "", 0));
    assert_true(stance_system_has_exact_case(".", "art/hero.png"));
    assert_false(stance_system_has_exact_case(".", "art/Hero.png"));
    assert_false(stance_system_has_exact_case(".", "Art/hero.png"));
    assert_false(stance_system_has_exact_case(".", "art/hero.png."));
    assert_true(disk_is_same_file("art/hero.png", "ART\\HERO.PNG"));
    assert_null(disk_remove("art/hero.png"));
    assert_null(disk_remove("art"));
}

static void a_folder_has_one_lock(void **state) {
    (void)state;
    DiskLock first, second;
    assert_true(disk_lock_folder_of("storage", 0, &first));
    assert_false(disk_lock_folder_of("storage", 0, &second));
    disk_unlock(&first);
    assert_true(disk_lock_folder_of("storage", 0, &second));
    disk_unlock(&second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_may_be_long_and_have_any_letters_and_either_slash),
        cmocka_unit_test(a_file_that_another_program_holds_stays_whole),
        cmocka_unit_test(a_name_that_only_windows_would_find_is_not_exact),
        cmocka_unit_test(a_folder_has_one_lock),
    };
    return cmocka_run_group_tests(tests, enter_new_folder, remove_folder);
}
