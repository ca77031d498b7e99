#include "pack/pack_report.h"

#include "app/session.h"

PRINTF_LIKE(2, 0) static void report(const char *start, const char *format, va_list arguments) {
    char buffer[4 * MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&text, "stance pack: %s", start);
    stance_text_add_list(&text, format, arguments);
    session_report(buffer);
}

bool pack_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("", format, arguments);
    va_end(arguments);
    return false;
}

void pack_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("warning: ", format, arguments);
    va_end(arguments);
}
