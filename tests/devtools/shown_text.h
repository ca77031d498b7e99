/* Reads a draw list by the words that it shows. */
#ifndef STANCE_TESTS_SHOWN_TEXT_H
#define STANCE_TESTS_SHOWN_TEXT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "ui/draw_list.h"

/* The last text that is exactly this, or NULL. A `*` at its end stands for any ending. */
const DrawCommand *shown_text_find(const DrawList *list, const char *text);

/* Near its start, in the middle of its height. The test fails if it does not show. */
Point shown_text_place(const DrawList *list, const char *text);

/* Of any fixture that has `shown`, a pointer to its draw list. */
#define assert_shows(fixture, text)                                                                \
    shown_text_check((fixture)->shown, text, true, __FILE__, __LINE__)
#define assert_lacks(fixture, text)                                                                \
    shown_text_check((fixture)->shown, text, false, __FILE__, __LINE__)
void shown_text_check(const DrawList *list, const char *text, bool is_wanted, const char *file,
                      int line);

#endif
