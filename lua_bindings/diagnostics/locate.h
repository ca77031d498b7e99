/* Searches a script's text for positions that Lua does not record, for error messages. It reads
 * tokens without parsing, so an answer is a good guess. `source` may be NULL. */
#ifndef STANCE_LOCATE_H
#define STANCE_LOCATE_H

#include "diagnostics/sources.h"

/* The line of `name = ...` in the brackets that open on `line`, or for line 0 in the whole file.
 * Returns `line` if it is not there. */
uint32_t stance_locate_field(const Source *source, uint32_t line, const char *name);

/* The last line up to `line` that declares the local `name`, else `line`. */
uint32_t stance_locate_local(const Source *source, uint32_t line, const char *name);

/* Whether `word` is on the line, each time as `word { ... }`, `word "name" { ... }` or
 * `word(name) { ... }`. */
bool stance_locate_literal_body(const Source *source, uint32_t line, const char *word);

/* Whether the script may assign the global `name`: as `name = `, `_G.name = `, `function name` or
 * with `rawset(_G, "name"`. */
bool stance_locate_global_assignment(const Source *source, const char *name);

#endif
