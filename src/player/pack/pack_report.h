/* What `stance pack` says on the standard error. */
#ifndef STANCE_PACK_REPORT_H
#define STANCE_PACK_REPORT_H

#include <stdbool.h>

#include "text.h"

/* Returns false, for the caller that has failed to return. */
bool pack_error(const char *format, ...) PRINTF_LIKE(1, 2);

void pack_warning(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
