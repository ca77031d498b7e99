/* JSON, as in RFC 8259. If two fields have the same name, the later one wins. */
#include "data/parse.h"
#include "utf8.h"

typedef struct JsonParser {
    Parse *parse;
    Buffer *document;
    const char *at;
    int depth;
    Buffer unescaped;
} JsonParser;

static char skip_blanks(JsonParser *json) {
    const char *at = json->at;
    while (*at == ' ' || *at == '\n' || *at == '\t') at++;
    json->at = at;
    return *at;
}

static const char *advice_for(const char *at) {
    if (*at == '/' || *at == '#') return "; JSON has no comments";
    if (*at == '\'' || strncmp(at, "\xe2\x80", 2) == 0) return "; JSON's quotes are plain \"";
    return "";
}

static bool fail_expecting(JsonParser *json, const char *expected) {
    enum { SHOWN = 24 };
    const char *at = json->at;
    if (!*at) {
        while (at > json->parse->text.bytes && at[-1] == '\n') at--;
        return stance_parse_fail(json->parse, at, "the file ends where %s should come", expected);
    }
    size_t length = strcspn(at, "\n");
    length = stance_utf8_valid_length(at, length < SHOWN ? length : SHOWN);
    return stance_parse_fail(json->parse, at, "expected %s, but found '%.*s'%s", expected,
                             (int)length, at, advice_for(at));
}

/* ---- Strings -------------------------------------------------------------------------------- */

/* Reads "\uXXXX", or returns UINT32_MAX. */
static uint32_t read_code_unit(JsonParser *json) {
    static const char digits[] = "0123456789abcdefABCDEF";
    if (strncmp(json->at, "\\u", 2) != 0) return UINT32_MAX;
    uint32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        const char *digit = json->at[i] ? strchr(digits, json->at[i]) : NULL;
        if (!digit) return UINT32_MAX;
        unit = unit << 4 | (uint32_t)(digit - digits < 16 ? digit - digits : digit - digits - 6);
    }
    json->at += 6;
    return unit;
}

static bool read_escape(JsonParser *json) {
    static const char written[] = "\"\\/bfnrt";
    static const char meant[] = "\"\\/\b\f\n\r\t";
    const char *simple = json->at[1] ? strchr(written, json->at[1]) : NULL;
    if (simple) {
        stance_write_bytes(&json->unescaped, &meant[simple - written], 1);
        json->at += 2;
        return true;
    }
    uint32_t code = read_code_unit(json);
    if (code == UINT32_MAX) {
        return fail_expecting(json, "an escape such as \\n, \\u00e9, or \\\\ for a backslash");
    }
    if (is_high_surrogate(code)) code = join_surrogates(code, read_code_unit(json));
    if (!is_code_point(code)) {
        return stance_parse_fail(json->parse, json->at, "a \\u escape is half of a surrogate pair");
    }
    char bytes[MAX_UTF8_SIZE];
    stance_write_bytes(&json->unescaped, bytes, stance_utf8_encode(code, bytes));
    return true;
}

static bool parse_string(JsonParser *json) {
    Buffer *unescaped = &json->unescaped;
    unescaped->size = 0;
    json->at++;
    for (;;) {
        const char *start = json->at;
        const char *end = start;
        while ((uint8_t)*end >= ' ' && *end != '"' && *end != '\\') end++;
        json->at = end;
        if (*end == '"' && unescaped->size == 0) {
            stance_document_add_string(json->document, start, (size_t)(end - start));
            break;
        }
        stance_write_bytes(unescaped, start, (size_t)(end - start));
        if (*end == '"') {
            stance_document_add_string(json->document, unescaped->bytes, unescaped->size);
            break;
        }
        if (*end != '\\') {
            return stance_parse_fail(json->parse, end, "a string %s",
                                     *end && *end != '\n'
                                         ? "holds a tab or another control character; write \\t"
                                         : "has no closing quote on its line");
        }
        if (!read_escape(json)) return false;
    }
    json->at++;
    return !unescaped->no_memory || stance_parse_fail_memory(json->parse);
}

/* ---- Numbers and words ---------------------------------------------------------------------- */

static bool skip_digits(const char **at) {
    const char *start = *at;
    while (is_decimal_digit(**at)) ++*at;
    return *at > start;
}

static bool parse_number(JsonParser *json) {
    const char *start = json->at;
    const char *at = start + (*start == '-');
    bool is_sound = !(at[0] == '0' && is_decimal_digit(at[1])) && skip_digits(&at);
    if (is_sound && *at == '.') {
        at++;
        is_sound = skip_digits(&at);
    }
    if (is_sound && (*at == 'e' || *at == 'E')) {
        at += at[1] == '+' || at[1] == '-' ? 2 : 1;
        is_sound = skip_digits(&at);
    }
    if (!is_sound) return fail_expecting(json, "a number such as 7, -0.5 or 1e3");
    ParsedNumber number;
    if (!stance_parse_number(start, at, &number)) {
        return stance_parse_fail(json->parse, start, "a number is too large");
    }
    stance_document_add_number(json->document, &number);
    json->at = at;
    return true;
}

static bool parse_word(JsonParser *json, const char *word, DocumentTag tag) {
    if (strncmp(json->at, word, strlen(word)) != 0) return fail_expecting(json, "a value");
    json->at += strlen(word);
    document_add_tag(json->document, tag);
    return true;
}

/* ---- Tables --------------------------------------------------------------------------------- */

static bool parse_value(JsonParser *json, DocumentTable place, DocumentTag null);

static bool parse_field(JsonParser *json, uint32_t parent) {
    DocumentTable place = {.parent = parent, .key = (uint32_t)json->document->size};
    if (skip_blanks(json) != '"') return fail_expecting(json, "a field's name in double quotes");
    if (!parse_string(json)) return false;
    if (skip_blanks(json) != ':') return fail_expecting(json, "':'");
    json->at++;
    return parse_value(json, place, DOCUMENT_NIL);
}

static bool parse_table(JsonParser *json, DocumentTable table) {
    bool is_list = *json->at == '[';
    char closing = is_list ? ']' : '}';
    if (++json->depth > MAX_DOCUMENT_DEPTH) {
        return stance_parse_fail(json->parse, json->at, "lists and objects nest more than %d deep",
                                 MAX_DOCUMENT_DEPTH);
    }
    uint32_t offset = stance_document_begin(json->document, is_list ? DOCUMENT_LIST : DOCUMENT_MAP);
    json->at++;
    while (skip_blanks(json) != closing) {
        if (table.count++ > 0) {
            const char *comma = json->at;
            if (*comma != ',') return fail_expecting(json, is_list ? "',' or ']'" : "',' or '}'");
            json->at++;
            if (skip_blanks(json) == closing) {
                return stance_parse_fail(json->parse, comma, "JSON allows no comma before '%c'",
                                         closing);
            }
        }
        DocumentTable item = {.parent = offset, .key = table.count};
        if (!(is_list ? parse_value(json, item, DOCUMENT_FALSE) : parse_field(json, offset))) {
            return false;
        }
        if (json->document->no_memory) return stance_parse_fail_memory(json->parse);
    }
    json->at++;
    json->depth--;
    stance_document_end(json->document, offset, table);
    return true;
}

/* `place` has the value's parent and key, in case it is a table. */
static bool parse_value(JsonParser *json, DocumentTable place, DocumentTag null) {
    char first = skip_blanks(json);
    if (is_decimal_digit(first) || first == '-') return parse_number(json);
    switch (first) {
    case '"': return parse_string(json);
    case '[':
    case '{': return parse_table(json, place);
    case 't': return parse_word(json, "true", DOCUMENT_TRUE);
    case 'f': return parse_word(json, "false", DOCUMENT_FALSE);
    default: return parse_word(json, "null", null);
    }
}

bool stance_parse_json(Parse *parse) {
    JsonParser json = {.parse = parse,
                       .document = &parse->document,
                       .at = parse->text.bytes,
                       .unescaped = {.memory = parse->text.memory}};
    bool parsed = parse_value(&json, (DocumentTable){0}, DOCUMENT_NIL) &&
                  (!skip_blanks(&json) || fail_expecting(&json, "the end of the file"));
    stance_buffer_free(&json.unescaped);
    return parsed && stance_parse_finish(parse);
}
