/* A chart's outline: its states, rules and beats, without their code or source positions. It is
 * what a migration needs to know about the scripts that made a save. */
#ifndef STANCE_OUTLINE_H
#define STANCE_OUTLINE_H

#include "bytes.h"
#include "core.h"

/* It starts with the machine's name, as a text. */
void stance_outline_write(const Core *core, const Chart *chart, Buffer *out);

/* A chart with CHART_OUTLINE and no data, or NULL if the reader fails. */
Chart *stance_outline_read(Core *core, Reader *in);

#endif
