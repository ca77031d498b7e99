#include "sandbox/pattern.h"

#include <ctype.h>
#include <lauxlib.h>
#include <string.h>

#include "runtime/runtime.h"

enum { MAX_DEPTH = 200 }; /* of backtracking; Lua's own limit */

/* ---- One byte ------------------------------------------------------------------------------- */

static bool is_in_class(unsigned char byte, unsigned char letter) {
    bool is_upper = letter >= 'A' && letter <= 'Z';
    switch (is_upper ? letter - 'A' + 'a' : letter) {
    case 'a': return !isalpha(byte) == is_upper;
    case 'c': return !iscntrl(byte) == is_upper;
    case 'd': return !isdigit(byte) == is_upper;
    case 'g': return !isgraph(byte) == is_upper;
    case 'l': return !islower(byte) == is_upper;
    case 'p': return !ispunct(byte) == is_upper;
    case 's': return !isspace(byte) == is_upper;
    case 'u': return !isupper(byte) == is_upper;
    case 'w': return !isalnum(byte) == is_upper;
    case 'x': return !isxdigit(byte) == is_upper;
    case 'z': return (byte != 0) == is_upper;
    default: return byte == letter;
    }
}

/* What matches one byte: a literal, '.', a class or a set. */
typedef struct PatternItem {
    const char *start, *end;
} PatternItem;

static bool is_in_set(const PatternSearch *search, unsigned char byte, PatternItem set) {
    const unsigned char *at = (const unsigned char *)set.start + 1;
    const unsigned char *bracket = (const unsigned char *)set.end - 1;
    bool is_negated = *at == '^';
    runtime_spend(search->lua, (size_t)(bracket - at));
    for (at += is_negated; at < bracket; at++) {
        bool has = false;
        if (*at == '%') {
            has = is_in_class(byte, *++at);
        } else if (at[1] == '-' && at + 2 < bracket) {
            has = at[0] <= byte && byte <= at[2];
            at += 2;
        } else {
            has = *at == byte;
        }
        if (has) return !is_negated;
    }
    return is_negated;
}

static ALWAYS_INLINE bool accepts(const PatternSearch *search, PatternItem item, const char *at) {
    if (at >= search->subject_end) return false;
    switch (*item.start) {
    case '.': return true;
    case '%': return is_in_class((unsigned char)*at, (unsigned char)item.start[1]);
    case '[': return is_in_set(search, (unsigned char)*at, item);
    default: return *at == *item.start;
    }
}

static PatternItem read_item(const PatternSearch *search, const char *start) {
    const char *end = start + 1;
    if (*start == '%') {
        if (end == search->pattern_end)
            luaL_error(search->lua, "malformed pattern (ends with '%%')");
        end++;
    } else if (*start == '[') {
        end += *end == '^';
        /* The first member may be a ']'. */
        do {
            if (end == search->pattern_end)
                luaL_error(search->lua, "malformed pattern (missing ']')");
            end += *end == '%' && end + 1 < search->pattern_end ? 2 : 1;
        } while (*end != ']');
        end++;
        runtime_spend(search->lua, (size_t)(end - start));
    }
    return (PatternItem){start, end};
}

/* ---- Parts that leave no choice ----------------------------------------------------------------
 * Each returns where the subject goes on, or NULL. */

static const char *match_balanced(const PatternSearch *search, const char *at, const char *pair) {
    if (pair + 1 >= search->pattern_end) {
        luaL_error(search->lua, "malformed pattern (missing arguments to '%%b')");
    }
    if (*at != pair[0]) return NULL;
    const char *end = at + 1;
    size_t open = 1;
    for (; open && end < search->subject_end; end++) {
        if (*end == pair[1]) {
            open--;
        } else if (*end == pair[0]) {
            open++;
        }
    }
    runtime_spend(search->lua, (size_t)(end - at));
    return open ? NULL : end;
}

static const char *match_frontier(const PatternSearch *search, const char *at, const char **rest) {
    if (**rest != '[') luaL_error(search->lua, "missing '[' after '%%f' in pattern");
    PatternItem set = read_item(search, *rest);
    *rest = set.end;
    unsigned char before = at == search->subject ? 0 : (unsigned char)at[-1];
    return !is_in_set(search, before, set) && is_in_set(search, (unsigned char)*at, set) ? at
                                                                                         : NULL;
}

static const char *match_again(const PatternSearch *search, const char *at, int number) {
    if (number < 1 || number > search->capture_count ||
        search->captures[number - 1].kind == CAPTURE_OPEN) {
        luaL_error(search->lua, "invalid capture index %%%d", number);
        return NULL;
    }
    const PatternCapture *capture = &search->captures[number - 1];
    if (capture->kind == CAPTURE_POSITION) return NULL;
    size_t length = (size_t)(capture->end - capture->start);
    if (length > (size_t)(search->subject_end - at)) return NULL;
    runtime_spend(search->lua, length);
    return memcmp(at, capture->start, length) == 0 ? at + length : NULL;
}

static bool is_special_escape(const char *pattern) {
    return *pattern == '%' &&
           (pattern[1] == 'b' || pattern[1] == 'f' || isdigit((unsigned char)pattern[1]));
}

static const char *match_escape(const PatternSearch *search, const char *at, const char **rest) {
    char letter = (*rest)[1];
    *rest += 2;
    if (letter == 'f') return match_frontier(search, at, rest);
    if (letter != 'b') return match_again(search, at, letter - '0');
    at = match_balanced(search, at, *rest);
    *rest += 2;
    return at;
}

/* ---- Parts that try the rest of the pattern ----------------------------------------------------
 * Each returns where the whole match ends, or NULL. */

static const char *try_rest(PatternSearch *search, const char *at, const char *rest);

static const char *match_longest(PatternSearch *search, const char *at, PatternItem item) {
    const char *end = at;
    while (accepts(search, item, end)) end++;
    runtime_spend(search->lua, (size_t)(end - at));
    for (;; end--) {
        const char *match = try_rest(search, end, item.end + 1);
        if (match || end == at) return match;
    }
}

static const char *match_shortest(PatternSearch *search, const char *at, PatternItem item) {
    for (;; at++) {
        const char *match = try_rest(search, at, item.end + 1);
        if (match || !accepts(search, item, at)) return match;
    }
}

static const char *open_capture(PatternSearch *search, const char *at, const char *rest) {
    if (search->capture_count == MAX_CAPTURES) {
        luaL_error(search->lua, "too many captures");
        return NULL;
    }
    bool is_position = *rest == ')';
    search->captures[search->capture_count++] =
        (PatternCapture){is_position ? CAPTURE_POSITION : CAPTURE_OPEN, at, at};
    const char *match = try_rest(search, at, rest + is_position);
    search->capture_count -= !match;
    return match;
}

static const char *close_capture(PatternSearch *search, const char *at, const char *rest) {
    for (int index = search->capture_count; index-- > 0;) {
        PatternCapture *capture = &search->captures[index];
        if (capture->kind != CAPTURE_OPEN) continue;
        capture->kind = CAPTURE_TEXT;
        capture->end = at;
        const char *match = try_rest(search, at, rest);
        if (!match) capture->kind = CAPTURE_OPEN;
        return match;
    }
    luaL_error(search->lua, "invalid pattern capture");
    return NULL;
}

static const char *match_rest(PatternSearch *search, const char *at, const char *rest) {
    while (at && rest != search->pattern_end) {
        runtime_spend(search->lua, 1);
        if (*rest == '(') return open_capture(search, at, rest + 1);
        if (*rest == ')') return close_capture(search, at, rest + 1);
        if (*rest == '$' && rest + 1 == search->pattern_end) {
            return at == search->subject_end ? at : NULL;
        }
        if (is_special_escape(rest)) {
            at = match_escape(search, at, &rest);
            continue;
        }
        PatternItem item = read_item(search, rest);
        char repetition = *item.end;
        bool is_optional = repetition == '*' || repetition == '-' || repetition == '?';
        rest = item.end + is_optional;
        if (!accepts(search, item, at)) {
            if (!is_optional) return NULL;
        } else if (repetition == '*' || repetition == '+') {
            return match_longest(search, at + !is_optional, item);
        } else if (repetition == '-') {
            return match_shortest(search, at, item);
        } else if (repetition == '?') {
            const char *match = try_rest(search, at + 1, rest);
            if (match) return match;
        } else {
            at++;
        }
    }
    return at;
}

static const char *try_rest(PatternSearch *search, const char *at, const char *rest) {
    if (search->depth++ == MAX_DEPTH) luaL_error(search->lua, "pattern too complex");
    const char *match = match_rest(search, at, rest);
    search->depth--;
    return match;
}

const char *stance_pattern_match(PatternSearch *search, const char *at) {
    search->depth = search->capture_count = 0;
    return try_rest(search, at, search->pattern);
}
