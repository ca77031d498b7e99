/* What read_data makes of a file, however it was saved, and what it says of a broken one. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "snippet.h"

typedef struct FileCase {
    const char *path, *options, *text, *expected;
} FileCase;

static const char DUMP[] =
    "local function dump(value)\n"
    "  if type(value) == 'string' then return \"'\" .. value .. \"'\" end\n"
    "  if type(value) ~= 'table' then return tostring(value) end\n"
    "  local parts = {}\n"
    "  for key, item in pairs(value) do\n"
    "    parts[#parts + 1] = (key == #parts + 1 and '' or tostring(key) .. '=') .. dump(item)\n"
    "  end\n"
    "  return '{' .. table.concat(parts, ' ') .. '}'\n"
    "end\n"
    "return dump";

static void read_and_print(Game *game, const char *path, const char *options) {
    char code[256];
    (void)snprintf(code, sizeof code, "print(require('dump')(read_data('%s', { %s })))", path,
                   options);
    game_write(game, "dump.lua", DUMP);
    snippet_run(game, code);
}

static void assert_reads(Game *game, const char *path, const char *options, const char *expected) {
    char line[512];
    (void)snprintf(line, sizeof line, "%s\n", expected);
    read_and_print(game, path, options);
    assert_printed(game, line);
}

static void assert_all_read(Game *game, const FileCase *cases, size_t count) {
    for (const FileCase *file = cases; file < cases + count; file++) {
        game_write(game, file->path, file->text);
        assert_reads(game, file->path, file->options, file->expected);
    }
}

static void json_gives_tables(void **state) {
    static const FileCase cases[] = {
        {"a.json", "", "[1, 1.0, 1e2, -0.5, 9223372036854775807, 9223372036854775808]",
         "{1 1.0 100.0 -0.5 9223372036854775807 9.2233720368548e+18}"},
        {"a.tmj", "", "{\"a\": null, \"b\": [null, true], \"1\": {}}", "{1={} b={false true}}"},
        {"a.TSJ", "", "[\"\\u00e9\\ud83d\\ude00\\\"\\/\"]", "{'é😀\"/'}"},
        {"a.ldtk", "", "{\"a\": 1, \"a\": 2}", "{a=2}"},
        {"a.ldtkl", "", "\xef\xbb\xbf 7\r\n", "7"},
        {"a.json", "copy = true", "{\"a\": [[1], {\"b\": null}]}", "{a={{1} {}}}"},
    };
    assert_all_read(*state, cases, COUNT_OF(cases));
}

static void any_other_file_gives_its_text(void **state) {
    static const FileCase cases[] = {
        {"a.txt", "", "\xef\xbb\xbfone\r\ntwo\rthree", "'one\ntwo\nthree'"},
        {"level", "", "caf\xe9 \x80", "'café €'"},
        {"a.txt", "copy = true", "", "''"},
    };
    assert_all_read(*state, cases, COUNT_OF(cases));
}

static void a_cell_is_a_number_a_boolean_nothing_or_text(void **state) {
    static const FileCase cases[] = {
        {"a.csv", "", "a,b,c,d,e,f\n12,-0.5,TRUE,false,,007\n",
         "{{a=12 b=-0.5 c=true d=false f='007'}}"},
        {"a.csv", "", "a,b,c,d\n0x10,inf,1e3,1 200\n", "{{a='0x10' b='inf' c=1000.0 d='1 200'}}"},
        {"a.csv", "", "a,b\n\"x, \"\"y\"\"\r\nz\",\"5\"\n", "{{a='x, \"y\"\nz' b=5}}"},
        {"a.csv", "", "a;b;c;d\n1\u00a0200;12\u202f345,5;1.234,5;1\u00a020\n",
         "{{a=1200 b=12345.5 c=1234.5 d='1\u00a020'}}"},
        {"a.csv", "key = 'id'", "id,hp\norc,3\n7,4\n", "{7={hp=4 id=7} orc={hp=3 id='orc'}}"},
        {"a.csv", "header = false", "title\n\n1,,3\n", "{{'title'} {false} {1 false 3}}"},
        {"a.csv", "", "name\nAda\nBo\n", "{{name='Ada'} {name='Bo'}}"},
        {"a.csv", "", "a,b\n", "{}"},
    };
    assert_all_read(*state, cases, COUNT_OF(cases));
}

static void the_way_a_sheet_was_saved_makes_no_difference(void **state) {
    static const char expected[] = "{{kind='épée' speed=2.5} {kind='orc' speed=3}}";
    static const char *const sheets[] = {
        "kind,speed\népée,2.5\norc,3",
        "kind;speed\r\népée;2,5\r\norc;3\r\n",
        "kind\tspeed\répée\t2.5\rorc\t3\r",
        "sep=|\nkind|speed\népée|2.5\norc|3\n",
        "Enemies,\n,\n kind , speed\n\népée,2.5\n,\norc,3\n\n",
        "Enemies, by Ada\n\nkind;speed\népée;2,5\norc;3\n",
        ",kind,speed,\n,épée,2.5,\n,orc,3,\n",
        "\xef\xbb\xbf\"kind\",\"speed\"\n\"épée\",\"2.5\"\n\"orc\",\"3\"\n",
        "kind,speed\n\351p\351e,2.5\norc,3\n",
    };
    Game *game = *state;
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        game_write(game, "a.CSV", sheets[i]);
        assert_reads(game, "a.CSV", "", expected);
    }
    const char *latin_1 = sheets[COUNT_OF(sheets) - 1];
    for (size_t high = 0; high < 2; high++) {
        char wide[128] = {0};
        wide[high] = '\xfe';
        wide[!high] = '\xff';
        for (size_t i = 0; latin_1[i]; i++) wide[2 + 2 * i + !high] = latin_1[i];
        for (size_t skipped = 0; skipped <= 2; skipped += 2) {
            game_write_bytes(game, "a.tsv", wide + skipped, 2 + 2 * strlen(latin_1) - skipped);
            assert_reads(game, "a.tsv", "", expected);
        }
    }
}

static void a_title_may_hold_a_comma_and_with_a_key_be_as_wide_as_the_header(void **state) {
    static const FileCase cases[] = {
        {"a.csv", "", "Enemies, act 2\nid,hp,xp\norc,3,4\n", "{{hp=3 id='orc' xp=4}}"},
        {"a.csv", "key = 'id'", "Enemies, act 2\nid,hp\norc,3\n", "{orc={hp=3 id='orc'}}"},
        {"a.csv", "key = 'id'", "By,Ada\n\nid,cry\norc,grr\n", "{orc={cry='grr' id='orc'}}"},
        {"a.csv", "key = 'id'", "Enemies\nid\norc\n", "{orc={id='orc'}}"},
        {"a.csv", "key = 'id'", "id,hp\n\nid,x\n", "{id={hp='x' id='id'}}"},
    };
    assert_all_read(*state, cases, COUNT_OF(cases));
}

static void what_is_broken_or_ambiguous_is_an_error_with_its_line(void **state) {
    static const FileCase cases[] = {
        {"a.json", "", "{\n\"a\": 1,\n}", "a.json:2: JSON allows no comma before '}'"},
        {"a.json", "", "[\n// two\n2]", "a.json:2: expected a value, but found '// two'; JSON has"},
        {"a.json", "", "[1,\n2", "a.json:2: the file ends where ',' or ']' should come"},
        {"a.json", "", "[1e999]", "a.json:1: a number is too large"},
        {"a.json", "", "[\"\\ud800\"]", "a.json:1: a \\u escape is half of a surrogate pair"},
        {"a.json", "", "", "a.json:1: the file ends where a value should come"},
        {"a.csv", "", "a,b\n1,\"2\n3,4\n", "a.csv:2: a quote opens here and is never closed"},
        {"a.csv", "", "a,b\n1,2\n1,2,3\n", "a.csv:3: '3' is in column 3, which has no heading"},
        {"a.csv", "", "a,b,a\n1,2,3\n", "a.csv:1: the heading 'a' is used twice"},
        {"a.csv", "", "a;b\n1,5;1.234\n", "a.csv:2: '1.234' is ambiguous"},
        {"a.csv", "", "a,b\n5,x\n\"1,200\",y\n", "a.csv:3: '1,200' is ambiguous"},
        {"a.csv", "", "", "a.csv:1: the sheet has no header"},
        {"a.csv", "key = 'id'", "id,b\nx,1\nx,2\n", "a.csv:3: the key 'x' is used twice"},
        {"a.csv", "key = 'id'", "id,b\n,1\n", "a.csv:2: this row has nothing under 'id'"},
        {"a.csv", "key = 'knid'", "kind,hp\norc,1\n", "did you mean 'kind'?"},
        {"a.csv", "key = 'orc'", "id,cry\norc,grr\nbat,eek\n", "there is no column 'orc'"},
        {"a.txt", "", "é\n\xe9\n", "a.txt:2: this line is not UTF-8"},
        {"a.csv", "kye = 'a'", "a\n", "unknown option 'kye'; did you mean 'key'?"},
        {"a.json", "key = 'a'", "{}", "`key` and `header` are for .csv and .tsv files"},
    };
    Game *game = *state;
    for (const FileCase *file = cases; file < cases + COUNT_OF(cases); file++) {
        game_write(game, file->path, file->text);
        read_and_print(game, file->path, file->options);
        assert_logged(game, STANCE_ERROR, file->expected);
    }
}

static void write_repeated(Game *game, const char *path, char first, char second, size_t count) {
    char *text = malloc(2 * count);
    assert_non_null(text);
    memset(text, first, count);
    memset(text + count, second, count);
    game_write_bytes(game, path, text, 2 * count);
    free(text);
}

static void the_limits_are_as_stated(void **state) {
    Game *game = *state;
    write_repeated(game, "a.json", '[', ']', 200);
    assert_snippet_prints(game, "print(#read_data('a.json', { copy = true }))", "1\n");
    write_repeated(game, "a.json", '[', ']', 201);
    assert_snippet_fails(game, "read_data 'a.json'", "nest more than 200 deep");
    write_repeated(game, "a.csv", ',', ',', 16384 / 2);
    assert_snippet_fails(game, "read_data('a.csv', { header = false })", "more than 16384 cells");
    write_repeated(game, "a.txt", ' ', ' ', (32 << 20) + 1);
    assert_snippet_fails(game, "read_data 'a.txt'", "it is larger than 64 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(json_gives_tables),
        GAME_TEST(any_other_file_gives_its_text),
        GAME_TEST(a_cell_is_a_number_a_boolean_nothing_or_text),
        GAME_TEST(the_way_a_sheet_was_saved_makes_no_difference),
        GAME_TEST(a_title_may_hold_a_comma_and_with_a_key_be_as_wide_as_the_header),
        GAME_TEST(what_is_broken_or_ambiguous_is_an_error_with_its_line),
        GAME_TEST(the_limits_are_as_stated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
