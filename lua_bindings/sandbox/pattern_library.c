/* string.find, match, gmatch and gsub, over a matcher that the watchdog can stop. */
#include <lauxlib.h>
#include <string.h>

#include "runtime/runtime.h"
#include "sandbox/pattern.h"
#include "sandbox/sandbox.h"

enum { SUBJECT = 1, PATTERN, BYTES_PER_STEP = 16 };

/* The captures are left unset, since clearing them would cost more than most searches. */
static void begin_search(PatternSearch *search, lua_State *lua, int subject, int pattern) {
    size_t length = 0;
    search->lua = lua;
    search->subject = luaL_checklstring(lua, subject, &length);
    search->subject_end = search->subject + length;
    search->pattern = luaL_checklstring(lua, pattern, &length);
    search->pattern_end = search->pattern + length;
}

static bool take_anchor(PatternSearch *search) {
    bool is_anchored = *search->pattern == '^';
    search->pattern += is_anchored;
    return is_anchored;
}

/* The offset at which the search starts, from argument 3. A position beyond the end gives one past
 * the end. */
static size_t starting_offset(const PatternSearch *search) {
    lua_Integer length = search->subject_end - search->subject;
    lua_Integer position = luaL_optinteger(search->lua, 3, 1);
    if (position > 0) return (size_t)(position > length + 1 ? length + 1 : position - 1);
    return position == 0 || position < -length ? 0 : (size_t)(length + position);
}

/* ---- Captures ------------------------------------------------------------------------------- */

/* A pattern without captures has the whole match as its first. */
static void push_capture(const PatternSearch *search, int index, const char *start,
                         const char *end) {
    lua_State *lua = search->lua;
    PatternCapture capture = {CAPTURE_TEXT, start, end};
    if (index < search->capture_count) {
        capture = search->captures[index];
    } else if (index > 0) {
        luaL_error(lua, "invalid capture index %%%d", index + 1);
    }
    if (capture.kind == CAPTURE_OPEN) luaL_error(lua, "unfinished capture");
    if (capture.kind == CAPTURE_POSITION) {
        lua_pushinteger(lua, capture.start - search->subject + 1);
    } else {
        lua_pushlstring(lua, capture.start, (size_t)(capture.end - capture.start));
    }
}

static int push_captures(const PatternSearch *search, const char *start, const char *end) {
    int count = search->capture_count ? search->capture_count : 1;
    luaL_checkstack(search->lua, count + LUA_MINSTACK, "too many captures");
    for (int index = 0; index < count; index++) push_capture(search, index, start, end);
    return count;
}

/* ---- find and match ------------------------------------------------------------------------- */

static bool is_plain(const PatternSearch *search) {
    runtime_spend(search->lua, (size_t)(search->pattern_end - search->pattern));
    for (const char *at = search->pattern; at < search->pattern_end; at += strlen(at) + 1) {
        if (strpbrk(at, "^$*+?.([%-")) return false;
    }
    return true;
}

static const char *find_plain(const PatternSearch *search, const char *at, const char **end) {
    size_t length = (size_t)(search->pattern_end - search->pattern);
    for (; length <= (size_t)(search->subject_end - at); at++) {
        size_t places = (size_t)(search->subject_end - at) - length + 1;
        const char *found = length ? memchr(at, *search->pattern, places) : at;
        size_t passed = found ? (size_t)(found - at) : places;
        runtime_spend(search->lua, 1 + (passed + length) / BYTES_PER_STEP);
        if (!found) break;
        at = found;
        *end = at + length;
        if (memcmp(at, search->pattern, length) == 0) return at;
    }
    return NULL;
}

static const char *find_pattern(PatternSearch *search, const char *at, const char **end) {
    bool is_anchored = take_anchor(search);
    for (; !(*end = stance_pattern_match(search, at)); at++) {
        if (is_anchored || at == search->subject_end) return NULL;
    }
    return at;
}

static int search_once(lua_State *lua, bool is_find) {
    PatternSearch search;
    begin_search(&search, lua, SUBJECT, PATTERN);
    search.capture_count = 0;
    const char *start = search.subject + starting_offset(&search), *end = NULL;
    if (start > search.subject_end) {
        start = NULL;
    } else if (is_find && (lua_toboolean(lua, 4) || is_plain(&search))) {
        start = find_plain(&search, start, &end);
    } else {
        start = find_pattern(&search, start, &end);
    }
    if (!start) {
        luaL_pushfail(lua);
        return 1;
    }
    if (!is_find) return push_captures(&search, start, end);
    lua_pushinteger(lua, start - search.subject + 1);
    lua_pushinteger(lua, end - search.subject);
    return 2 + (search.capture_count ? push_captures(&search, start, end) : 0);
}

static int string_find(lua_State *lua) {
    return search_once(lua, true);
}

static int string_match(lua_State *lua) {
    return search_once(lua, false);
}

/* ---- gmatch --------------------------------------------------------------------------------- */

/* The iterator's further upvalues, both offsets. No match may end where the last one did. */
enum { SEARCH_FROM = PATTERN + 1, LAST_END };

static int next_match(lua_State *lua) {
    PatternSearch search;
    begin_search(&search, lua, lua_upvalueindex(SUBJECT), lua_upvalueindex(PATTERN));
    lua_Integer last_end = lua_tointeger(lua, lua_upvalueindex(LAST_END));
    const char *at = search.subject + lua_tointeger(lua, lua_upvalueindex(SEARCH_FROM));
    for (; at <= search.subject_end; at++) {
        const char *end = stance_pattern_match(&search, at);
        if (!end || end - search.subject == last_end) continue;
        lua_pushinteger(lua, end - search.subject);
        lua_copy(lua, -1, lua_upvalueindex(SEARCH_FROM));
        lua_copy(lua, -1, lua_upvalueindex(LAST_END));
        return push_captures(&search, at, end);
    }
    return 0;
}

static int string_gmatch(lua_State *lua) {
    PatternSearch search;
    begin_search(&search, lua, SUBJECT, PATTERN);
    size_t offset = starting_offset(&search);
    lua_settop(lua, PATTERN);
    lua_pushinteger(lua, (lua_Integer)offset);
    lua_pushinteger(lua, -1);
    lua_pushcclosure(lua, next_match, LAST_END);
    return 1;
}

/* ---- gsub ----------------------------------------------------------------------------------- */

enum { REPLACEMENT = PATTERN + 1, MOST_REPLACED };

static void add_template(const PatternSearch *search, luaL_Buffer *result, const char *start,
                         const char *end) {
    lua_State *lua = search->lua;
    size_t length = 0;
    const char *at = lua_tolstring(lua, REPLACEMENT, &length), *last = at + length;
    runtime_spend(lua, length);
    for (const char *escape; (escape = memchr(at, '%', (size_t)(last - at))); at = escape + 2) {
        luaL_addlstring(result, at, (size_t)(escape - at));
        if (escape[1] == '%') {
            luaL_addchar(result, '%');
        } else if (escape[1] == '0') {
            luaL_addlstring(result, start, (size_t)(end - start));
        } else if (escape[1] >= '1' && escape[1] <= '9') {
            push_capture(search, escape[1] - '1', start, end);
            luaL_addvalue(result);
        } else {
            luaL_error(lua, "invalid use of '%%' in replacement string");
        }
    }
    luaL_addlstring(result, at, (size_t)(last - at));
}

static void add_replacement(const PatternSearch *search, luaL_Buffer *result, const char *start,
                            const char *end) {
    lua_State *lua = search->lua;
    if (lua_isstring(lua, REPLACEMENT)) {
        add_template(search, result, start, end);
        return;
    }
    runtime_spend(lua, 1);
    if (lua_istable(lua, REPLACEMENT)) {
        push_capture(search, 0, start, end);
        lua_gettable(lua, REPLACEMENT);
    } else {
        lua_pushvalue(lua, REPLACEMENT);
        lua_call(lua, push_captures(search, start, end), 1);
    }
    if (lua_isstring(lua, -1)) {
        luaL_addvalue(result);
        return;
    }
    if (lua_toboolean(lua, -1)) {
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    }
    lua_pop(lua, 1);
    luaL_addlstring(result, start, (size_t)(end - start));
}

static int string_gsub(lua_State *lua) {
    PatternSearch search;
    begin_search(&search, lua, SUBJECT, PATTERN);
    lua_Integer most = luaL_optinteger(lua, MOST_REPLACED, LUA_MAXINTEGER), count = 0;
    luaL_argexpected(lua,
                     lua_isstring(lua, REPLACEMENT) || lua_istable(lua, REPLACEMENT) ||
                         lua_isfunction(lua, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    /* The result is about as long as the subject, in a buffer that doubles. */
    stance_heap_make_room(runtime_of(lua), 2 * lua_rawlen(lua, SUBJECT));
    bool is_anchored = take_anchor(&search);
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    const char *at = search.subject, *copied = at, *last_end = NULL;
    while (count < most) {
        const char *end = stance_pattern_match(&search, at);
        if (end && end != last_end) {
            luaL_addlstring(&result, copied, (size_t)(at - copied));
            add_replacement(&search, &result, at, end);
            at = copied = last_end = end;
            count++;
        } else if (at++ == search.subject_end) {
            break;
        }
        if (is_anchored) break;
    }
    if (count) {
        luaL_addlstring(&result, copied, (size_t)(search.subject_end - copied));
        luaL_pushresult(&result);
    } else {
        lua_pushvalue(lua, SUBJECT);
    }
    lua_pushinteger(lua, count);
    return 2;
}

void stance_pattern_library_open(lua_State *lua) {
    const luaL_Reg functions[] = {{"find", string_find},
                                  {"gmatch", string_gmatch},
                                  {"gsub", string_gsub},
                                  {"match", string_match},
                                  {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
}
