/* Advice for the most common syntax errors, which Lua's own messages do not explain. */
#ifndef STANCE_SYNTAX_HINTS_H
#define STANCE_SYNTAX_HINTS_H

#include "diagnostics/sources.h"
#include "text.h"

/* `message` is Lua's error for that line of `source`. Adds nothing when in doubt. */
void stance_syntax_hints_add(Text *text, const Source *source, uint32_t line, const char *message);

#endif
