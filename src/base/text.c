#include "text.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

Text stance_text_over(char *buffer, size_t capacity) {
    buffer[0] = '\0';
    return (Text){.data = buffer, .capacity = capacity};
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Drops the last character, which may be incomplete, and marks the text as full. */
static void cut(Text *text) {
    size_t length = text->capacity - 1;
    if (length && (unsigned char)text->data[length - 1] >= 0x80) {
        do length--;
        while (length && continues_character(text->data[length]));
    }
    text->data[length] = '\0';
    text->length = length;
    text->capacity = length + 1;
}

void stance_text_add_list(Text *text, const char *format, va_list arguments) {
    size_t room = text->capacity - text->length;
    if (room <= 1) return;
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): the caller started it */
    int added = vsnprintf(text->data + text->length, room, format, arguments);
    if (added < 0) {
        text->data[text->length] = '\0';
    } else if ((size_t)added < room) {
        text->length += (size_t)added;
    } else {
        cut(text);
    }
}

void stance_text_add(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(text, format, arguments);
    va_end(arguments);
}

void stance_text_add_number(Text *text, double number) {
    static const char plain[] = "0123456789+-einfa";
    char digits[64];
    (void)snprintf(digits, sizeof digits, "%.14g", number);
    size_t whole = strspn(digits, plain);
    const char *fraction = digits + whole + strcspn(digits + whole, plain);
    stance_text_add(text, "%.*s%s%s", (int)whole, digits, *fraction ? "." : "", fraction);
}

enum { LONGEST_SPELLING = 64 };

static int fold_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Counts insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_SPELLING + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t change = above[j - 1] + (fold_case(a[i - 1]) != fold_case(b[j - 1]));
            row[j] = smaller(change, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = smaller(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void stance_spelling_offer(Spelling *spelling, const char *candidate) {
    size_t wanted_length = strlen(spelling->wanted);
    size_t length = strlen(candidate);
    if (wanted_length > LONGEST_SPELLING || length > LONGEST_SPELLING) return;
    size_t longer = length > wanted_length ? length : wanted_length;
    size_t allowed = (longer + 2) / 3;
    if (longer - smaller(length, wanted_length) > allowed) return;
    size_t distance = edit_distance(spelling->wanted, wanted_length, candidate, length);
    if (distance > allowed || distance == longer) return;
    /* Ties go by the alphabet, so that the order of the offers makes no difference. */
    if (!spelling->best || distance < spelling->distance ||
        (distance == spelling->distance && strcmp(candidate, spelling->best) < 0)) {
        spelling->best = candidate;
        spelling->distance = distance;
    }
}

void stance_text_add_suggestion(Text *text, const Spelling *spelling) {
    if (spelling->best) stance_text_add(text, "; did you mean '%s'?", spelling->best);
}
