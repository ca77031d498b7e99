#include "pack/web_page.h"

#include <libdeflate.h>
#include <stdio.h>

#include "utf8.h"

enum { VERSION_SIZE = 32 };

typedef struct PageValue {
    const char *mark, *text;
} PageValue;

/* Fit for an element's text, and for an attribute in double quotes. */
static void add_escaped(Buffer *page, const char *text) {
    while (*text) {
        uint32_t code = stance_utf8_next(&text);
        if (code == '&' || code == '<' || code == '>' || code == '"' || code == '\'') {
            buffer_print(page, "&#%u;", (unsigned)code);
        } else {
            buffer_add_utf8(page, utf8_is_control(code) ? ' ' : code);
        }
    }
}

/* The size is for the progress bar. With the checksum it keeps a browser from using an old copy. */
static const char *version_of(const Buffer *zip, char version[VERSION_SIZE]) {
    snprintf(version, VERSION_SIZE, "%zu-%08x", zip->size,
             (unsigned)libdeflate_crc32(0, zip->bytes, zip->size));
    return version;
}

void web_page_fill(Buffer *page, const char *pattern, const Package *package, const Buffer *player,
                   const Buffer *game) {
    char player_version[VERSION_SIZE], game_version[VERSION_SIZE];
    const PageValue values[] = {{"@TITLE@", package->title},
                                {"@IDENTITY@", package->identity},
                                {"@ICON@", package->icon ? package->icon : ""},
                                {"@TOOLS@", package->tools ? "yes" : ""},
                                {"@PLAYER@", version_of(player, player_version)},
                                {"@GAME@", version_of(game, game_version)}};
    const PageValue *end = values + sizeof values / sizeof *values;
    while (*pattern) {
        const PageValue *value = values;
        while (value < end && strncmp(pattern, value->mark, strlen(value->mark)) != 0) value++;
        if (value < end) {
            add_escaped(page, value->text);
            pattern += strlen(value->mark);
        } else {
            buffer_add(page, pattern++, 1);
        }
    }
}
