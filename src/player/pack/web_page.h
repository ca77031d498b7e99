/* The index.html of a web pack. */
#ifndef STANCE_WEB_PAGE_H
#define STANCE_WEB_PAGE_H

#include "pack/package.h"

/* Adds `pattern` to `page`, with each @NAME@ replaced by its value as HTML text. `player` and
 * `game` are the zips that the page downloads. */
void web_page_fill(Buffer *page, const char *pattern, const Package *package, const Buffer *player,
                   const Buffer *game);

#endif
