/* Advice for the syntax errors that people make most, which Lua's own words do not explain. */
#ifndef STANCE_SYNTAX_HINTS_H
#define STANCE_SYNTAX_HINTS_H

#include "diagnostics/sources.h"
#include "text.h"

/* `message` is Lua's, about that line of `source`. In doubt, it adds nothing. */
void stance_syntax_hints_add(Text *text, const Source *source, uint32_t line, const char *message);

#endif
