/* Messages, built in a caller's buffer so that reporting never allocates. Text that does not fit is
 * truncated at a character boundary. */
#ifndef STANCE_TEXT_H
#define STANCE_TEXT_H

#include <stdarg.h>
#include <stddef.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(format, first) __attribute__((__format__(__gnu_printf__, format, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format, first) __attribute__((__format__(__printf__, format, first)))
#else
#define PRINTF_LIKE(format, first)
#endif

enum { MESSAGE_SIZE = 1024 };

typedef struct Text {
    char *data;
    size_t length, capacity;
} Text;

Text stance_text_over(char *buffer, size_t capacity);

/* Not for floats, which printf formats according to the locale. */
void stance_text_add(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void stance_text_add_list(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* As "%.14g", with a decimal point in any locale. */
void stance_text_add_number(Text *text, double number);

/* Finds the nearest spelling: set `wanted`, offer each candidate, and read `best`, which stays NULL
 * if none is near. */
typedef struct Spelling {
    const char *wanted;
    const char *best;
    size_t distance;
} Spelling;

void stance_spelling_offer(Spelling *spelling, const char *candidate);

/* Adds "; did you mean 'best'?" if there is one. */
void stance_text_add_suggestion(Text *text, const Spelling *spelling);

#endif
