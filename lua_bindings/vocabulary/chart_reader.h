/* Turns what the vocabulary made into a chart. It checks types and shapes; the core's draft checks
 * what they mean. No script runs meanwhile, and the work is bounded whatever the tables hold. */
#ifndef STANCE_CHART_READER_H
#define STANCE_CHART_READER_H

#include "diagnostics/problems.h"

/* Reads the machine at `index`. Returns NULL if it added any problem. Never raises, but needs room
 * for three values on the stack. */
Chart *stance_chart_reader_read(lua_State *lua, int index, Problems *problems);

#endif
