/* The inspector's words for rules and numbers, and the buffers in which it keeps lists and text. */
#ifndef STANCE_LABELS_H
#define STANCE_LABELS_H

#include "append.h"
#include "stance.h"

/* A buffer as an array. Adding to it moves the items. */
#define ITEMS(Type, buffer) ((Type *)(void *)(buffer).bytes)
#define COUNT(Type, buffer) ((buffer).size / sizeof(Type))

/* A string in a buffer of them, by where it starts. 0 is "". */
typedef size_t TextId;

/* What is printed to `texts` between these two is one string. */
TextId text_begin(Buffer *texts);
void text_end(Buffer *texts);

TextId text_keep(Buffer *texts, const char *text);

static inline const char *text_at(const Buffer *texts, TextId id) {
    return id ? texts->bytes + id : "";
}

/* With a decimal point in any locale: to so many places, or to so many digits in all. */
void words_fixed(Buffer *text, double number, int places);
void words_number(Buffer *text, double number, int digits);

/* The last name of a dotted path. */
const char *words_name(const char *path);

/* What sets a rule off, much as it is written: "on hit, stun", "after 2 s". */
void words_trigger(Buffer *text, const stance_rule_info *rule);

/* Where it leads: " → flee", " → push stunned", or nothing. */
void words_destination(Buffer *text, stance_host *host, const char *machine,
                       const stance_rule_info *rule);

bool pattern_matches(const char *pattern, const char *event);

/* Whether it comes from a key, a pad or the mouse. It may be NULL. */
bool is_input(const char *event);

#endif
