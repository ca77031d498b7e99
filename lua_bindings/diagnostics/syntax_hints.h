/* Advice for the syntax errors that people make most, which Lua's own words do not explain. */
#ifndef STANCE_BINDINGS_SLIPS_H
#define STANCE_BINDINGS_SLIPS_H

#include "core/text.h"
#include "sources.h"

/* `message` is Lua's, about that line of `source`. In doubt, it adds nothing. */
void stance_slips_add_advice(Text *text, const Source *source, uint32_t line, const char *message);

#endif
